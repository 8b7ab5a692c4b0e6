import math
import pickle
from fractions import Fraction

from theory.proving import (
    FALSE,
    Budget,
    Model,
    Open,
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


def test_an_irrational_point_is_no_model():
    assert "irrational" in prove([], ~equal(x**2, 2)).reason
    circle = [equal(x**2 + y**2, 1), 2 * x > 1, 2 * y > 1]
    assert sorted(prove(circle, FALSE).values.values()) == [Fraction(3, 5), Fraction(4, 5)]


def test_a_spent_budget_leaves_the_goal_open():
    assert isinstance(prove([x > 0], log(x) <= sqrt(x), Budget(1000)), Open)


def test_a_huge_expansion_is_not_attempted():
    xs = [real(name) for name in "abcdef"]
    budget = Budget()
    answer = prove([each > 0 for each in xs], sum(xs) ** 30 >= xs[0] ** 29 * xs[1], budget)
    assert not isinstance(answer, Model)
    assert budget.solver.encoder.assertion(sum(xs) ** 30 >= 0).monomials == math.comb(35, 5)


def test_a_long_chain_of_maxima_is_followed():
    largest = maximum(*(x - i for i in range(600)))
    assert isinstance(prove([], largest >= x), Proof)


def test_paths_are_pruned_in_any_order():
    budget = Budget()
    assert feasible([x < y, y < 1], budget)
    assert not feasible([x < y, y < 1, x > 1], budget)
    assert feasible([x < y, x > 1], budget)
    assert not feasible([n > 0, n < 1], budget)
    assert feasible([n > 0], budget)
    assert feasible([n > 0, n < 1], Budget(-1))
