"""The errata are fair: each is graded, and each refutation has a second opinion of its own."""

import sys
from pathlib import Path

import pytest
from hypothesis import find
from hypothesis import strategies as st

from checks import Profile, Trial
from checks.catalogue import load_claims
from checks.claims.lecture.dispersion import least_regret
from checks.report.lecture import ARGUMENT, CONSTRUCTED, GRADE_OF, GRADES
from theory.lecture import adversary
from theory.lecture.thresholds import van_der_corput

ROOT = Path(__file__).parents[3]
FALSE = [id for id, claim in load_claims().items() if claim.expect == "refuted"]


def test_every_erratum_has_one_grade():
    errata = {id for id, claim in load_claims().items() if claim.finding == "erratum"}
    assert GRADE_OF.keys() == errata
    assert [len(grade.errata) for grade in GRADES] == [3, 8, 1]


def test_the_report_names_claims_that_exist():
    assert CONSTRUCTED.keys() <= set(FALSE)
    assert set(ARGUMENT).union(*ARGUMENT.values()) <= load_claims().keys()


def called(function, case):
    """The project's functions that run on a case."""
    seen = set()
    sys.setprofile(lambda frame, event, _: event == "call" and seen.add(frame.f_code))
    try:
        function(**case)
    finally:
        sys.setprofile(None)
    ours = (str(ROOT / "theory"), str(ROOT / "checks"))
    return {(c.co_filename, c.co_qualname) for c in seen if c.co_filename.startswith(ours)}


@pytest.mark.parametrize("id", FALSE)
def test_a_recheck_shares_no_function_with_its_claim(id):
    claim = load_claims()[id]
    case = find(st.fixed_dictionaries(dict(claim.strategies(Profile.QUICK))), lambda _: True)
    case |= {"trial": Trial(0)} if claim.statistical else {}
    first, second = (called(each, case) for each in (claim.check, claim.recheck))
    assert first and second and not first & second


def test_the_witness_against_beta_zero_spares_a_dispersed_sequence():
    def dispersed(coins):
        return van_der_corput(len(coins) + 1)[1:]

    for past in ([True], [False], [True, False, True]):
        assert least_regret(past, dispersed) < least_regret(past, adversary.thresholds) == 1.5
