"""The `dispersion` command.

Each subcommand is a module with a light `configure(parser)` and a `run(args)` that imports what it
needs and returns the exit code. The first line of its docstring is its summary, and the rest its
examples.
"""

import argparse
import atexit
import gc
import importlib
import io
import os
import re
import sys
from collections.abc import Sequence
from typing import Any, NoReturn

from theory.errors import InvalidInput, Undecided

COMMANDS = (
    "verify", "hunt", "sharpen", "claims", "replay", "faults",
    "pieces", "regret", "compare", "private", "sweep",
)  # fmt: skip

_EPILOG = """\
examples:
  dispersion verify --profile quick    check every built-in claim
  dispersion verify --claims my.py     check your own claims
  dispersion regret orders.csv         the best ρ for your instances
  dispersion COMMAND --help            the options and examples of one command

exit codes: 0 every verdict is the expected one, 1 some verdict is not, 2 bad input"""


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # not every terminal has ρ
    sys.set_int_max_str_digits(0)  # the readers have their own limit
    # Imports and readers make many objects that last, so collecting early or at exit is wasted.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    given = sys.argv[1:] if argv is None else argv
    # Argparse takes -1/2 and -1e3 for options, unless they start with a space.
    words = (re.sub(r"^-[\d.]+[/eE][-+]?\d+$", r" \g<0>", word) for word in given)
    args = _parser().parse_args(list(words))
    try:
        code: int = args.run(args)
        sys.stdout.flush()
        return code
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except InvalidInput as error:
        return _fail(str(error), 2)
    except OSError as error:
        return _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error), 2)
    except Undecided as error:
        return _fail(f"undecided: {error}", 1)
    except KeyboardInterrupt:
        return _fail("interrupted", 130)


def _fail(message: str, code: int) -> int:
    print(f"dispersion: {message}", file=sys.stderr)
    return code


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        """One line, without the usage of every option before it."""
        self.exit(2, f"{self.prog}: {message} (see {self.prog} --help)\n")


class _Version(argparse.Action):
    """Like argparse's own, but looks the version up only when it is asked for."""

    def __call__(self, parser: argparse.ArgumentParser, *_: Any, **__: Any) -> None:
        from importlib.metadata import version

        print(f"dispersion {version('dispersion-checks')}")
        parser.exit()


def _parser() -> argparse.ArgumentParser:
    layout = argparse.RawDescriptionHelpFormatter
    parser = _Parser(
        prog="dispersion",
        description="Exact, property-based verification of the theory of online algorithm design.",
        epilog=_EPILOG,
        formatter_class=layout,
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name in COMMANDS:
        module = importlib.import_module(f"checks.cli.{name}")
        summary, _, examples = (module.__doc__ or "").partition("\n")
        command = commands.add_parser(
            name, help=summary, description=summary, epilog=examples, formatter_class=layout
        )
        command.set_defaults(run=module.run)
        module.configure(command)
    return parser
