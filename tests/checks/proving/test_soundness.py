"""No false claim is proved: not a trap, a random program, a tightened lemma or one of our own."""

import random
from fractions import Fraction
from functools import partial
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from hypothesis.errors import UnsatisfiedAssumption

from checks import Profile
from checks.catalogue import load_claims
from checks.deciding.engine import in_test_case
from checks.deciding.evaluation import evaluate
from checks.deciding.sharpening import scaled
from checks.proving import attempts, entries, inputs, loops, paths
from checks.proving.drawing import Replay

COUNT = 32  # of random programs of each kind
ROOT = Path(__file__).parents[3]
_traps = partial(
    load_claims, Path(__file__).with_name("traps.py")
)  # a call, so that pytest does not collect them
TRAPS = [id for id in _traps() if id.startswith("trap.")]


def fails(claim, case):
    try:
        return not in_test_case(lambda: evaluate(claim, case)).holds
    except UnsatisfiedAssumption:
        return False
    except (ArithmeticError, LookupError, ValueError):
        return True


@pytest.fixture
def induction_only(monkeypatch):
    """Long lists are not written out, which takes time and proves nothing for all lengths."""
    monkeypatch.setattr(attempts, "_LONGEST", 1)
    monkeypatch.setattr(attempts.Prover, "_may_finish", lambda self, longest: False)


@pytest.mark.parametrize("id", TRAPS)
def test_a_trap_is_false_and_is_not_proved(id, attempt, induction_only):
    claim = _traps()[id]
    assert fails(claim, claim.namespace["FAILS_ON"][id])
    assert attempt(claim, 0.5).record.gap


def test_no_false_claim_of_the_project_is_proved(attempt, induction_only):
    files = [ROOT / "benchmarks" / f"{name}.py" for name in ("false_claims", "thin_claims")]
    false = [each for file in files for each in load_claims(file).values()]
    lemmas = load_claims(ROOT / "benchmarks" / "lemmas.py").values()
    false += [each for each in lemmas if each.id.startswith("false.")]
    false += [each for each in load_claims(None).values() if each.expect == "refuted"]
    false = [each for each in false if not (each.statistical or each.floats)]
    assert len(false) > 70
    assert [each.id for each in false if not attempt(each, 0.1).record.gap] == []


@pytest.mark.parametrize(
    "id",
    """algebra.young algebra.tuned-rate algebra.titu algebra.selfish-routing algebra.congestion
    algebra.bhatia-davis analysis.rademacher analysis.second-order analysis.weighted-majority
    analysis.fenchel program.ski-rental program.list-scheduling program.be-the-leader
    program.union-bound program.reservation-price program.harmonic""".split(),  # noqa: SIM905
)
def test_a_lemma_that_attains_equality_is_not_proved_when_tightened(id, attempt):
    claim = load_claims(ROOT / "benchmarks" / "provable.py")[id]
    assert not attempt(claim).record.gap
    assert attempt(scaled(claim, 1 - Fraction(1, 10**9)), 1).record.gap


def expression(rng, names, depth=2):
    if not depth or rng.random() < 0.25:
        return rng.choice([*names, *names, "0", "1", "2"])
    a, b, c = (expression(rng, names, depth - 1) for _ in range(3))
    forms = f"{a} + {b};{a} - {b};min({a}, {b});max({a}, {b});abs({a});{a} / 2;{a} // 2;{a} % 2"
    forms += f";{a} * {rng.choice(names)};{a} if {b} < {c} else {c};{a} / ({b} + 2)"
    return f"({rng.choice(forms.split(';'))})"


def comparison(rng, names):
    relation = rng.choice(["<=", "<=", ">=", ">=", "<", "!="])
    return f"{expression(rng, names)} {relation} {expression(rng, names, 1)}"


def straight_program(rng):
    return [
        f"assume({comparison(rng, 'xy')} or x == y)",
        f"z = {expression(rng, 'xy')}",
        f"if {comparison(rng, 'xyz')}: x, z = z, {expression(rng, 'xyz', 1)}",
        f"return {comparison(rng, 'xyz')} or {comparison(rng, 'xz')}",
    ]


def looping_program(rng):
    """Some of its faults show only after a few passes, or through another name for a list."""
    state = ["s", "box[0]"]

    def statement():
        value, test = expression(rng, [*state, "x"], 1), comparison(rng, [*state, "x", "t"])
        effect = rng.choice([f"s = {value}", "s += x", f"alias[0] = {value}", "alias[0] += 1"])
        jump = rng.choice(["break", "continue", "return s >= 0", effect, effect])
        return rng.choice([effect, f"if {test}: {jump}", f"if t == 2: {jump}"])

    after = [*state, "len(xs)", "sum(xs)", "sum(x * x for x in xs)", "max(xs, default=0)"]
    conclusion = f"at_most({rng.choice(after)}, {expression(rng, after, 1)} + {rng.randrange(3)})"
    return [
        "s, box = 0, [0]",
        "alias = box",
        "for t, x in enumerate(xs):",
        *(f"    {statement()}" for _ in range(rng.randint(1, 3))),
        *[f"    invariant({comparison(rng, state)} or s <= t + 1)"] * (rng.random() < 0.3),
        f"return {conclusion}",
    ]


