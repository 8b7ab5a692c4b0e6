"""Utilities and their domains, in any dimension."""

from theory.piecewise.domain import UNIT_INTERVAL, Domain, Interval, interval, ranked
from theory.piecewise.line import Piece, Piecewise
from theory.piecewise.utility import Cell, Corner, Utility, common_domain

__all__ = [
    "UNIT_INTERVAL", "Cell", "Corner", "Domain", "Interval", "Piece", "Piecewise", "Utility",
    "common_domain", "interval", "ranked",
]  # fmt: skip
