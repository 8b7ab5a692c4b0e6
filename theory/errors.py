"""The two ways in which a computation declines to answer."""


class InvalidInput(ValueError):
    """Input that has no meaning, or lies past a stated limit. The message names the cause."""


class Undecided(ArithmeticError):
    """A comparison that neither algebra nor the highest working precision could settle."""
