"""Hedge's regret bound, proved for every number of experts and rounds. See docs/proofs.md.

dispersion verify --claims examples/hedge.py
"""

import numpy as np
from hypothesis import strategies as st

from checks import at_most, by, claim, equal, invariant, rationals, vectors

UNIT, POSITIVE = rationals(0, 1), rationals(0, None, exclude_min=True)
LOSS = vectors(UNIT, "experts")


@claim("hedge.chord", {"x": UNIT, "eta": POSITIVE}, expect="proved")
def chord(x, eta):
    """exp lies below its chord."""
    return at_most(np.exp(-eta * x), 1 + (np.exp(-eta) - 1) * x)


@claim("hedge.hoeffding", {"p": UNIT, "eta": POSITIVE}, expect="proved")
def hoeffding(p, eta):
    """Hoeffding's lemma, for a coin."""
    return at_most(np.log(1 + (np.exp(-eta) - 1) * p), -eta * p + eta**2 / 8)


@claim(
    "hedge.round",
    {"w": vectors(POSITIVE, "experts"), "loss": LOSS, "eta": POSITIVE},
    expect="proved",
)
def one_round(w, loss, eta):
    """In a round, the total weight falls with the expected loss."""
    paid = w @ loss / w.sum()
    for x in loss:
        by(chord, x=x, eta=eta)
    by(hoeffding, p=paid, eta=eta)
    return at_most(np.log(w @ np.exp(-eta * loss) / w.sum()), -eta * paid + eta**2 / 8)


@claim("hedge.regret", {"losses": st.lists(LOSS, min_size=1), "eta": POSITIVE}, expect="proved")
def regret(losses, eta):
    """Against the best of N experts, the regret in T rounds is at most ln(N)/η + ηT/8."""
    n = len(losses[0])
    w, totals, paid = np.ones(n), np.zeros(n), 0
    for t, loss in enumerate(losses, 1):
        by(one_round, w=w, loss=loss, eta=eta)
        paid += w @ loss / w.sum()
        w = w * np.exp(-eta * loss)
        totals += loss
        invariant(
            equal(w, np.exp(-eta * totals)),
            at_most(np.log(w.sum() / n), -eta * paid + eta**2 * t / 8),
        )
    return at_most(paid - totals.min(), np.log(n) / eta + eta * len(losses) / 8)
