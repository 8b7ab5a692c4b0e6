"""Files that fit one reading are read so, and files that fit two name the option that chooses."""

import json
import subprocess
import sys
from fractions import Fraction

import numpy as np
import openpyxl
import pytest

from checks.readers import read_instances, read_objects
from theory import InvalidInput, Knapsack
from theory.families import Graph

PACK = Knapsack([8, 5, 4], [6, 3, 4], 30)
PATH = Graph([1] * 3, [(0, 1), (1, 2)])
CYCLE = Graph([1] * 4, [(0, 1), (1, 2), (2, 3), (0, 3)])
ITEMS = [{"name": "x", "Weight": int(s), "profit": int(v)} for v, s in PACK.items]
LISTS = {"profits": [8, 5, 4], "weights": [6, 3, 4]}
GRAPH = {"family": "independent-set"}
SWAPPED = {"columns": "size,value"}


@pytest.fixture
def read(tmp_path):
    def run(content, name="data", **options):
        (tmp_path / name).write_text(content if isinstance(content, str) else json.dumps(content))
        return list(read_instances(tmp_path / name, **options)[1])

    return run


@pytest.mark.parametrize(
    ("content", "options"),
    [
        ("30 3\n8 6\n5 3\n4 4\n", {}),
        ("# C, then n\n30\n3\n8 6\n5 3\n4 4\n", {}),
        ("3\n8 6\n5 3\n4 4\n30\n", {}),
        ("3\n8 6\n5 3\n4 4\n", {"capacity": 30}),
        ("3 30\n6 8\n3 5\n4 4\n", SWAPPED),
        ("30,3\n6,8\n3,5\n4,4\n", SWAPPED),
        ("3\n30\n6 8\n3 5\n4 4\n", SWAPPED),
        ("3 30\n6 8\n3 5\n4 4\n", SWAPPED | {"capacity": 30}),
        ("3 99\n6 8\n3 5\n4 4\n", SWAPPED | {"capacity": 30, "first_line": "count"}),
        ("3 30\na 6 8\nb 3 5\nc 4 4\n", {"columns": "_,size,value"}),
        ("Value and size from May to June\nvalue;size\n8;6\n5;3\n4;4\n", {"capacity": 30}),
        (LISTS | {"maxWeight": 30}, {}),
        (LISTS | {"values": [8, 5, 4], "profits": [], "capacity": 30}, {}),
        ({"Cash": [8, 5, 4], "w": [6, 3, 4]}, {"columns": "value=Cash", "capacity": 30}),
        ({"capacity": 30, "items": ITEMS}, {}),
        ({"capacity": 30, "value": 17, "weight": 13, "items": dict(enumerate(ITEMS))}, {}),
        ({"capacity": 30, "items": [[6, 8], [3, 5], [4, 4]]}, SWAPPED),
        (ITEMS, {"capacity": 30}),
        ([item | {"round": 1, "capacity": 30} for item in ITEMS], {}),
        ({"knapsack": {"capacity": 30, "items": ITEMS}, "about": {"year": 2020}}, {}),
        ({"capacity": 30, "data": {"instances": [LISTS]}}, {}),
    ],
)
def test_spellings_of_one_knapsack(read, content, options):
    assert read(content, **options) == [PACK]


@pytest.mark.parametrize(
    ("text", "name", "options"),
    [
        ("p edge 3 4\ne 1 2\ne 2 3\n", "data", {}),
        ("p edge 3 2\nd 2 L2\nv 1 5\nv 2 7\nv 3 .1\nx LEAST 0.1\ne 1 2\ne 2 3 9\n", "data", {}),
        ("c PACE\np td 3 2\n1 2\n2  3\n", "data", {}),
        ("3 2\n2\n1 3\n2\n", "data", {}),
        ("3 2\n0 1\n1 2\n", "data", GRAPH),
        ("3 2\n1 2\n2 1\n2 3\n3 2\n", "data", GRAPH),
        ("10 20 0.5\n20 30 1.5\n", "data", GRAPH),
        ("a b {}\nb c {'weight': 2}\n", "data.edgelist", {}),
        ("# Nodes: 3 Edges: 2\n0\t1\n1\t2\n", "data", {}),
        ("weight,Source,Target\n5,a,b\n7,b,c\n", "data.csv", {}),
    ],
)
def test_spellings_of_one_graph(read, text, name, options):
    assert read(text, name, **options) == [PATH]


