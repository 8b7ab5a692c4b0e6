"""The report's tables of plain text: growth, planted faults and notation."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from checks.faults import FORMAT as FAULTS_FORMAT
from checks.report.text import counted
from theory.errors import InvalidInput


@dataclass(frozen=True)
class Table:
    title: str
    introduction: str
    header: tuple[str, ...]
    rows: list[tuple[str, ...]]


NOTATION = Table(
    "Notation",
    "The lecture's symbols, and those that the explicit bounds add.",
    ("Symbol", "Meaning"),
    [
        ("U, P_t", "the total utility Σ u_t, and the expected payoff ∫ p_t u_t of round t"),
        ("W_t", "the total weight after t rounds, so that W_0 = Vol P"),
        ("A", "ln(Vol P / Vol(B ∩ P)), where B is the ball of radius ε around the comparator ρ*"),
        ("k, S", "k utilities are not L-Lipschitz on B ∩ P, and S = k + Lε(T − k)"),
        ("count(ε)", "the largest k of any ball of radius ε"),
        ("Φ(μ, N)", "μ + √(2μ ln N) + (ln N)/3, which bounds the mean of the largest of N counts"),
        ("κ", "n(n − 1)(b − ½) ln(C)/2, which bounds the density of a round's critical values"),
        ("H", "the range of a utility; for knapsack, min(n, ⌊C⌋)"),
        ("{0 on [0, ½); 1 on [½, 1]}", "a function of ρ, piece by piece"),
    ],
)


def growth(fitted: dict[str, Any]) -> Table:
    def row(fit: dict[str, Any]) -> tuple[str, ...]:
        first, last = (f"{x:,}" if x >= 1 else f"{x:.2g}" for x in fit["range"])
        return (
            f"{fit['quantity']}, {fit['instances']}",
            f"{fit['variable']} from {first} to {last}",
            f"{fit['estimate']:.3f}",
            f"{fit['low']:.3f} to {fit['high']:.3f}",
            fit["theory"],
        )

    interval = f"{fitted['fits'][0]['confidence']:.1%} interval"
    header = "Quantity", "Grows in", "Exponent", interval, "In the limit"
    return Table("Growth", fitted["method"], header, list(map(row, fitted["fits"])))


def faults(path: Path) -> Table | None:
    """Fault against claim, from the file that `dispersion faults` writes. None if there is none."""
    try:
        document = json.loads(path.read_bytes())
        FAULTS_FORMAT.check(document)
        rows = list(map(_fault, document["faults"]))
        caught = sum(fault["caught"] is True for fault in document["faults"])
        introduction = (
            "A check is worth something only if it can fail. Each fault was planted in the code, "
            f"and the claims were run against it in a run of their own (profile "
            f"{document['profile']}, seed {document['seed']}). "
            f"They caught {caught:,} of {counted(len(rows), 'fault')}."
        )
    except FileNotFoundError:
        return None
    except (OSError, ValueError, LookupError, TypeError, RecursionError) as error:
        raise InvalidInput(f"{path}: not a table of faults ({error!r})") from None
    header = "Fault", "What it does", "Caught", "Claims that noticed"
    return Table("Planted faults", introduction, header, rows)


def _fault(fault: dict[str, Any]) -> tuple[str, ...]:
    noticed = (
        f"{each['id']}" + ("" if each["verdict"] == "refuted" else f" ({each['verdict']})")
        for each in fault["claims"]
    )
    caught = "yes" if fault["caught"] is True else "NO"
    return str(fault["name"]), str(fault["description"]), caught, ", ".join(noticed) or "none"
