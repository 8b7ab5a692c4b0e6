"""What a report says, and in which order. The formats only spell it."""

from __future__ import annotations

import platform
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from importlib.metadata import version
from typing import Any, NamedTuple

from checks.deciding.results import Run
from checks.display.printing import counted
from checks.report import tables
from checks.report.argument import Argument
from checks.report.entries import Entry
from checks.report.figures import SUBJECTS, Figure, Subject, draw
from checks.report.lecture import ARGUMENT, GRADES, Erratum, Grade
from checks.report.tables import Table
from theory.errors import InvalidInput

_PACKAGES = ("dispersion-checks", "hypothesis", "python-flint", "mpmath", "sympy", "numpy")
_MEASURED = {"regret", "count"}  # the figures whose runs also give the growth fits


class Kind(NamedTuple):
    """A section's words, where {source} is the lecture, or whatever a user's claims are about."""

    title: str
    introduction: str
    false_statement: str = "Claim"
    repair: str = "Repair"


# The findings, in the order of the report.
KINDS = {
    "unexpected": Kind("Unexpected verdicts", "These claims did not end as they were declared to."),
    "erratum": Kind("Errata", "Statements of {source} that need correcting.", "As printed"),
    "sharper": Kind("Sharper than {source}", "More is true than {source} states."),
    "limit": Kind(
        "Limits that {source} never claimed",
        "No errors: these false statements mark where the true ones stop.",
        "Not claimed, and false",
        "What does hold",
    ),
    "artefact": Kind(
        "Artefacts of the transcript",
        "No errors of {source}: these arose when its text was copied.",
        "As transcribed",
        "As meant",
    ),
    "refuted": Kind("Other refuted claims", "These claims were declared false, and are."),
}
_OTHER = Kind("Claims that hold", "")
# In a report on the lecture, the claims that hold are parted by `Entry.part`.
_PARTS = {
    "lecture": Kind(
        "The lecture's statements",
        "Each as we formalise it, with explicit constants and every hypothesis.",
    ),
    "extension": Kind("Beyond the lecture", "Results that the lecture does not state."),
    "software": Kind(
        "Tests of our own software",
        "These say nothing of the lecture. They hold our code to the mathematics and a reference.",
    ),
}


class Correction(NamedTuple):
    """An erratum of the lecture, with those of its claims that are in the run."""

    number: int
    erratum: Erratum
    entries: list[Entry]


@dataclass(frozen=True)
class Section:
    name: str
    words: Kind
    entries: list[Entry]

    @cached_property
    def graded(self) -> dict[Grade, list[Correction]]:
        """The lecture's errata. Their numbers are the same in every run."""
        own = {each.claim.id: each for each in self.entries if each.claim.built_in}
        errata = ((grade, erratum) for grade in GRADES for erratum in grade.errata)
        graded: dict[Grade, list[Correction]] = {}
        for number, (grade, erratum) in enumerate(errata, 1):
            entries = [own[id] for id in erratum.claims if id in own]
            if entries and self.name == "erratum":
                graded.setdefault(grade, []).append(Correction(number, erratum, entries))
        return graded

    @cached_property
    def ungraded(self) -> list[Entry]:
        graded = [each for group in self.graded.values() for one in group for each in one.entries]
        return [each for each in self.entries if each not in graded]

    @property
    def tally(self) -> str:
        """Such as "3 gaps, 8 slips, 1 loose remark"."""
        grades = (counted(len(errata), grade.noun) for grade, errata in self.graded.items())
        return ", ".join(grades) or str(len(self.entries))

    def lead(self, entry: Entry) -> str:
        """The words that open an entry's statement."""
        if entry not in self.ungraded:
            return "Our formalisation"
        if entry.holds and self.name == "erratum":
            return "True, and so an erratum"
        return "Claim" if entry.holds else self.words.false_statement


