"""What came of the attempt to prove a claim, as plain data."""

from dataclasses import dataclass
from typing import Any, NamedTuple


@dataclass(frozen=True)
class ProofRecord:
    """A proof if there is no `gap`."""

    gap: str = ""  # the line, path or lemma that stayed open
    up_to: int | None = None  # in spite of the gap, lists of up to this length are covered
    uses: tuple[str, ...] = ()  # the ids of the lemmas that `by` was seen to use
    steps: tuple[str, ...] = ()  # indented lines
    queries: tuple[str, ...] = ()  # SMT-LIB scripts, each unsatisfiable

    @property
    def partly(self) -> str:
        """How far the proof goes, or nothing."""
        if self.up_to is None:
            return ""
        return f"proved up to {self.up_to} item{'s' * (self.up_to != 1)}"


class Found(NamedTuple):
    record: ProofRecord
    counterexample: tuple[Any, ...] | None = None  # the choices from which `Replay` builds it
