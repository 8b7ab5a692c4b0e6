"""Files as people save them, files that must be refused, and the published collections."""

import argparse
import csv
import decimal
import gc
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest

from checks.cli.inputs import add_input_options, read_instances
from checks.readers import read_knapsacks, read_objects
from theory.errors import InvalidInput
from theory.families.knapsack.exact import Knapsack

PUBLISHED = Path(__file__).parents[4] / "shared" / "data"
ROUND = '{"capacity": 1, "values": [1], "sizes": [1]}\n'
HEADER = "value,size,capacity\n"
BLOCK = "name\nn 2\nc 5\nz 1\ntime 0.00\n1,1,1,0\n"


@pytest.fixture
def read(tmp_path):
    """Reads a text as the commands do."""

    def read_text(text, flags="", name="data"):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        parser = argparse.ArgumentParser()
        add_input_options(parser)
        return read_instances([tmp_path / name], parser.parse_args(flags.split()))

    return read_text


@pytest.mark.parametrize(
    ("text", "flags"),
    [
        ("Weights,Profits,Max. Capacity\n0.1,1200,9\n2,3,9.0", ""),
        ("Stock; May\n\nvalue;size;capacity\n1.200;0,1;9\n;;\n3;2\n", ""),
        ('value,size,capacity\n"1,200",0.1,9\n3,2,\n', ""),
        ("value\tsize\n1\u00a0200\t0,1\n3\t2\n", "--capacity 9"),
        ("value;size\n1,200;1/10\n3;2\n", "--capacity 9 --decimal point"),
        ("value  size\n1.2e3  .1\n3  +2\n", "--capacity 9"),
        ("item_value_usd,Value/Weight Ratio,Size [kg]\n1200,x,0.1\n3,x,2\n", "--capacity 9"),
        (b"name,value,size,capacity\ncaf\xe9,1200,0.1,9\ntea,3,2,9\n", ""),
        (HEADER + "1200,0.1,55\n3,2,\n", "--capacity 9"),
        ("a,0.1,1200\nb,2,3\n", "--capacity 9 --columns _,size,value"),
        ("A title\n0,1;1200\n2;3\n", "--capacity 9 --columns size,value"),
        ("1200\t0.1\n3\t2\n", "--capacity 9 --columns value,size"),
        ("Cash,value,Hours\n1200,7,0.1\n3,7,2\n", "--capacity 9 --columns value=Cash,size=Hours"),
        ("name,value,size\na,1200,0.1\nb,3,2\nTotal,1203,\n", "--capacity 9 --totals skip"),
        ('{\n"values": [1200, "3"],\n"sizes": [0.1, "4/2"],\n"id": null\n}', "--capacity 9"),
    ],
)
def test_spellings_of_one_instance(read, text, flags):
    assert read(text, flags) == [Knapsack([1200, 3], [Fraction(1, 10), 2], 9)]


def test_rounds_come_in_order_of_first_appearance(read):
    text = "day,value,size,capacity\ntue,1,2,\nmon,3,4,8\ntue,5,6,7\n"
    assert read(text, "--round-column Day") == [Knapsack([1, 5], [2, 6], 7), Knapsack([3], [4], 8)]


def test_a_capacity_stated_once_serves_every_round(read):
    found = read("round,value,size,capacity\n1,1,2,9\n2,3,4,\n")
    assert [instance.capacity for instance in found] == [9, 9]


def test_the_user_decides_on_a_row_that_sums_the_others(read):
    text = HEADER + "1,0.1,5\n2,0.2,\n4,0.4,\n7,0.7,\n"
    assert read(text, "--totals skip")[0].values == (1, 2, 4)
    assert read(text, "--totals keep")[0].values == (1, 2, 4, 7)
    assert read(HEADER + "1,1,5\n2,2,\n3,3,\n")[0].values == (1, 2, 3)