@dataclass(frozen=True)
class Report:
    run: Run
    faults: Sequence[Table] = ()
    growth: dict[str, Any] | None = None
    figures: tuple[Figure, ...] = ()
    omissions: tuple[str, ...] = ()  # the parts that could not be made, and why

    @staticmethod
    def of(run: Run) -> Report:
        """The verdicts, and the table of faults if their folder has one."""
        try:
            return Report(run, tables.faults(run.settings.out / "faults.json"))
        except InvalidInput as error:
            return Report(run)._without("The table of faults", error)

    def with_growth(self) -> Report:
        if not any(subject.name in _MEASURED for subject in self.subjects):
            return self
        settings = self.run.settings
        try:
            from checks.report.experiment import experiment

            return replace(self, growth=experiment(settings.profile, settings.seed).growth())
        except Exception as error:
            return self._without("The table of growth", error)

    def with_figures(self) -> Report:
        report = self
        for subject in self.subjects:
            try:
                figure = draw(subject, self.run.settings)
                report = replace(report, figures=(*report.figures, figure))
            except Exception as error:
                report = report._without(f"The figure {subject.name}.svg", error)
        return report

    def _without(self, part: str, error: Exception) -> Report:
        reason = error if isinstance(error, InvalidInput) else f"{type(error).__name__}: {error}"
        return replace(self, omissions=(*self.omissions, f"{part} is left out: {reason}"))

    @cached_property
    def of_lecture(self) -> bool:
        """Whether this verifies the lecture: not a user's code, a single claim or a hunt."""
        settings, claims = self.run.settings, self.run.results
        others = settings.claims_file, settings.learner, settings.seconds
        return others == (None,) * 3 and len(claims) > 1 and all(c.built_in for c in claims)

    @property
    def subjects(self) -> list[Subject]:
        ids = {claim.id for claim in self.run.results if self.of_lecture}
        return [subject for subject in SUBJECTS if ids.intersection(subject.claims)]

    @property
    def title(self) -> str:
        return "Verification report" if self.run.settings.seconds is None else "Hunt report"

    @property
    def subtitle(self) -> str:
        settings = self.run.settings
        if self.of_lecture:
            return "The lecture on online algorithm design and dispersion, claim by claim."
        if settings.learner:
            return f"The learner {settings.learner}."
        return f"The claims of {settings.claims_file}." if settings.claims_file else ""

    @cached_property
    def entries(self) -> list[Entry]:
        return [Entry(claim, self.run) for claim in self.run.results]

    @cached_property
    def findings(self) -> list[Section]:
        return [section for name in KINDS if (section := self.section(name)).entries]

    def section(self, name: str) -> Section:
        """Each claim is in one section: that of a finding, or "other"."""
        source = "the lecture" if self.of_lecture else "the source"
        words = Kind(*(text.format(source=source) for text in KINDS.get(name, _OTHER)))
        return Section(name, words, [each for each in self.entries if section_of(each) == name])

    @cached_property
    def others(self) -> list[Section]:
        """The claims that hold and are no finding."""
        other = self.section("other")
        parts = [
            Section(name, words, [each for each in other.entries if each.part == name])
            for name, words in _PARTS.items()
        ]
        return [each for each in (parts if self.of_lecture else [other]) if each.entries]

    @property
    def index(self) -> dict[str, list[Entry]]:
        """Every claim, under the title of its part if there are parts."""
        if not self.of_lecture:
            return {"": self.entries}
        parts = {
            words.title: [each for each in self.entries if each.part == name]
            for name, words in _PARTS.items()
        }
        return {title: entries for title, entries in parts.items() if entries}

    @cached_property
    def argument(self) -> Argument | None:
        entries = [each for each in self.entries if not self.of_lecture or each.part == "lecture"]
        return Argument.of(entries, ARGUMENT if self.of_lecture else {})

    @property
    def tables(self) -> list[Table]:
        """Those that follow the figures."""
        growth = self.growth and tables.growth(self.growth)
        return [table for table in (growth, *self.faults) if table]

    @property
    def notation(self) -> Table | None:
        return tables.NOTATION if self.of_lecture else None

    @property
    def key(self) -> str:
        return (
            "Proved: shown by machine for all inputs. Supported: no counterexample in so many "
            "valid, distinct cases, which is evidence and not proof. Refuted: a stored witness "
            "fails. Tightness is the largest ratio seen of a quantity to its bound, leaving out "
            "cases that a claim marks as degenerate; for a statistical claim it is an estimate, "
            "which may pass 1 by chance."
        )

    @property
    def provenance(self) -> list[str]:
        run, settings = self.run, self.run.settings
        budget = f", {settings.seconds:g} s for each claim" if settings.seconds is not None else ""
        lines = [f"Profile {settings.profile}, seed {settings.seed}{budget}."]
        lines[0] += f" The claims took {run.seconds:,.1f} s."
        if run.error_rate:
            chance = f"a probability of at most {run.error_rate:.2g}"
            lines.append(f"Chance refutes some true claim with {chance}.")
        named = ", ".join(f"{name} {number}" for name, number in versions().items())
        return [*lines, f"Versions: {named}."]


def section_of(entry: Entry) -> str:
    if not entry.expected:
        return "unexpected"
    if (finding := entry.claim.finding) in KINDS and (entry.holds or finding != "sharper"):
        return str(finding)
    return "other" if entry.holds else "refuted"


@cache
def versions() -> dict[str, str]:
    return {"python": platform.python_version()} | {name: version(name) for name in _PACKAGES}
