"""What the report knows of the lecture beyond its claims: what it prints, and how it argues."""

from typing import NamedTuple


class Erratum(NamedTuple):
    """One thing to correct. `printed` and `latex` hold only what the lecture itself says."""

    title: str
    printed: str
    latex: str | None
    fault: str
    repair: str
    claims: tuple[str, ...]  # our formalisations of it


class Grade(NamedTuple):
    noun: str
    title: str
    introduction: str
    errata: tuple[Erratum, ...]


_GAPS = (
    Erratum(
        "Theorem 1: realised payoffs in the upper bound",
        "The sketch bounds the total weight through the utilities of the parameters drawn.",
        r"W_T \le W_1 \exp\Big((e^\lambda - 1) \sum_{t=1}^T u_{x_t}(\rho_t)\Big)",
        "The weights do not depend on the draws, and the draws can miss the reward.",
        "Use the expected payoffs P_t = ∫ p_t u_t, and W_0 for W_1. The theorem is about expected "
        "regret, so its conclusion stands.",
        ("theorem1.upper.printed",),
    ),
    Erratum(
        "Theorem 1: the ball may leave the domain",
        "The theorem asks only that the domain lie in a ball of radius R. The sketch bounds the "
        "integral of the weights over the domain by their integral over the ball around ρ*, and "
        "takes that ball's volume to be at least (ε/R)^d W_1.",
        r"\int_{\mathcal{P}} \exp(\dots) \, d\rho "
        r"\ge \int_{\mathcal{B}(\rho^*, \epsilon)} \exp(\dots) \, d\rho",
        "Only the part of the ball inside the domain has weight. At a boundary that costs a "
        "constant factor. In a domain that is merely bounded, the part may have no volume at all.",
        "Integrate over B ∩ P, and assume that it has volume. If P is convex and ε ≤ diam P, it "
        "has at least (ε / diam P)^d of the volume of P.",
        ("theorem1.volume.printed", "theorem1.any-domain.printed"),
    ),
    Erratum(
        "Theorem 2: independence is missing from the statement",
        "The instances are any sequence, with sizes in [1, C] and values in (0, 1] whose "
        "distribution has a density of at most b. Their utilities are then ½-dispersed. Lemma 2, "
        "which the sketch goes on to use, does say that its functions are independent.",
        None,
        "The theorem does not carry that hypothesis. Its bound on the density of a critical value "
        "also needs the two values to be independent of each other, and of the sizes.",
        "Assume that all values are independent, within a round and across rounds, and that the "
        "sizes are fixed before the values are drawn.",
        (
            "theorem2.dependent-items.printed",
            "theorem2.dependent-rounds.printed",
            "theorem2.dependent-sizes",
        ),
    ),
)

