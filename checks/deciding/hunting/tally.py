"""What all the processes of a hunt have seen of one claim."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from checks.deciding.hunting.choices import Span
from checks.deciding.hunting.tasks import Progress, Suspect
from checks.deciding.results import Result, Verdict
from checks.proving.record import ProofRecord

_SLOTS = 2**29


@dataclass
class Tally:
    cases: int = 0  # valid and distinct
    draws: int = 0
    abandoned: int = 0
    tightest: Result = field(default_factory=lambda: Result(Verdict.SUPPORTED))
    tightest_choices: list[Span] = field(default_factory=list)
    fault: Result | None = None  # the first error, or else the first case left undecided
    suspect: Suspect | None = None
    proof: ProofRecord | None = None

    # A bit for each key. Keys that share one count once, so a long hunt counts a little too few.
    _seen: Any = field(default_factory=lambda: np.zeros(_SLOTS // 8, np.uint8))

    @property
    def is_broken(self) -> bool:
        return self.fault is not None and self.fault.verdict == Verdict.ERROR

    def add(self, news: Progress) -> None:
        self._count(news.keys)
        self.draws += news.draws
        self.proof = self.proof or news.proof
        self.abandoned += news.abandoned
        if news.tightest:
            result, choices = news.tightest
            if self.tightest.tightness is None or (result.tightness or 0) > self.tightest.tightness:
                self.tightest, self.tightest_choices = result, choices
        if news.fault and not self.is_broken:
            self.fault = (
                news.fault if news.fault.verdict == Verdict.ERROR else self.fault or news.fault
            )
        if suspect := news.suspect:
            self.suspect = max(
                self.suspect or suspect, suspect, key=lambda x: (x.certain, x.fails, x.suspicion)
            )

    def _count(self, keys: list[int]) -> None:
        slots = np.array(list({key % _SLOTS for key in keys}), np.int64)
        places, bits = slots >> 3, (1 << (slots & 7)).astype(np.uint8)
        self.cases += int(np.count_nonzero(self._seen[places] & bits == 0))
        np.bitwise_or.at(self._seen, places, bits)
