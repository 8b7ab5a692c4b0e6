"""Faults in exponential weights: the density, the payoff and the draw."""

from checks.faults.fault import Fault

FAULTS = [
    Fault(
        "weights.widths-ignored",
        "Every piece starts with the same weight, whatever its width.",
        "theory.weights.exponential",
        old="accurate_ball(hi - lo, self.bits // 2)",
        new="arb(1)",
        suspects=("sampler.distribution", "differential.theorem1.upper"),
    ),
    Fault(
        "weights.total-without-widths",
        "The total weight adds up the pieces without their widths.",
        "theory.weights.integrals",
        old="if tilt else hi - lo",
        new="if tilt else 1",
        suspects=("theorem1.initial-weight",),
    ),
    Fault(
        "weights.rate-negated",
        "The rate has the wrong sign, so the learner shuns what paid.",
        "theory.weights.exponential",
        old="_BallTree(self.rate / self.scale,",
        new="_BallTree(-self.rate / self.scale,",
        suspects=("differential.theorem1.regret",),
    ),
    Fault(
        "weights.rate-halved",
        "The learner runs at half its rate.",
        "theory.weights.exponential",
        old="_BallTree(self.rate / self.scale,",
        new="_BallTree(self.rate / self.scale / 2,",
        suspects=("differential.theorem1.regret", "sampler.weighted-majority"),
    ),
    Fault(
        "weights.rate-doubled",
        "The learner runs at twice its rate.",
        "theory.weights.exponential",
        old="_BallTree(self.rate / self.scale,",
        new="_BallTree(2 * self.rate / self.scale,",
        suspects=("theorem1.payoff",),
    ),
    Fault(
        "weights.scale-ignored",
        "Utilities are not divided by the scale before they are weighted.",
        "theory.weights.exponential",
        old="_BallTree(self.rate / self.scale,",
        new="_BallTree(self.rate,",
        suspects=("sampler.distribution",),
    ),
    Fault(
        "weights.never-learns",
        "The weights are never updated.",
        "theory.weights.exponential",
        old="tree.add_jump(self.nodes, leaf, jump, self.rate)",
        new="pass",
        suspects=("differential.theorem1.regret",),
    ),
    Fault(
        "weights.round-seen-early",
        "A round's utility is added to the weights before that round is played.",
        "theory.weights.exponential",
        old="        self.gains.append(sum(gains, arb(0)))\n"
        "        for leaf, jump in steps:\n"
        "            tree.add_jump(self.nodes, leaf, jump, self.rate)\n",
        new="        for leaf, jump in steps:\n"
        "            tree.add_jump(self.nodes, leaf, jump, self.rate)\n"
        "        self.gains.append(sum(gains, arb(0)))\n",
        suspects=("theorem1.payoff", "differential.adversary.regret"),
    ),
    Fault(
        "weights.midpoint-drawn",
        "A draw is the middle of its piece, and not a uniform point of it.",
        "theory.weights.sampling",
        old="random.randrange(multiples.start, multiples.stop)",
        new="(multiples.start + multiples.stop) // 2",
        suspects=("sampler.draws",),
    ),
    Fault(
        "weights.draw-unsettled",
        "The sampler answers from the bits it has, although more could change the answer.",
        "theory.weights.exponential",
        old="for n in (prefix, prefix + 1)",
        new="for n in (prefix, prefix)",
        suspects=("sampler.near-ties",),
    ),
    Fault(
        "weights.stale-total",
        "The total utility misses all but one of the rounds since it was last asked for.",
        "theory.weights.exponential",
        old="[*self._total, *fresh]",
        new="[*self._total, fresh[-1]]",
        suspects=("differential.regret",),
    ),
    Fault(
        "weights.tree-offset",
        "The tree forgets the jumps to the left of a subtree.",
        "theory.weights.tree",
        old="left.jump + right.top",
        new="right.top",
        suspects=("differential.sampler",),
        compiled=True,
    ),
    Fault(
        "weights.tree-rotation",
        "A rotation of the tree leaves its sums as they were.",
        "theory.weights.tree",
        old="    join(node, nodes[left], nodes[right], rate)",
        new="    if node.height == 1:\n        join(node, nodes[left], nodes[right], rate)",
        suspects=("differential.weights",),
        compiled=True,
    ),
    Fault(
        "weights.top-never-drawn",
        "No draw falls in the top 2% of its cell.",
        "theory.weights.exponential",
        old="dyadic_grid(lo, hi, DRAW_BITS)\n",
        new="dyadic_grid(lo, hi - (hi - lo) / 50, DRAW_BITS)\n",
        suspects=("sampler.draws",),
    ),
]
