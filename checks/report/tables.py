"""The report's tables of plain text: growth, planted faults and notation."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from checks.display.printing import counted
from checks.faults import FORMAT as FAULTS_FORMAT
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


def faults(path: Path) -> list[Table]:
    """Fault against claim, from the file that `dispersion faults` writes, if there is one."""
    try:
        document = json.loads(path.read_bytes())
        FAULTS_FORMAT.check(document)
        run = f"profile {document['profile']}, seed {document['seed']}"
        generated = [fault for fault in document["faults"] if fault.get("generated")]
        written = [fault for fault in document["faults"] if not fault.get("generated")]
        return [table(own, run) for table, own in ((_planted, written), (_slack, generated)) if own]
    except FileNotFoundError:
        return []
    except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise InvalidInput(f"{path}: not a table of faults ({error!r})") from None


def _planted(faults: list[dict[str, Any]], run: str) -> Table:
    caught = sum(fault["caught"] is True for fault in faults)
    introduction = (
        "A check is worth something only if it can fail. Each fault was planted in the code, "
        f"and the claims were run against it in a run of their own ({run}). "
        f"They caught {caught:,} of {counted(len(faults), 'fault')}."
    )
    header = "Fault", "What it does", "Caught", "Claims that noticed"
    return Table("Planted faults", introduction, header, list(map(_fault, faults)))


def _slack(faults: list[dict[str, Any]], run: str) -> Table:
    missed = [_fault(fault) for fault in faults if fault["caught"] is not True]
    introduction = (
        "In the formula of every bound, each term and factor was dropped, and each constant "
        f"tightened by a tenth ({run}). Of these {counted(len(faults), 'change')}, "
        f"{len(faults) - len(missed):,} refuted a claim or broke a proof."
    )
    if missed:
        introduction += " The rest are slack that no check constrains, unless a claim crashed."
    rows: list[tuple[str, ...]] = [(name, change, noticed) for name, change, _, noticed in missed]
    return Table("Slack in the bounds", introduction, ("Fault", "Formula", "Crashed"), rows)


def _fault(fault: dict[str, Any]) -> tuple[str, ...]:
    noticed = (
        f"{each['id']}" + ("" if each["verdict"] == "refuted" else f" ({each['verdict']})")
        for each in fault["claims"]
    )
    caught = "yes" if fault["caught"] is True else "NO"
    return str(fault["name"]), str(fault["description"]), caught, ", ".join(noticed) or "none"