REFUSALS = [
    ("", 1, "empty"),
    (HEADER.encode("utf-16"), 1, "UTF-8"),
    (HEADER, 1, "no rows"),
    ("35,12\n85,27\n", 1, "--columns"),
    ("Total value, total size\n1,2\n", 1, "--columns"),
    ("value,size\n1,2\n", 2, "--capacity"),
    ("value,profit,size\n1,2,3\n", 1, "both 'value' and 'profit'"),
    (HEADER + "1,2,3\n\n4,NaN,3\n", 4, "size 'NaN' is not finite"),
    ('a,value,size\n"two\nlines",1,2\nb,-4,5\n', 4, "value '-4' is negative"),
    (HEADER + "1,2,3\n" * 600 + ",2,3\n", 602, "value is missing"),
    (HEADER + "1,2,3\n" * 600 + "1,234,2,3\n", 602, "4 cells"),
    (HEADER + "1_0,2,3\n", 2, "not a number"),
    (HEADER + "1,2,3\n4,5", 3, "truncated"),
    (HEADER + '1,2,3\n4,"5\n', 3, "truncated"),
    (HEADER + '1,2,3\n"1,234",2,3\n', 3, "--decimal"),
    ("value;size\n1;2\n1.234;2\n", 3, "--decimal"),
    ("value;size\n1,5;2\n2.5;2\n", 3, "decimal comma"),
    (HEADER + "1,2,3\n1,2,4\n", 3, "--round-column"),
    ("round," + HEADER + "1,1,2,3\n,1,2,3\n", 3, "round is missing"),
    ("round," + HEADER + "1,1,2,3\n2,1,2,3\n3,1,2,\n", 4, "no capacity"),
    ("name,value,size\na,1,2\nGrand Total:,1,2\n", 3, "--totals"),
    (HEADER + "1,2,3\n3,4,\n5,6,\n9,12,\n", 5, "--totals"),
    ("3 10\n1 2\n3 4\n", 3, "truncated.*item 3 of 3"),
    ("3 10\n1 2\n3\n5 6\n", 3, "item 2 of 3"),
    ("1 10\n1 2\n3 4\n", 3, "item count is 1"),
    ("1.5 10\n1 2\n", 1, "whole number"),
    ("1 -10\n1 2\n", 1, "negative"),
    ("1 10\n1/0 2\n", 2, "divides by zero"),
    ("2\n0 1 2\n1 3 4\n", 3, "truncated.*capacity"),
    (BLOCK + "-----\n", 7, "item 2 of 2"),
    (BLOCK + "2,1,1,0\n", 7, "truncated"),
    (BLOCK + "2,1,1,0\n3,1,1,0\n-----\n", 8, "item count is 2"),
    (ROUND + ROUND[:-9], 2, "truncated"),
    (ROUND[:-9] + "\n" + ROUND, 1, "not valid JSON"),
    (f"[\n{ROUND},{ROUND}", 3, "truncated"),
    (ROUND + "\n" + ROUND.replace("[1]", "[NaN]"), 3, "not finite"),
    (ROUND + ROUND.replace("[1]", "[-0.5]"), 2, "negative"),
    (ROUND.replace("[1]", "[true]"), 1, "'true' is not a number"),
    (ROUND.replace("[1]", "[1, 2]", 1), 1, "2 values but 1 sizes"),
    (ROUND.replace("sizes", "values"), 1, "more than once"),
    (ROUND + "[1, 2]\n", 2, "expected a JSON object"),
    ("1000001 10\n1 2\n", 1, "limit of 1,000,000 items"),
    (ROUND.replace("[1]", "[" + "1," * 10**6 + "1]"), 1, "limit of 1,000,000 items"),
    ("1 10\n" + "9" * 4001 + " 2\n", 2, "limit of 4,000 digits"),
    ("1 10\n1e4001 2\n", 2, "limits"),
    ("1 10\n1e-4001 2\n", 2, "limits"),
    (HEADER + "1e999999999,2,3\n", 2, "limits"),
    (ROUND.replace("[1]", "[0e999999999]"), 1, "limits"),
    (ROUND.replace("[1]", "[1e-" + "9" * 30 + "]"), 1, "limits"),
    (ROUND.replace("[1]", "[" * 100 + "]" * 100), 1, "nesting"),
    (ROUND.replace("[1]", "[" * 10**5), 1, "nesting"),
]