def test_an_option_chooses_between_two_readings(read):
    text = "4 4\n1 2\n2 3\n3 4\n4 1\n"
    assert read(text, **GRAPH) == [CYCLE]
    assert read(text, family="knapsack") == [Knapsack([1, 2, 3, 4], [2, 3, 4, 1], 4)]
    assert len(read(text, first_line="data", capacity=9, **SWAPPED)[0]) == 5


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        ("4 4\n1 2\n2 3\n3 4\n4 1\n", {}, "--family knapsack or --family independent-set"),
        ("5 4\n1 2\n2 3\n3 4\n4 5\n", {}, "--family"),
        ("1 2\n2 3\n3 1\n", {}, "--family"),
        ("1 2\n2 3\n3 4\n4 1\n", {}, "--family independent-set"),
        ("3 99\n6 8\n3 5\n4 4\n", SWAPPED | {"capacity": 30}, "--first-line"),
        ("5 9\n1 2\n2 3\n", GRAPH, "truncated"),
        ({"a": LISTS, "b": LISTS}, {}, "both 'a' and 'b'"),
        (LISTS | {"benefits": []}, {}, "could be the value"),
        ({"items": [[6, 8]], "capacity": 3}, {}, "--columns value,size"),
        ("3\n100\n42\n69\n67\n", {}, "not a format"),
        ("6 10 3800\n100 600 1200 2400 500 2000\n8 12 13\n64 22 41 8\n", {}, "not a format"),
        ("NAME : a\nTYPE : TSP\nNODE_COORD_SECTION\n1 5 6\nEOF\n", {}, "not a format"),
        ("capacity: 9\nitems:\n  - value: 1\n    size: 2\n", {}, "not a format"),
        ("%%MatrixMarket matrix coordinate\n3 3 2\n1 2\n2 3\n", GRAPH, "not a format"),
        ("p cnf 2 1\n1 -2 0\n", {}, "not a format"),
        ("PAR1\0\0", {}, "not a format"),
    ],
)
def test_two_readings_or_none_are_refused(read, content, options, cause):
    with pytest.raises(InvalidInput, match=rf"data, line \d+: .*{cause}"):
        read(content, **options)


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("round,item,value,size\n1,a,5,2\n1,b,6,3\n1,,11,5\n2,a,7,4\n2,,7,4\n2,c,1,9\n", 4),
        ("round,item,value,size\n1,,11,5\n1,a,5,2\n1,b,6,3\n2,,8,13\n2,a,7,4\n2,c,1,9\n", 2),
        ("round,value,size\n1,5,2\n1,6,3\n,11,5\n2,7,4\n2,1,9\n,8,13\n,19,18\n", 4),
        ("round,value,size\n1,5,2\n1,6,3\n1,11,5\n2,7,4\n2,1,9\n2,8,13\n", 4),
        ("value,size\n5,2\n6,3\n11,5\n7,4\n1,9\n8,13\n19,18\n", 4),
        ("item,value,size\na,5,2\nb,6,3\n,11.01,5\nc,7,4\nd,1,9\n", 4),
    ],
)
def test_a_subtotal_is_never_packed(read, text, line):
    with pytest.raises(InvalidInput, match=f"line {line}: .*--totals"):
        read(text, capacity=9)
    found = read(text, capacity=9, totals="skip")
    assert [tuple(item) for each in found for item in each.items] == [
        (5, 2),
        (6, 3),
        (7, 4),
        (1, 9),
    ]


