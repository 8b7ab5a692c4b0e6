"""Bracket the best constant of an inequality: the least c with left ≤ c·right.

examples:
  dispersion sharpen mine.hoeffding --claims my.py
  dispersion sharpen mine --claims my.py --seconds 30 --json

The lower end is the ratio of a case, and the upper end is proved.
"""

from __future__ import annotations

import argparse
import json
import math
from dataclasses import asdict, replace
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from checks.cli.options import add_claims_file, add_json, add_selection, positive
from checks.language.profiles import Profile
from theory.errors import InvalidInput

if TYPE_CHECKING:
    from checks.deciding.sharpening import Bracket
    from checks.deciding.verification import Job
    from checks.workers.pool import Heartbeat


def configure(parser: argparse.ArgumentParser) -> None:
    add_selection(parser)
    add_claims_file(parser)
    parser.add_argument(
        "--seconds", type=positive(float), default=10, metavar="N", help="a claim (default: 10)"
    )
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="default: 0")
    add_json(parser)


def run(args: argparse.Namespace) -> int:
    from checks.catalogue import load_claims, refuse_unfit, select
    from checks.deciding.results import Settings
    from checks.deciding.sharpening import Bracket
    from checks.deciding.verification import Job, warm_hypothesis
    from checks.display.printing import printable
    from checks.workers.pool import Lost, ProcessPool
    from theory.fast.cores import available_cores

    if math.isinf(args.seconds):
        raise InvalidInput("--seconds must be finite")
    if not (args.ids or args.claims):
        raise InvalidInput("name the claims to sharpen, or give --claims")
    claims = select(load_claims(args.claims, args.learner), args.ids)
    refuse_unfit(claims)
    settings = Settings(
        Profile.CI, args.seed, args.claims, learner=args.learner, seconds=args.seconds
    )
    found = {each.id: Bracket() for each in claims}
    failed = False
    pool = ProcessPool(available_cores(), 30 + args.seconds)
    with warm_hypothesis(constants=False):
        jobs = [Job(id, settings, None, 0) for id in found]
        for job, answer in pool.map(_work, jobs, lambda job, news: found.update({job.claim: news})):
            if isinstance(answer, InvalidInput) and len(claims) == 1:
                raise answer
            if isinstance(answer, Lost | InvalidInput):
                reason = answer.reason if isinstance(answer, Lost) else str(answer)
                answer, failed = replace(found[job.claim], gap=reason), True
            found[job.claim] = answer
    if args.json:
        print(json.dumps({"claims": [_entry(*each) for each in found.items()]}, indent=2))
    else:
        print(printable("\n\n".join(_text(*each) for each in found.items())))
    return int(failed)


def _work(job: Job, beat: Heartbeat) -> Any:
    from checks.deciding.runner import faulted
    from checks.deciding.sharpening import sharpen
    from checks.workers.pool import Lost

    claim, settings = job.load(), job.settings
    try:
        return sharpen(claim, settings.profile, settings.seed, settings.seconds or 0, beat)
    except InvalidInput as error:
        return InvalidInput(f"{claim.location}: {error}")
    except (Exception, SystemExit) as error:
        return Lost(faulted(claim, error).detail)


def _outwards(x: Fraction | None, direction: int) -> float | None:
    """A float on the safe side."""
    if x is None or abs(x) > 1e300:
        return None
    is_safe = (Fraction(near := float(x)) - x) * direction >= 0
    return near if is_safe else math.nextafter(near, direction * math.inf)


def _entry(id: str, bracket: Bracket) -> dict[str, Any]:
    low, high = bracket.at_least, bracket.at_most
    return {
        "id": id,
        "at_least": _outwards(low, -1),
        "at_most": _outwards(high, 1),
        "exactly": [None if each is None else str(each) for each in (low, high)],
        "case": bracket.case and asdict(bracket.case),
        "gap": bracket.gap,
    }


def _text(id: str, bracket: Bracket) -> str:
    def shown(x: Fraction, direction: int) -> str:
        return str(x) if x.denominator <= 1000 else repr(_outwards(x, direction))

    low, high = bracket.at_least, bracket.at_most
    lines = [f"{id}: the least c with left ≤ c·right"]
    if low is not None and bracket.case:
        lines.append(f"  is at least {shown(low, -1)}, the ratio at")
        lines += [f"    {name} = {text}" for name, text in bracket.case.inputs.items()]
    elif not bracket.gap:
        lines.append("  is not known: no case had an inequality with a positive right side")
    if high is not None:
        lines.append(f"  is at most {shown(high, 1)}, which is proved")
    elif bracket.gap:
        lines.append(f"  has no proved bound: {bracket.gap}")
    return "\n".join(lines)
