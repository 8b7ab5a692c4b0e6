"""Every planted fault still fits the code, so that the catalogue cannot rot."""

import ast

import pytest

from checks.catalogue import load_claims
from checks.faults.catalogue import load_faults

FAULTS = {name: fault for name, fault in load_faults().items() if not fault.generated}


@pytest.mark.parametrize("fault", FAULTS.values(), ids=FAULTS)
def test_a_fault_fits_one_place_and_changes_the_code(fault):
    sound = fault.path.read_text(encoding="utf-8")
    assert ast.dump(ast.parse(fault.source())) != ast.dump(ast.parse(sound))
    assert fault.module.startswith("theory.")
    assert fault.suspects
    assert set(fault.suspects) <= load_claims().keys()