@pytest.mark.parametrize(("text", "line", "cause"), REFUSALS, ids=[case[2] for case in REFUSALS])
def test_refusals_name_the_file_the_line_and_the_cause(read, text, line, cause):
    with pytest.raises(InvalidInput, match=f"data, line {line}: .*{cause}"):
        read(text)


@pytest.mark.parametrize("flags", ["--capacity=-1", "--capacity nan", "--columns value,mass"])
def test_bad_options(read, flags):
    with pytest.raises(InvalidInput, match=r"capacity '|--columns takes"):
        read(HEADER + "1,2,3\n", flags)


def test_numbers_at_the_limits_are_exact_in_any_decimal_context(read):
    with decimal.localcontext(prec=2):
        [instance] = read(f"2 1e4000\n{'9' * 4000} 1/{2**1000}\n1e-4000 1.23456\n")
    values = [10**4000 - 1, Fraction(1, 10**4000)]
    assert instance == Knapsack(values, [Fraction(1, 2**1000), Fraction("1.23456")], 10**4000)
    assert gc.isenabled()


def test_a_folder_is_a_sequence_in_natural_order(tmp_path):
    with pytest.raises(InvalidInput, match="no data files"):
        read_knapsacks(tmp_path)
    with pytest.raises(InvalidInput, match="absent: No such file"):
        read_knapsacks(tmp_path / "absent")
    (tmp_path / "day3").mkdir()
    for capacity, name in enumerate(["day1", "Day2", "day3/a", "day10", ".hidden", "README.md"]):
        (tmp_path / name).write_text(f"1 {capacity}\n1 1\n")
    assert [instance.capacity for instance in read_knapsacks(tmp_path)] == [0, 1, 2, 3]


def test_objects_have_exact_numbers_and_positions(tmp_path):
    path = tmp_path / "jobs.jsonl"
    path.write_text('{"jobs": [{"time": 0.1}, "1/3", 2]}\n\n{"name": "7", "on": true}\n')
    assert read_objects(path) == [
        ((path, 1), {"jobs": [{"time": Fraction(1, 10)}, Fraction(1, 3), 2]}),
        ((path, 3), {"name": "7", "on": True}),
    ]


def test_text_files_are_read_without_numpy(tmp_path):
    (tmp_path / "a.csv").write_text(HEADER + "1,2,3\n")
    script = "import sys, checks.readers as r; r.read_knapsacks(sys.argv[1]); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script, tmp_path], text=True).split()
    assert "checks.readers.tables" in modules and "numpy" not in modules


@pytest.mark.skipif(not PUBLISHED.is_dir(), reason="the published instance files are absent")
def test_published_files_agree_with_their_manifest():
    manifest = (PUBLISHED / "MANIFEST.tsv").read_text().splitlines()
    entries = [entry for entry in csv.DictReader(manifest, delimiter="\t") if entry["capacity"]]
    assert entries
    for entry in entries:
        stated = entry["capacity"].rstrip(")").split()[-1]
        found = read_knapsacks(
            PUBLISHED / entry["path"],
            capacity=None if stated.isdigit() else 1,
            columns="value,size" if "dwave" in entry["path"] else None,
        )
        assert len(found) == (100 if "pisinger_csv" in entry["path"] else 1)
        assert {len(instance) for instance in found} == {int(entry["n"])}
        assert found[0].capacity == (int(stated) if stated.isdigit() else 1)
