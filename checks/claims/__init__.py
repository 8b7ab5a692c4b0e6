"""The built-in claims. Every `@claim` at the top level of a module in this package is found."""

# Modules are listed in the order of the lecture, and any others after them by name.
LECTURE_ORDER = (
    "lemma1", "adversary", "dispersion", "sampler", "theorem1", "critical", "theorem2", "lemma2",
    "density", "families", "semibandit", "bandit", "shifting", "private", "differential",
)  # fmt: skip
