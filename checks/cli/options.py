"""Options that several commands share."""

import argparse
from collections.abc import Callable
from fractions import Fraction
from pathlib import Path

from theory.errors import InvalidInput


def add_selection(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "ids", nargs="*", metavar="ID_OR_PREFIX", help="a whole id selects that claim alone"
    )


def add_claims_file(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--claims", type=Path, metavar="FILE", help="a Python file's claims, not the built-in ones"
    )
    parser.add_argument(
        "--learner", metavar="FILE:CLASS", help="the claims that a class is exponential weights"
    )


def add_domain(parser: argparse.ArgumentParser, default: str) -> None:
    parser.add_argument(
        "--domain",
        nargs=2,
        action="append",
        type=number,
        metavar=("LO", "HI"),
        help=f"of ρ; for your own algorithm, once for each parameter (default: {default})",
    )


def add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def add_minimise(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--minimise", "--minimize", action="store_true", help="the algorithm returns a cost"
    )


def positive(convert: Callable[[str], float]) -> Callable[[str], float]:
    """An argument type that also refuses zero, negative numbers and NaN."""

    def number(text: str) -> float:
        if not (value := convert(text)) > 0:
            raise argparse.ArgumentTypeError(f"must be positive, not {text}")
        return value

    return number


def add_digits(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--digits", type=between(1, 10_000), default=17, metavar="N", help="default: 17"
    )


def between(lowest: int, highest: int) -> Callable[[str], int]:
    """An argument type for a whole number within limits."""

    def integer(text: str) -> int:
        if not lowest <= (value := number(text)) <= highest or value.denominator > 1:
            raise argparse.ArgumentTypeError(f"must be a whole number, {lowest} to {highest:,}")
        return int(value)

    return integer


def number(text: str) -> Fraction:
    """An argument type for a decimal or a fraction, exactly as it was typed."""
    from checks.readers.numerals import parse_number

    try:
        return Fraction(parse_number(text))
    except InvalidInput as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def add_plot(parser: argparse.ArgumentParser) -> None:
    def picture(text: str) -> Path:
        if Path(text).suffix.lower() not in (".svg", ".png", ".pdf"):
            raise argparse.ArgumentTypeError("the name must end in .svg, .png or .pdf")
        return Path(text)

    parser.add_argument("--plot", type=picture, metavar="FILE", help="a .svg, .png or .pdf file")
