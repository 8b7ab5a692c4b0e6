"""The reader of large files gives what the others give, or leaves the file to them."""

from decimal import Decimal

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from checks.readers import bulk, read_knapsacks
from checks.readers.options import Options
from theory import InvalidInput, play

quick = settings(derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
numbers = st.one_of(
    st.integers(0, 30).map(str),
    st.integers(0, 3000).map(lambda n: f"{n / 100:.2f}"),
    st.floats(1e-9, 1e9).map(repr),
    st.floats(1e-9, 1e9).map("{:.18e}".format),
)
rounds = st.lists(
    st.tuples(st.lists(st.tuples(numbers, numbers), min_size=1, max_size=4), numbers),
    min_size=2,
    max_size=12,
)


def as_table(rounds, once=False):
    return "Orders\nround,name,value,size,capacity\n" + "".join(
        f"r{t},x,{v},{s},{'' if once and i else capacity}\n"
        for t, (items, capacity) in enumerate(rounds)
        for i, (v, s) in enumerate(items)
    )


def as_lines(rounds):
    return "".join(
        f'{{"id": {t}, "capacity": {capacity}, "values": [{", ".join(v for v, _ in items)}], '
        f'"weights": [{",".join(s for _, s in items)}]}}\n'
        for t, (items, capacity) in enumerate(rounds)
    )


def interleaved(rounds):
    title, header, *rows = as_table(rounds).splitlines(keepends=True)
    return "".join([title, header, *rows[::2], *rows[1::2]])


WRITERS = {
    "table": as_table,
    "capacity once": lambda rounds: as_table(rounds, once=True),
    "windows": lambda rounds: "\ufeff" + as_table(rounds).replace("\n", "\r\n") + ",,,,\r\n",
    "commas": lambda rounds: as_table(rounds).replace(",", ";").replace(".", ","),
    "interleaved": interleaved,
    "lines": as_lines,
}


@pytest.fixture(autouse=True)
def small_blocks(monkeypatch):
    monkeypatch.setattr(bulk, "_BLOCK_BYTES", 300)
    monkeypatch.setattr(bulk, "HEAD_CHARACTERS", 80)


@pytest.mark.parametrize("layout", WRITERS)
@settings(quick, max_examples=15)
@given(rounds=rounds, capacity=st.sampled_from([None, Decimal("0.3")]))
def test_regular_files_are_read_exactly(tmp_path, layout, rounds, capacity):
    (path := tmp_path / "data").write_text(WRITERS[layout](rounds), newline="")
    options = {"capacity": capacity, "totals": "keep"}
    options["decimal"] = "comma" if layout == "commas" else None
    batch = bulk.read_bulk(path, None, Options(**options))
    assert list(batch) == read_knapsacks(path, **options)
    assert list(batch[1:]) == list(batch)[1:]


TOKENS = [*'\n ,;"[]-+.0e', "", "0x1", "nan", "1/3", "total", "9" * 20, "e999", ',"values":']


@settings(quick, max_examples=400)
@given(
    layout=st.sampled_from(list(WRITERS)),
    edit=st.tuples(st.integers(0, 900), st.integers(0, 3), st.sampled_from(TOKENS)),
)
def test_a_damaged_file_is_read_alike_or_left(tmp_path, layout, edit):
    text = WRITERS[layout]([([("5.5", "2"), ("1e-05", "10"), ("3", "0.25")], "9")] * 9)
    (start, length, token), path = edit, tmp_path / "data"
    start %= len(text)
    path.write_text(text[:start] + token + text[start + length :], newline="")
    if (batch := bulk.read_bulk(path, None, Options())) is not None:
        try:
            assert list(batch) == read_knapsacks(path)
        except InvalidInput as error:  # Arrow allows text after a closing quote
            assert "expected after '\"'" in str(error)


@pytest.mark.parametrize("spell", ["{:.1f}".format, repr, lambda x: f"{x:.1f}{'0' * 16}1"])
def test_floats_find_the_exact_jumps_of_decimals(tmp_path, spell):
    tenths = np.random.default_rng(1).integers(1, 9, (60, 5, 2)).tolist()
    rounds = [([(spell(v * 0.1), spell(s * 0.1)) for v, s in items], "0.9") for items in tenths]
    rounds.append(([("1", "0.300000000000000001"), ("1.1", "0.3"), ("2", "0.6")], "0.9"))
    (path := tmp_path / "data").write_text(as_lines(rounds))
    batch = bulk.read_bulk(path, None, Options())
    found, exact = play(batch, 1, 1, compiled=True), play(batch, 1, 1, exact=True)
    assert found.best == exact.best and list(found.jumps.edges) == list(exact.jumps.edges)
    assert abs(found.expected_regret - float(exact.expected_regret)) <= found.error + 1e-12
