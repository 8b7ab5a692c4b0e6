"""Generated instances come back from every layout, and arbitrary bytes never crash a reader."""

import csv
import io
import json
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from checks.readers import read_knapsacks, read_objects
from theory.errors import InvalidInput
from theory.families.knapsack.exact import Knapsack

quick = settings(
    max_examples=30, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)
whole = st.integers(0, 20) | st.integers(0, 2**80)
numbers = (
    whole
    | st.builds(lambda digits, shift: Decimal(f"{digits}e{shift}"), whole, st.integers(-30, 5))
    | st.builds(Fraction, whole, st.integers(1, 2**1000))
)
instances = st.tuples(st.lists(st.tuples(numbers, numbers), min_size=1, max_size=5), numbers)


def as_object(instance):
    def spell(number):
        return f'"{number}"' if isinstance(number, Fraction) else str(number)

    items, capacity = instance
    values, sizes = (", ".join(map(spell, column)) for column in zip(*items, strict=True))
    return f'{{"capacity": {spell(capacity)},\t"values": [{values}], "sizes": [{sizes}]}}'


def as_lines(items, form):
    return "".join(form.format(i=i, v=v, s=s) + "\n" for i, (v, s) in enumerate(items))


def as_block(instance):
    items, capacity = instance
    rows = as_lines(items, "{i},{v},{s},0")
    return f"name_1\nn {len(items)}\nc {capacity}\nz 1\ntime 0.00\n{rows}-----\n\n"


def as_table(rounds, delimiter=",", order=range(5), mark="."):
    rows = [["Round", "Note", "Profit", "Weight (kg)", "Capacity"]]
    for index, (items, capacity) in enumerate(rounds):
        for place, item in enumerate(items):
            cells = (*item, "" if place else capacity)
            rows.append([index, 'a, "b";\nc', *(str(cell).replace(".", mark) for cell in cells)])
    text = io.StringIO()
    writer = csv.writer(text, delimiter=delimiter, lineterminator="\n")
    writer.writerows([row[column] for column in order] for row in rows)
    return text.getvalue()


SINGLE = {
    "n C": lambda items, c: f"{len(items)} {c}\n" + as_lines(items, "{v} {s} "),
    "solution": lambda items, c: SINGLE["n C"](items, c) + "1 " * len(items),
    "kplib": lambda items, c: f"\n{len(items)}\n{c}\n\n" + as_lines(items, "{v}\t{s}"),
    "jooken": lambda items, c: f"{len(items)}\n" + as_lines(items, "{i} {v} {s}") + str(c),
}
SEQUENCES = {
    "json lines": lambda rounds: "\n".join(map(as_object, rounds)),
    "json list": lambda rounds: f"[{','.join(map(as_object, rounds))}]".replace("\t", "\n"),
    "blocks": lambda rounds: "".join(map(as_block, rounds)),
    "table": as_table,
}


def expected(rounds):
    return [Knapsack(*zip(*items, strict=True), capacity) for items, capacity in rounds]