def test_sums_by_chance_are_items(read):
    rounds = np.random.default_rng(0).integers(1, 4, (2000, 3, 2))
    assert (rounds[:, :2].sum(axis=1) == rounds[:, 2]).all(axis=1).any()
    rows = (f"{t},{v},{s},{'x' * int(v > 1)}\n" for t, items in enumerate(rounds) for v, s in items)
    assert sum(map(len, read("round,value,size,note\n" + "".join(rows), capacity=4))) == 6000


def test_a_workbook_is_read_as_its_table(tmp_path):
    book, path = openpyxl.Workbook(), tmp_path / "orders.xlsx"
    book.active.append(["Notes", "none"])
    sheet = book.create_sheet("May")
    for row in ["Orders"], [], ["Round", "Profit", "Weight"], [1, 1.234, 0.1], [None, "2,5", 0.2]:
        sheet.append(row)
    sheet.merge_cells("A4:A5")
    book.save(path)
    expected = [Knapsack(map(Fraction, ["1.234", "2.5"]), map(Fraction, ["0.1", "0.2"]), 1)]
    assert read_instances(path, capacity=1)[1] == expected
    book.copy_worksheet(sheet).append([2, -1.5, 1])
    book.save(path)
    assert read_instances(path, capacity=1, sheet="May")[1] == expected
    for name, cause in (None, "--sheet"), ("May Copy", "line 6: the value"), ("x", "sheets are"):
        with pytest.raises(InvalidInput, match=cause):
            read_instances(path, capacity=1, sheet=name)
    path.write_bytes(path.read_bytes()[:-40])
    with pytest.raises(InvalidInput, match="not a complete workbook"):
        read_instances(path)


def test_own_arrays_are_split_into_rounds(tmp_path):
    np.savez(tmp_path / "a.npz", jobs=[[1, 2, 3], [4, 5, 6]], due=[7, 8], speeds=[1, 1, 2], m=3)
    found = [{k: np.array(x).tolist() for k, x in f.items()} for _, f in read_objects(tmp_path)]
    assert found[1:] == [{"jobs": [4, 5, 6], "due": 8, "speeds": [1, 1, 2], "m": 3}]


@pytest.mark.parametrize(
    ("text", "relying"),
    [
        ("round;value;size;capacity\n1;{};1;4\n2;5.000;8;8\n", ["2.5", "2,5"]),
        ("round,value,size,capacity\n1,1,1,{}\n2,5,8,\n", ["4", "8"]),
        ('{{"{}": [1], "edges": [], "weights": []}}\n{{"bids": [2]}}', ["values", "x"]),
    ],
)
def test_separately_a_round_cannot_rely_on_another(read, text, relying):
    for first in relying:
        with pytest.raises(InvalidInput):
            read(text.format(first), separately=True)


def test_separately_a_round_is_read_the_same_beside_any_other(read):
    for first in "1;2.5;1\n", "1;2,5;1\n", "1;1;1\n1;2;2\n1;3;3\n", '1;1;1;"value\tsize"\n':
        text = f"round;value;size;note\n{first}2;1,5;1\n2;2;2\n2;4;4\n2;7,5;7\n"
        assert read(text, capacity=9, separately=True)[1] == Knapsack(
            [1.5, 2, 4, 7.5], [1, 2, 4, 7], 9
        )


LOUD = """
import atexit, os, subprocess
atexit.register(print, "SECRET")
def f(instance, rho):
    subprocess.run(["echo", "SECRET"])
    os.write(2, b"SECRET")
    return 1
def g(instance, rho):
    os._exit(7)
"""


@pytest.mark.parametrize(("name", "code"), [("f", 0), ("g", 2)])
def test_nothing_but_rho_leaves_the_private_command(tmp_path, name, code):
    (tmp_path / "loud.py").write_text(LOUD)
    (tmp_path / "a.json").write_text(json.dumps(LISTS))
    command = [sys.executable, "-c", "from checks.cli import main; exit(main())", "private"]
    words = ["a.json", "--scale", "1", "--algorithm", f"loud.py:{name}"]
    done = subprocess.run(command + words, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == code and "SECRET" not in done.stdout + done.stderr
    assert code or 0 <= float(done.stdout) <= 1
