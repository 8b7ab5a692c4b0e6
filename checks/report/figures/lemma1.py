"""The utilities of Lemma 1's two instances."""

from fractions import Fraction
from pathlib import Path

from checks.display.style import BLUE, GREY, INK, drawing
from checks.display.values import show
from checks.language.profiles import Profile
from checks.report.figures import Drawn
from theory.families.knapsack.exact import utility
from theory.lecture.adversary import left_instance, right_instance

_THRESHOLD, _GAP = Fraction(1, 3), Fraction(1)


def draw(path: Path, profile: Profile, seed: int) -> Drawn:
    instances = {"x": left_instance(_THRESHOLD, _GAP), "x′": right_instance(_THRESHOLD, _GAP)}
    data = {}
    with drawing(path, columns=2, height=2.9, sharey=True) as panels:
        for axes, (name, instance) in zip(panels, instances.items(), strict=True):
            steps = utility(instance)
            edges, values = list(map(float, steps.edges)), list(map(float, steps.values))
            data[name] = {"instance": show(instance), "edges": edges, "values": values}
            axes.axvline(edges[1], color=GREY, linestyle=":", linewidth=1)
            axes.hlines(values, edges[:-1], edges[1:], color=BLUE, linewidth=2)
            axes.plot(edges[1], values[0], "o", color=BLUE, markerfacecolor="white")
            axes.plot(edges[1], values[1], "o", color=BLUE)
            arrow = {"arrowstyle": "<->", "color": INK, "shrinkA": 3, "shrinkB": 3}
            axes.annotate("", (edges[1], values[0]), (edges[1], values[1]), arrowprops=arrow)
            gap = f"gap {abs(values[1] - values[0]):.3g}"
            axes.text(edges[1] + 0.03, sum(values) / 2, gap, va="center")
            winner = "left" if values[0] > values[1] else "right"
            axes.set(title=f"{name}: the {winner} piece wins", xlabel="ρ", xlim=(0, 1), ylim=(0, 6))
            axes.set_xticks(edges, ["0", f"ρ* = {_THRESHOLD}", "1"])
        panels[0].set_ylabel("utility")
    caption = (
        f"Greedy's exact utility at ρ* = {_THRESHOLD} and Δ = {_GAP}. Each instance has two "
        "pieces, which meet at ρ* and differ by at least Δ."
    )
    return caption, data
