"""Published instances of up to 200 items, against the reference and their published optima."""

import csv
import re
from fractions import Fraction

import theory
from checks.readers.instances import read_knapsacks
from theory import fast, reference, utility
from theory.numbers.rounding import between

_GRID = [Fraction(k, 7) for k in range(7)]


def small_files(data):
    entries = csv.DictReader((data / "MANIFEST.tsv").read_text().splitlines(), delimiter="\t")
    return [e for e in entries if e["capacity"].isdigit() and int(e["n"]) <= 200]


def test_each_piece_is_what_the_reference_packs_next_to_its_ends(data):
    entries = small_files(data)
    assert len(entries) >= 20
    for entry in entries:
        (instance,) = read_knapsacks(data / entry["path"])
        found, columns = utility(instance), (instance.values, instance.sizes, instance.capacity)
        assert fast.utility(instance) == found, entry["path"]
        hair = Fraction(1, 10**30)
        sides = [
            between(edge + d, edge + d + hair) for edge in found.breakpoints for d in (-hair, 0)
        ]
        for rho in [*_GRID, *sides]:
            assert found(rho) == reference.greedy(*columns, rho), entry["path"]
        if len(instance) <= 15:
            assert found.values == tuple(reference.utility(*columns).values), entry["path"]
        if re.fullmatch(r"[\d.]+", entry["published_optimum"]):
            assert found.maximum() <= Fraction(entry["published_optimum"]), entry["path"]


def test_a_file_of_a_hundred_rounds(data):
    path = data / "pisinger_csv" / "knapPI_1_50_1000.csv"
    instances = read_knapsacks(path)
    utilities = list(map(utility, instances))
    optima = map(int, re.findall(r"^z (\d+)", path.read_text(), re.MULTILINE))
    assert all(0.9 * z < u.maximum() <= z for u, z in zip(utilities, optima, strict=True))
    exact, quick = theory.play(utilities, exact=True), theory.play(instances, compiled=True)
    assert (quick.rounds, quick.scale, quick.best) == (100, exact.scale, exact.best)
    assert abs(exact.expected_regret - quick.expected_regret) <= quick.error < 1e-9
