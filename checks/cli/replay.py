"""Evaluate a stored witness again, and exit 0 if it still refutes its claim.

examples:
  dispersion replay reports/witnesses/theorem1.upper.printed.json
  dispersion replay reports/my/witnesses/mine.lemma.json --claims my.py
"""

import argparse
import contextlib
import json
import sys
from pathlib import Path

from checks.cli.options import add_claims_file, add_json
from theory.errors import InvalidInput


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "witness", type=Path, metavar="WITNESS", help="a file that verify or hunt wrote"
    )
    add_claims_file(parser)
    add_json(parser)


def run(args: argparse.Namespace) -> int:
    from dataclasses import asdict

    from checks.catalogue import load_claims
    from checks.deciding.evaluation import significance
    from checks.deciding.replaying import OUT_OF_RANGE, objection, replay
    from checks.loading.usercode import describe_error
    from checks.storage.witness import Witness

    witness = Witness.load(args.witness)
    claim = load_claims(args.claims, args.learner).get(witness.claim)
    if claim is None:
        where = f"in {args.claims}" if args.claims else "built in; name its file with --claims"
        raise InvalidInput(f"{args.witness}: the claim {witness.claim!r} is not {where}")
    try:
        witness.case(claim)
    except InvalidInput as error:
        raise InvalidInput(f"{args.witness}: {error}") from None

    refutes, evidence, detail = False, None, ""
    try:
        with contextlib.redirect_stdout(sys.stderr):
            refutes, evidence = replay(claim, witness, significance())
            if refutes and (detail := objection(claim, witness) or "") == OUT_OF_RANGE:
                refutes = False
    except (Exception, SystemExit) as error:
        detail = describe_error(error, claim.file, shown=claim.file.name)

    if args.json:
        shown = evidence and asdict(evidence)
        print(json.dumps({"id": claim.id, "refutes": refutes, "detail": detail, "evidence": shown}))
    else:
        print(f"{claim.id}: {'refuted' if refutes else 'not refuted'} by this witness")
        for line in filter(None, [claim.summary, *(evidence.lines() if evidence else []), detail]):
            print(f"    {line}")
    return 0 if refutes else 1
