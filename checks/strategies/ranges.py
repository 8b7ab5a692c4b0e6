"""The ranges that the lecture's statements quantify over. A proof covers the whole of each."""

from hypothesis import strategies as st

from checks.strategies.numbers import rationals

UNIT = rationals(0, 1)
INSIDE = rationals(0, 1, exclude_min=True, exclude_max=True)
SHARE = rationals(0, 1, exclude_min=True)
POSITIVE = rationals(0, None, exclude_min=True)
NON_NEGATIVE = rationals(0, None)
FROM_ONE = rationals(1, None)
ABOVE_ONE = rationals(1, None, exclude_min=True)
REAL = rationals()
COUNT = st.integers(min_value=1)
SEVERAL = st.integers(min_value=2)
