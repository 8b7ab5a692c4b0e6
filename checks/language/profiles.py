"""How much effort a run spends."""

from enum import StrEnum
from typing import TypeVar

T = TypeVar("T")


class Profile(StrEnum):
    QUICK = "quick"
    CI = "ci"
    DEEP = "deep"

    def pick(self, quick: T, ci: T, deep: T) -> T:
        """The one of three settings that belongs to this profile."""
        return {"quick": quick, "ci": ci, "deep": deep}[self.value]

    @property
    def shrinking(self) -> float:
        """The most CPU seconds that shrinking one witness may take."""
        return self.pick(3, 10, 60)