@pytest.mark.parametrize("layout", [*SINGLE, *SEQUENCES])
@quick
@given(
    rounds=st.lists(instances, min_size=1, max_size=3),
    newline=st.sampled_from(["\n", "\r\n", "\r"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig"]),
)
def test_round_trip(tmp_path, layout, rounds, newline, encoding):
    rounds = rounds[:1] if layout in SINGLE else rounds
    text = SINGLE[layout](*rounds[0]) if layout in SINGLE else SEQUENCES[layout](rounds)
    (tmp_path / "data").write_text(text, encoding, newline=newline)
    assert read_knapsacks(tmp_path / "data", totals="keep") == expected(rounds)


@quick
@given(
    rounds=st.lists(instances, min_size=1, max_size=3),
    delimiter=st.sampled_from(",;\t|"),
    order=st.permutations(range(5)),
    decimal=st.sampled_from(["point", "comma"]),
)
def test_round_trip_of_any_table(tmp_path, rounds, delimiter, order, decimal):
    text = as_table(rounds, delimiter, order, "." if decimal == "point" else ",")
    (tmp_path / "data").write_text(f"2024 orders\n\n{text}{delimiter * 4}\n")
    assert read_knapsacks(tmp_path / "data", decimal=decimal, totals="keep") == expected(rounds)


def as_npz(save=np.savez, **arrays):
    stream = io.BytesIO()
    save(stream, **arrays)
    return stream.getvalue()


@pytest.mark.parametrize("dtype", [np.int64, np.uint8, np.float32, np.float64])
@pytest.mark.parametrize("capacity", [7, [1.5, 2, 3]])
def test_round_trip_of_arrays(tmp_path, dtype, capacity):
    values, sizes = (100 * np.random.default_rng(0).random((2, 3, 4))).astype(dtype)
    np.savez(tmp_path / "a.npz", values=values, sizes=sizes, capacity=capacity)
    batch = read_knapsacks(tmp_path / "a.npz")
    assert batch.values.dtype == dtype
    assert list(batch) == list(map(Knapsack, values, sizes, np.broadcast_to(capacity, 3).tolist()))
    assert len(read_knapsacks(tmp_path / "a.npz", tmp_path / "a.npz")) == 6


@pytest.mark.parametrize("capacity", ["5", "0.5", "0.3", "1/3", "1e400", str(2**53 + 1)])
def test_a_given_capacity_stays_exact_beside_arrays(tmp_path, capacity):
    np.savez(tmp_path / "a.npz", values=[1, 2], sizes=[3, 4])
    [instance] = read_knapsacks(tmp_path / "a.npz", capacity=capacity)
    assert instance == Knapsack([1, 2], [3, 4], Fraction(capacity))


ARRAYS = {"values": [[1, 2], [3, 4]], "sizes": [[1, 2], [3, 4]], "capacity": 5}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (as_npz(**ARRAYS | {"values": np.array([[Fraction(1)] * 2] * 2)}), "allow_pickle"),
        (as_npz(**ARRAYS | {"values": [["1", "2"]] * 2}), "not real numbers"),
        (as_npz(**ARRAYS | {"sizes": [[1, 2], [np.nan, 4]]}), "round 2, item 1"),
        (as_npz(**ARRAYS | {"sizes": [[1, 2]]}), "shape"),
        (as_npz(values=[1], sizes=[1]), "--capacity"),
        (as_npz(values=[1], capacity=1), "no array named 'sizes'"),
        (as_npz(**ARRAYS)[:-30], "not a complete"),
    ],
    ids=lambda case: case if isinstance(case, str) else "",
)
def test_bad_arrays(tmp_path, content, cause):
    (tmp_path / "a.npz").write_bytes(content)
    with pytest.raises(InvalidInput, match=rf"a\.npz: .*{cause}"):
        read_knapsacks(tmp_path / "a.npz")


EXAMPLE = ([(Decimal("1.5"), 2), (3, Fraction(1, 3))], 4)
SAMPLES = [
    *(("data", write(*EXAMPLE).encode()) for write in SINGLE.values()),
    *(("data", write([EXAMPLE] * 2).encode()) for write in SEQUENCES.values()),
    ("data.csv", b"value;size;capacity\n1,5;2;9\n1.000;3;\n1;1\nTotal;1;2\n"),
    ("data.csv", b"1,2\n3,4\n5,6\n9,12\n"),
    ("data.json", json.dumps({"values": [1], "sizes": [2], "other": [{"a": None}]}).encode()),
    ("data.npz", as_npz(**ARRAYS)),
    ("data.npz", as_npz(np.savez_compressed, **ARRAYS)),
]
TOKENS = [*'\n\t ,;|"[]{}-./0e', "nan", "1e999999999", "1e4000", "/0", "total", "²", "\x1c", "−"]
edits = st.tuples(
    st.integers(0, 1000),
    st.integers(0, 3) | st.integers(0, 1000),
    st.sampled_from([token.encode() for token in TOKENS]) | st.binary(max_size=20),
)
options = st.fixed_dictionaries(
    {},
    optional={
        "capacity": st.just(3),
        "columns": st.sampled_from(["size,value", "_,value,size,round", "value=Note"]),
        "decimal": st.sampled_from(["point", "comma"]),
        "totals": st.sampled_from(["skip", "keep"]),
    },
)


@settings(quick, max_examples=1000)
@given(sample=st.sampled_from(SAMPLES), changes=st.lists(edits, max_size=3), options=options)
def test_any_bytes_give_instances_or_one_message(tmp_path, sample, changes, options):
    path, content = tmp_path / sample[0], sample[1]
    for start, length, insert in changes:
        start %= len(content) + 1
        content = content[:start] + insert + content[start + length :]
    path.write_bytes(content)
    with suppress(InvalidInput):
        read_objects(path)
    try:
        found = read_knapsacks(path, **options)
    except InvalidInput as error:
        message = str(error)
        assert message.startswith(f"{path}: " if path.suffix == ".npz" else f"{path}, line ")
        assert message.count(str(path)) == 1 and message.isprintable()
    else:
        assert found and all(min(*k.values, *k.sizes, k.capacity, 0, 0) == 0 for k in found)