def summing_program(rng):
    def reduction():
        entry, test = expression(rng, "xxy", 1), comparison(rng, "xy")
        pairs = "for x, y in zip(v, w)"
        forms = [f"{name}({entry} {pairs})" for name in ("sum", "sum", "max", "min")]
        forms += [f"sum({entry} {pairs} if {test})", f"len(v) * max({entry} {pairs})"]
        return rng.choice([*forms, "v @ w", "len(v)", "v[0]", "w[-1]", "w.mean()", "v.sum() ** 2"])

    every = f"{rng.choice(['all', 'any'])}({comparison(rng, 'xy')} for x, y in zip(v, w))"
    return [
        *[f"assume({every})"] * (rng.random() < 0.4),
        f"return at_most({reduction()}, {reduction()} + {rng.choice([reduction(), 0, 1])})",
    ]


@pytest.mark.parametrize(
    ("program", "given", "cases"),
    [
        (
            summing_program,
            {"v": "vectors(rationals(-1, 1), 'n')", "w": "vectors(rationals(0, 1), 'n')"},
            [
                {"v": np.array(v) * Fraction(1), "w": np.array(w) * Fraction(1, 2)}
                for n in (1, 2)
                for xs in product((-1, 0, 1), repeat=n)
                for ys in product(range(3), repeat=n)
                for v, w in ((xs, ys), (xs + xs[-1:] * 6, ys + ys[-1:] * 6))
            ],
        ),
        (
            straight_program,
            {"x": "st.integers(-3, 3)", "y": "rationals(-1, 1)"},
            [{"x": x, "y": Fraction(y, 4)} for x in range(-3, 4) for y in range(-4, 5)],
        ),
        (
            looping_program,
            {"xs": "st.lists(rationals(0, 1))"},
            [
                {"xs": [Fraction(x, 2) for x in xs]}
                for xs in [
                    *(xs for n in range(4) for xs in product(range(3), repeat=n)),
                    *([x] * 9 for x in range(3)),
                    [0, 2] * 4,
                ]
            ],
        ),
    ],
    ids=["summing", "straight", "looping"],
)
def test_random_programs_against_exact_search(
    program, given, cases, claims_file, attempt, induction_only, monkeypatch
):
    monkeypatch.setattr(inputs, "MOST_CASES", 0)  # so that integers stay unknown
    rng, strategies = random.Random(0), ", ".join(f"{k!r}: {v}" for k, v in given.items())
    source = "".join(
        f"@claim('c{i}', {{{strategies}}})\ndef c{i}({', '.join(given)}):\n"
        + "".join(f"    {line}\n" for line in program(rng))
        for i in range(COUNT)
    )
    proved = refuted = 0
    for claim in load_claims(claims_file(source)).values():
        record, choices = attempt(claim, 0.3)
        if not record.gap:
            proved += 1
            assert not in_test_case(lambda c=claim: any(fails(c, case) for case in cases)), claim
        if choices:
            refuted += 1
            assert fails(claim, Replay(choices).case(claim.strategies(Profile.CI))), claim
    assert min(proved, refuted) >= COUNT // 8


FAULTS = {
    "trap.unused_division": (paths.Path, "allows", lambda *_, **__: True),
    "trap.handled_division": (paths.Trail, "advance", lambda _: False),
    "trap.real_is_not_whole": (
        paths.Path,
        "fresh",
        lambda self, label, whole: self.entries.variable(self.key(label), label, True),
    ),
    "trap.changed_only_in_late_passes": (loops.Snapshot, "changes", lambda _: []),
    "trap.list_changed_through_an_alias": (loops.Cut, "_check_simple_guesses", lambda _: False),
    "trap.same_loop_from_another_start": (loops.Cut, "_key", lambda self: self.site.key),
    "trap.entries_are_not_all_alike": (entries.Entries, "lengths", lambda *_: []),
    "trap.false_lemma": (attempts.Attempts, "_gap_in", lambda *_: ""),
}


@pytest.mark.parametrize("id", FAULTS)
def test_a_planted_fault_would_prove_a_trap(id, attempt, monkeypatch):
    monkeypatch.setattr(*FAULTS[id])
    assert not attempt(_traps()[id]).record.gap
