"""The ranges that the lecture's statements quantify over. A proof covers the whole of each."""

from hypothesis import strategies as st

from checks.strategies.numbers import rationals

UNIT = rationals(0, 1)
INSIDE = rationals(0, 1, exclude_min=True, exclude_max=True)
SHARE = rationals(0, 1, exclude_min=True)
POSITIVE = rationals(0, 50, exclude_min=True)
NON_NEGATIVE = rationals(0, 50)
FROM_ONE = rationals(1, 50)
ABOVE_ONE = rationals(1, 50, exclude_min=True)
REAL = rationals(-50, 50)
COUNT = st.integers(1, 10**6)
SEVERAL = st.integers(2, 10**6)
