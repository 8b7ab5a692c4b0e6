"""Strategies for Lemma 1's thresholds and gaps, the adversary's coins, and its opponents."""

from fractions import Fraction

from hypothesis import strategies as st

from checks.strategies.numbers import rationals
from theory.lecture.players import AtThreshold, ExponentialPlayer, FollowTheLeader, Player, Scripted


def short_thresholds(max_denominator: int = 120) -> st.SearchStrategy[Fraction]:
    """Fractions inside (0, 1) that can be checked by hand. They shrink towards 1/n, then 1/2."""
    return st.builds(
        lambda p, q: Fraction(1 + p % (q - 1), q),
        st.just(0) | st.integers(0, max_denominator),
        st.integers(2, max_denominator),
    )


def thresholds(max_bits: int = 1000) -> st.SearchStrategy[Fraction]:
    """Fractions inside (0, 1): short ones, long ones, and as near as 2^−max_bits to either end."""
    lengths = _lengths(max_bits)
    tiny = lengths.map(lambda bits: Fraction(1, 2**bits))
    long = st.builds(_long_fraction, lengths, _patterns(max_bits), _patterns(max_bits))
    return st.one_of(short_thresholds(), tiny, tiny.map(lambda x: 1 - x), long)


def short_gaps() -> st.SearchStrategy[Fraction]:
    """Gaps from 1/12 to 12, which shrink to 1."""
    return st.builds(Fraction, st.integers(1, 12), st.integers(1, 12))


def gaps() -> st.SearchStrategy[Fraction]:
    """Positive fractions, including those for which 1 + Δ is 1, or Δ, in float64."""
    return short_gaps() | st.integers(-100, 100).map(lambda exponent: Fraction(2) ** exponent)


def coins(max_rounds: int) -> st.SearchStrategy[list[bool]]:
    """At least one coin: short lists, and long runs that are constant, lopsided or mixed."""
    long = st.builds(
        lambda rounds, bits, flip: [bool(bits >> t & 1) != flip for t in range(rounds)],
        _lengths(max_rounds),
        _patterns(max_rounds),
        st.booleans(),
    )
    return st.lists(st.booleans(), min_size=1, max_size=min(max_rounds, 12)) | long


def players() -> st.SearchStrategy[Player]:
    """Exponential weights, follow-the-leader, playing the threshold, and arbitrary scripts."""
    on_a_threshold = st.integers(0, 64).map(lambda n: Fraction(n, 64))
    plays = st.lists(on_a_threshold | rationals(0, 1), min_size=1, max_size=31)
    return st.one_of(
        st.sampled_from([AtThreshold(), FollowTheLeader()]),
        st.builds(ExponentialPlayer, rationals(0, 8)),
        st.builds(Scripted, plays.map(tuple)),
    )


def _lengths(most: int) -> st.SearchStrategy[int]:
    return st.integers(1, most) | st.just(most)


def _patterns(bits: int) -> st.SearchStrategy[int]:
    """Integers with bits all along their length, which `integers` rarely gives."""
    size = bits // 8 + 1
    return st.binary(min_size=size, max_size=size).map(int.from_bytes)


def _long_fraction(bits: int, top: int, bottom: int) -> Fraction:
    denominator = 2**bits + bottom % 2**bits
    return Fraction(1 + top % (denominator - 1), denominator)
