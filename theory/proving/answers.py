"""The three answers of `prove`."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from theory.proving.terms import Condition, Term


@dataclass(frozen=True, eq=False, repr=False)
class Proof:
    """The goal follows from the hypotheses by one rule of the kernel, given the premises."""

    hypotheses: tuple[Condition, ...]
    goal: Condition
    rule: str
    reason: tuple[object, ...]  # words and terms, joined only when they are read
    premises: tuple["Proof", ...] = ()
    query: str | None = None  # an unsatisfiable SMT-LIB script, if the rule is the solver

    def __repr__(self) -> str:
        return f"Proof({self.goal})"

    def parts(self) -> list["Proof"]:
        """This proof and all that it rests on, each once."""
        found = {self: None}
        pending = [self]
        while pending:
            new = [each for each in pending.pop().premises if each not in found]
            found |= dict.fromkeys(new)
            pending += new
        return list(found)

    @property
    def queries(self) -> tuple[str, ...]:
        """The SMT-LIB scripts that z3 found unsatisfiable."""
        return tuple(dict.fromkeys(each.query for each in self.parts() if each.query))

    @property
    def steps(self) -> tuple[str, ...]:
        """One line for each step, with its premises indented below it, but for evident ones."""
        return tuple(self._lines(self.hypotheses, 0, set()))

    def _lines(self, known: tuple[Condition, ...], depth: int, seen: set["Proof"]) -> Iterator[str]:
        new = ", ".join(str(each) for each in self.hypotheses if each not in known)
        reason = "shown above" if self in seen else "".join(map(str, self.reason))
        yield f"{'  ' * depth}{f'if {new}, then ' if new else ''}{self.goal}: {reason}"
        if self not in seen:
            seen.add(self)
            known = self.hypotheses
            for each in self.premises:
                if each.rule != "evident" and (each.premises or each not in seen):
                    yield from each._lines(known, depth + 1, seen)
                known += (each.goal,) if self.rule == "cut" else ()


@dataclass(frozen=True)
class Model:
    """Values at which the hypotheses seem to hold and the goal to fail, or to be undefined."""

    values: dict[Term, Fraction]


@dataclass(frozen=True)
class Open:
    """Neither a proof nor a model was found."""

    reason: str
