"""Options that several commands share."""

import argparse
from collections.abc import Callable
from pathlib import Path


def add_selection(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "ids", nargs="*", metavar="ID_OR_PREFIX", help="a whole id selects that claim alone"
    )


def add_claims_file(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--claims", type=Path, metavar="FILE", help="a Python file's claims, not the built-in ones"
    )


def add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def positive(convert: Callable[[str], float]) -> Callable[[str], float]:
    """An argument type that also refuses zero, negative numbers and NaN."""

    def number(text: str) -> float:
        if not (value := convert(text)) > 0:
            raise argparse.ArgumentTypeError(f"must be positive, not {text}")
        return value

    return number