_SLIPS = (
    Erratum(
        "Lemma 1: the third item's value",
        "The instance x′ has two small items of size ½. A value is given for one of them, and the "
        "two together are said to earn twice that.",
        r"v_2 = 3\Delta (2/3)^{\rho^*}",
        "The value v_3 is never set.",
        "Set v_3 = v_2.",
        ("lemma1.third-value.printed",),
    ),
    Erratum(
        "The adversary: its step",
        "The first threshold is ½, and the second ¼ or ¾. For t > 1 the threshold moves by 2^−t.",
        r"\rho^*_{t+1} = \rho^*_t \pm \frac{1}{2^t}",
        "The step ¼ is taken twice, so the thresholds can run ½, ¼, 0.",
        "Move by 2^−(t+1), as the first step does.",
        ("adversary.step.printed",),
    ),
    Erratum(
        "After Definition 1: the range of β",
        "Sublinear regret is announced for any β < 1.",
        None,
        "That includes β = 0, which every sequence meets. The adversary's does too, and it holds "
        "every learner's expected regret at TΔ/2 or more, for every T.",
        "Write β > 0.",
        ("dispersion.sublinear.printed",),
    ),
    Erratum(
        "Theorem 1: the sum inside W_T",
        "In the lower bound, the sum in the exponent of W_T runs to t.",
        r"W_T = \int_{\mathcal{P}} \exp\Big(\lambda \sum_{s=1}^t u_s(\rho)\Big) \, d\rho",
        "No t is in scope there.",
        "Sum to T.",
        ("theorem1.total-weight.printed",),
    ),
    Erratum(
        "Theorem 1: the exponential in the lower bound",
        "The ball's volume multiplies the bound on the total utility itself.",
        r"W_T \ge \mathrm{Vol}(\mathcal{B}(\rho^*, \epsilon)) "
        r"\Big(\sum_{t=1}^T u_{x_t}(\rho^*) - \tilde O(\epsilon T) - L \epsilon T\Big)",
        "The exponential of the line before has been dropped.",
        "Put the bracket inside exp(λ ·).",
        ("theorem1.lower.printed",),
    ),
    Erratum(
        "Theorem 1: W_1 for W_0",
        "W_t is the weight at the end of round t, and W_1 is bounded by the volume of a ball that "
        "holds the domain.",
        r"W_1 \le \mathrm{Vol}(\mathcal{B}(\rho', R))",
        "W_1 already has the first round's utility in it.",
        "Start from W_0, the volume of the domain.",
        ("theorem1.initial-weight.printed",),
    ),
    Erratum(
        "Before Theorem 2: Gaussian noise",
        "Adding Gaussian noise to arbitrary values is offered as a special case of the theorem's "
        "assumption, with the b of footnote 2. The theorem has values in (0, 1].",
        r"b = \frac{1}{\sqrt{2\pi\sigma^2}}",
        "Gaussian noise takes a value out of (0, 1] with positive probability.",
        "Redraw a value until it lies in (0, 1]. If its mean lies there, its density is then at "
        "most 2b + 1.",
        ("density.gaussian.range.printed",),
    ),
    Erratum(
        "Theorem 2: the capacity",
        "The instances have capacity 1, and sizes in [1, C].",
        None,
        "Only one item of size 1 can fit, so every utility is constant and the theorem is vacuous.",
        "Write capacity C.",
        ("theorem2.capacity-one",),
    ),
)

_REMARKS = (
    Erratum(
        "After Definition 1: dispersion and randomness",
        "The definition is said to imply some randomization in the sequence of utilities, which "
        "therefore cannot be fully adversarial.",
        None,
        "A fixed sequence can be dispersed, as van der Corput's thresholds are.",
        "Say that randomness is the usual source of dispersion.",
        ("dispersion.needs-randomness.printed",),
    ),
)

GRADES = (
    Grade("gap", "Gaps", "A step or a hypothesis is missing. The result holds with it.", _GAPS),
    Grade("slip", "Slips of the pen", "What is meant is clear, and is right.", _SLIPS),
    Grade("loose remark", "Loose remarks", "No result rests on these.", _REMARKS),
)
GRADE_OF = {id: grade.noun for grade in GRADES for each in grade.errata for id in each.claims}

# The false claims whose counterexample we built, so that the search chose only its parameters.
CONSTRUCTED = {
    "dispersion.sublinear.printed": "the lecture's adversary",
    "dispersion.needs-randomness.printed": "van der Corput's thresholds",
    "theorem1.any-domain.printed": "an interval and an isolated point",
    "theorem2.dependent-items.printed": "one value as a multiple of the other",
    "theorem2.dependent-rounds.printed": "one draw for all rounds",
    "theorem2.dependent-sizes": "sizes in proportion to the squares of the values",
    "lemma2.dependent": "a few thresholds that all rounds share",
    "shifting.no-share": "one half that pays, and then the other",
}

# The main line of the argument. Each claim lists those that its proof on paper rests on, apart from
# the lemmas that its own body names in `by`.
ARGUMENT: dict[str, tuple[str, ...]] = {
    "adversary.regret": ("adversary.step",),
    "dispersion.sublinear.printed": ("adversary.regret", "dispersion.zero"),
    "theorem1.regret.knapsack": (
        "theorem1.regret",
        "theorem1.volume",
        "theorem2.regret",
        "theorem2.one",
    ),
    "critical.breakpoints": ("critical.formula",),
    "density.sharp": ("density.mean",),
    "theorem2.interval": ("critical.breakpoints", "density.sharp", "theorem2.pairs"),
    "lemma2.maximum": ("lemma2.bernstein",),
    "lemma2.bound": ("lemma2.cells", "lemma2.maximum"),
    "theorem2.half": ("theorem2.joined", "theorem2.interval", "lemma2.bound"),
    "theorem2.one": ("theorem2.interval", "lemma2.maximum", "theorem2.cover"),
}
