"""Runs the `rows` of each module in `suites/`, and prints a Markdown table for each."""

import argparse
import importlib
import pkgutil

from benchmarks import suites


def main() -> int:
    names = [module.name for module in pkgutil.iter_modules(suites.__path__)]
    parser = argparse.ArgumentParser(prog="python -m benchmarks")
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"of {', '.join(names)}")
    chosen = parser.parse_args().names or names
    if unknown := set(chosen) - set(names):
        parser.error(f"there is no benchmark named {unknown.pop()}")
    missed = 0
    for name in chosen:
        print(f"\n## {name}\n\n| Work | Baseline | Ours | Ratio | Target | Note |\n{'|---' * 6}|")
        for row in importlib.import_module(f"{suites.__name__}.{name}").rows():
            figures = (f"{float(f'{x:.3g}'):,g} {row.unit}" for x in (row.baseline, row.ours))
            target = f"{row.target:.3g}×" + " (missed)" * (not row.met) if row.target else ""
            cells = row.work, *figures, f"{float(f'{row.ratio:.3g}'):,g}×", target, row.note
            print(f"| {' | '.join(cells)} |", flush=True)
            missed += not row.met
    return 1 if missed else 0


if __name__ == "__main__":
    raise SystemExit(main())
