"""List the claims, with the verdict that each expects.

examples:
  dispersion claims
  dispersion claims lemma1 --json
"""

import argparse
import json

from checks.cli.options import add_claims_file, add_json, add_selection


def configure(parser: argparse.ArgumentParser) -> None:
    add_selection(parser)
    add_claims_file(parser)
    add_json(parser)


def run(args: argparse.Namespace) -> int:
    from checks.catalogue import load_claims, select
    from checks.report.data import declared, method

    claims = select(load_claims(args.claims, args.learner), args.ids)
    if args.json:
        print(json.dumps({"claims": [declared(claim) for claim in claims]}, indent=2))
        return 0
    width = max((len(claim.id) for claim in claims), default=0)
    for claim in claims:
        print(f"{claim.id:{width}}  {claim.expect:9}  {method(claim):11}  {claim.summary}")
    return 0
