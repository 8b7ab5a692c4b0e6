import json
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from checks.storage.encoding import decode, encode
from checks.storage.witness import Witness
from theory import InvalidInput, Knapsack, Piecewise, log, power

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=100)


@dataclass(frozen=True)
class Point:
    x: Fraction


class Side(Enum):
    LEFT = 1


def stored(value):
    return decode(
        json.loads(json.dumps(encode(value), allow_nan=False)), {"Point": Point, "Side": Side}
    )


atoms = st.one_of(
    st.none(), st.booleans(), st.integers(), st.fractions(), st.floats(), st.decimals(),
    st.text(), st.binary(), st.complex_numbers(),
)  # fmt: skip
values = st.recursive(
    atoms, lambda v: st.lists(v) | st.tuples(v, v) | st.dictionaries(st.integers(), v), max_leaves=6
)


@seeded
@given(values)
def test_plain_values_survive(value):
    assert repr(stored(value)) == repr(value)


@seeded
@given(
    arrays.arrays(
        st.sampled_from(["?", "i1", "u8", "f4", "f8", "U3"]),
        arrays.array_shapes(min_dims=0, min_side=0),
    )
)
def test_arrays_survive(array):
    np.testing.assert_array_equal(stored(array), array, strict=True)


@pytest.mark.parametrize(
    "value",
    [
        [-(7**9000), Fraction(1, 7**9000)],
        {1, 2},
        frozenset({(1, "a")}),
        Decimal("0.10"),
        np.float32(0.1),
        Point(Fraction(1, 3)),
        Side.LEFT,
        log(3) / log(2) - power(2, Fraction(1, 3)),
        Piecewise([0, Fraction(1, 2), 1], [1, 0]),
    ],
    ids=lambda value: type(value).__name__,
)
def test_other_values_survive(value):
    assert stored(value) == value
    assert type(stored(value)) is type(value)


def test_a_knapsack_survives():
    knapsack = stored(Knapsack([1, power(2, Fraction(1, 2))], [1, 2], 2))
    assert knapsack.values[1] ** 2 == 2
    assert (list(knapsack.sizes), knapsack.capacity) == ([1, 2], 2)


@pytest.mark.parametrize(
    "data",
    [
        {"object": ["pathlib:Path", {}]},
        {"object": ["checks.storage:write_atomically", {}]},
        {"object": ["checks.storage:Path", {}]},
        {"real": ["enclosed", 1]},
        {"named": "checks.storage:write_atomically"},
        {"named": "os:remove"},
        {"pickle": ""},
        0.5,
    ],
)
def test_nothing_outside_the_registry_is_built(data):
    with pytest.raises(InvalidInput):
        decode(data, {})


def test_a_file_round_trips_and_leaves_no_draft(tmp_path):
    witness = Witness("a", {"x": encode(Fraction(1, 3))}, (5, 8), (3, True, 0.5, b"x"))
    witness.save(tmp_path / "a.json")
    assert Witness.load(tmp_path / "a.json") == witness
    assert [path.name for path in tmp_path.iterdir()] == ["a.json"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{\n,", r"a\.json:2: not JSON"),
        ("[]", "not a witness"),
        ('{"format": "dispersion-witness", "version": 2}', "version 2"),
        ('{"format": "dispersion-witness", "version": 1}', "lacks"),
    ],
)
def test_a_bad_file_names_its_fault(tmp_path, text, cause):
    (tmp_path / "a.json").write_text(text)
    with pytest.raises(InvalidInput, match=cause):
        Witness.load(tmp_path / "a.json")
