"""Plant faults in the theory, and see that the claims catch them.

examples:
  dispersion faults                  every fault, into reports/faults.json
  dispersion faults weights --json   the faults whose name starts with weights
  dispersion faults formula          each term of each bound dropped, each constant tightened
  dispersion faults --list           what each fault does

No file of the installation is changed, and no stored witness is used.
"""

import argparse
import sys
from pathlib import Path

from checks.cli.options import add_json, positive
from checks.language.profiles import Profile

_PATIENCE = 180  # seconds for one case, which may have to wait for the compiler


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("names", nargs="*", metavar="NAME", help="a fault's name, or its start")
    parser.add_argument("--list", action="store_true", help="describe the faults, and run nothing")
    parser.add_argument("--profile", choices=list(Profile), default=Profile.CI, help="default: ci")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="default: 0")
    parser.add_argument(
        "--out", type=Path, metavar="DIR", help="default: reports/, or reports/selection/ with NAME"
    )
    parser.add_argument(
        "--jobs", type=positive(int), metavar="N", help="processes (default: one for each core)"
    )
    add_json(parser)


def run(args: argparse.Namespace) -> int:
    from checks.faults.catalogue import select_faults

    faults = select_faults(args.names)
    if args.list:
        print("\n".join(f"{fault.name}: {fault.description}" for fault in faults))
        return 0

    from checks.faults import table
    from checks.faults.measure import Finding, measure
    from checks.storage.files import write_atomically
    from checks.storage.ownership import refuse_foreign
    from checks.workers.pool import ProcessPool
    from theory.fast.cores import available_cores

    out = args.out or Path("reports", "selection" if args.names else "")
    out.mkdir(parents=True, exist_ok=True)  # fail before the work, not after
    refuse_foreign([out / "faults.json"])
    done: list[Finding] = []

    def progress(finding: Finding) -> None:
        done.append(finding)
        line = f"[{len(done)}/{len(faults)}] {finding.fault.name}: {table.fate(finding)}"
        print(line, file=sys.stderr)

    def baseline(id: str) -> None:
        print(f"[sound code] {id}", file=sys.stderr)

    pool = ProcessPool(args.jobs or available_cores(), _PATIENCE)
    measurement = measure(faults, pool, Profile(args.profile), args.seed, progress, baseline)
    document = table.as_json(measurement)
    write_atomically(out / "faults.json", document)
    print(document.rstrip() if args.json else table.summary(measurement))
    return 0 if all(each.caught or each.fault.generated for each in measurement.findings) else 1
