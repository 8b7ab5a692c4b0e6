"""Arb balls, and a working precision that is ours alone."""

from fractions import Fraction

from flint import arb, ctx

START_BITS = 128
MAX_BITS = 1 << 16


class precision:
    """Sets Arb's global precision for a block, then gives the caller's back."""

    __slots__ = ("bits", "outer")

    def __init__(self, bits: int) -> None:
        self.bits = bits

    def __enter__(self) -> None:
        self.outer = ctx.prec
        ctx.prec = self.bits

    def __exit__(self, *exception: object) -> None:
        ctx.prec = self.outer


def rational_ball(x: Fraction) -> arb:
    """An enclosure of x at the current precision."""
    top, bottom = x.as_integer_ratio()
    return arb(top) / bottom


def ball_power(base: arb, exponent: Fraction) -> arb:
    """An enclosure of base ** exponent; the base is positive unless the exponent is whole."""
    top, bottom = exponent.as_integer_ratio()
    if bottom == 1:
        return base**top
    if bottom == 2:
        return base.sqrt() if top == 1 else base.sqrt() ** top
    return (base.log() * rational_ball(exponent)).exp()


def to_fraction(point: arb) -> Fraction:
    """The value of a ball of radius zero."""
    mantissa, exponent = point.man_exp()
    return int(mantissa) * Fraction(2) ** int(exponent)
