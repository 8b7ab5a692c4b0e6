"""Statements, and the one way in which proofs of premises become a proof of a conclusion."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from theory.proving.answers import Proof
from theory.proving.terms import Condition, Node, Term, all_of, conjuncts


class Refused(Exception):
    """A rule does not apply as a tactic asked."""


def require(allowed: object, why: str) -> None:
    if not allowed:
        raise Refused(why)


def fresh(name: str, *nodes: Node, integer: bool = False) -> Term:
    """A variable that occurs in none of the nodes."""
    taken = {x.name for node in nodes for x in node.variables}
    while name in taken:
        name += "′"
    return Term("variable", (), (name, integer))


class Sequent(NamedTuple):
    """The goal is true at every point where the hypotheses are."""

    hypotheses: tuple[Condition, ...]
    goal: Condition

    @property
    def variables(self) -> tuple[Term, ...]:
        parts = self.goal, *self.hypotheses
        return tuple(dict.fromkeys(x for part in parts for x in part.variables))

    def asking(self, goal: Condition, *more: Condition) -> "Sequent":
        """Another goal under the same hypotheses, and perhaps more."""
        return sequent((*self.hypotheses, *more), goal) if more else Sequent(self.hypotheses, goal)

    def follows_from(self, proof: Proof) -> bool:
        return proof.goal is self.goal and set(proof.hypotheses) <= set(self.hypotheses)


def sequent(hypotheses: Iterable[Condition], goal: Condition) -> Sequent:
    return Sequent(conjuncts(all_of(*hypotheses)), goal)


class Step(NamedTuple):
    """The conclusion is true if the premises are. Only a rule of the kernel makes one."""

    conclusion: Sequent
    rule: str
    reason: tuple[object, ...]
    premises: tuple[Sequent, ...] = ()
    query: str | None = None

    def close(self, proofs: Sequence[Proof] = ()) -> Proof:
        require(len(proofs) == len(self.premises), "each premise needs a proof")
        require(all(map(Sequent.follows_from, self.premises, proofs)), "a proof of something else")
        return Proof(*self.conclusion, self.rule, self.reason, tuple(proofs), self.query)
