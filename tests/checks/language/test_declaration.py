import pytest
from hypothesis import example, settings
from hypothesis import strategies as st

from checks import Profile, claim
from theory import InvalidInput

XY = {"y": st.integers(), "x": st.integers()}


def test_a_users_claim_takes_no_proof():
    with pytest.raises(InvalidInput, match="a: proof= has been removed"):
        claim("a", XY, proof=lambda: True)
    with pytest.raises(TypeError, match="'case'"):
        claim("a", XY, case=3)


def test_examples_stand_above_or_below_by_position_or_by_name():
    @example(1, 2)
    @example(0, 0).xfail()
    @claim("a", XY)
    @example(y=4, x=3)
    @example(5, 6).via("a report")
    def check(x, y):
        return True

    assert check.examples == ({"x": 1, "y": 2}, {"x": 3, "y": 4}, {"x": 5, "y": 6})


@pytest.mark.parametrize("wrong", [example(1), example(1, 2, 3), example(x=1, z=2)])
def test_an_example_must_fit(wrong):
    with pytest.raises(InvalidInput, match="one value for each"):
        _ = wrong(claim("a", XY)(lambda x, y: True)).examples


def test_max_examples_sets_the_number_of_cases():
    above = settings(max_examples=30)(claim("a", XY)(lambda x, y: True))
    below = claim("a", XY)(settings(max_examples=900)(lambda x, y: True))
    neither = settings(deadline=None)(claim("a", XY, cases=50)(lambda x, y: True))
    assert [each.budget(Profile.CI) for each in (above, below, neither)] == [30, 900, 50]
