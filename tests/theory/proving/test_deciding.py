import pickle
from fractions import Fraction

from theory.proving import (
    FALSE,
    Budget,
    Model,
    Proof,
    equal,
    feasible,
    if_else,
    integer,
    log,
    maximum,
    prove,
    real,
    sqrt,
    substitute,
)

x, y, n = real("x"), real("y"), integer("n")


def test_a_proof_survives_pickling_with_its_steps_and_queries():
    proof = pickle.loads(pickle.dumps(prove([x <= y], maximum(x, y) <= y)))
    assert proof.goal is (maximum(x, y) <= y)
    assert proof.steps == ("max(x, y) ≤ y: by z3",)
    assert proof.queries[0].endswith("(check-sat)\n")


def test_a_model_falsifies_the_goal():
    goal = Fraction(4000001, 10**6) * x * y <= (x + y) ** 2
    assert substitute(goal, prove([x > 0, y > 0], goal).values) is FALSE


def test_the_goal_must_be_defined():
    assert prove([], 1 / x**2 >= 0) == Model({x: 0})
    assert isinstance(prove([], sqrt(x) >= 0), Model)
    assert isinstance(prove([], if_else(x >= 1, log(x), 0) >= 0), Proof)
    assert isinstance(prove([], equal(x, 0) | (1 / x**2 > 0)), Proof)


def test_paths_are_pruned_in_any_order():
    budget = Budget()
    assert feasible([x < y, y < 1], budget)
    assert not feasible([x < y, y < 1, x > 1], budget)
    assert feasible([x < y, x > 1], budget)
    assert not feasible([n > 0, n < 1], budget)
    assert feasible([n > 0], budget)
    assert feasible([n > 0, n < 1], Budget(-1))
