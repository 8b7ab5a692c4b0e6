"""The figures of the lecture. Each module's `draw` saves one, and returns its caption and data."""

import importlib
import json
from dataclasses import dataclass
from typing import Any

from checks.deciding.results import Settings
from checks.storage.files import write_atomically
from theory.formats import Format

FORMAT = Format("dispersion-figure", "a figure's data")
Drawn = tuple[str, dict[str, Any]]


@dataclass(frozen=True)
class Subject:
    name: str
    title: str
    claims: tuple[str, ...]  # it is drawn for a run that has one of these


@dataclass(frozen=True)
class Figure:
    name: str
    title: str
    caption: str
    svg: str

    def link(self, suffix: str) -> str:
        """Where the picture (svg) or its data (json) lies, from the report."""
        return f"figures/{self.name}.{suffix}"


SUBJECTS = (
    Subject("lemma1", "Lemma 1's two steps", ("lemma1.left", "lemma1.right")),
    Subject("adversary", "Where the utilities jump", ("adversary.step", "adversary.clusters")),
    Subject("weights", "The weights over time", ("sampler.distribution", "sampler.draws")),
    Subject("regret", "Regret against its bound", ("theorem1.regret.knapsack",)),
    Subject("density", "The density of a critical value", ("density.bound", "density.sharp")),
    Subject("count", "count(ε) against its bounds", ("theorem2.half", "theorem2.one")),
)


def draw(subject: Subject, settings: Settings) -> Figure:
    """Saves the figure in the run's folder, with its data beside it."""
    path = settings.out / "figures" / f"{subject.name}.svg"
    module = importlib.import_module(f"{__name__}.{subject.name}")
    caption, data = module.draw(path, settings.profile, settings.seed)
    head = {**FORMAT.header, "profile": settings.profile}
    document = head | {"seed": settings.seed, "caption": caption, "data": data}
    text = json.dumps(document, default=lambda array: array.tolist(), allow_nan=False)
    write_atomically(path.with_suffix(".json"), text + "\n")
    return Figure(subject.name, subject.title, caption, path.read_text(encoding="utf-8"))
