"""Auctions and graphs from files: what is recognised, what is read, and what is refused."""

from fractions import Fraction as F

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from checks.cli import main
from checks.readers import instances, read_instances
from theory import InvalidInput, families
from theory.families import Auction, Graph, TwoItems

PATH = Graph([F(7, 2), 2, 100, 1], [(0, 1), (1, 2)])
DIMACS = "c a path\np edge 4 2\nn 1 3.5\nn 2 2\nn 3 1e+2\ne 1 2\ne 2 3\n"
METIS = "% a path\n4 2 10\n3.5 2\n2 1 3\n100 2\n1\n"
BIDS = "auctionid,bid,bidder\n7,5,a\n7,9.5,b\n8,4,a\n7,8,a\n7,6,a\n"
SALES = [Auction([8, F(19, 2)]), Auction([4])]
PAIRS = "auction,bidder,bid1,bid2\n1,a,8,9\n1,b,3,\n1,b,2,4\n"
SAMPLES = {
    DIMACS: [PATH],
    "p col 4 4\r\ne 1 2\r\ne  2\t1\r\nv 1 7/2\r\n\r\nn 2 2\r\nn 3 100\r\ne 3 2\r\ne 2 3": [PATH],
    "p edges 4 2\nn 1 3.5\nn 2 2\nn 3 100\ne 1 2\ne 2 1\ne 2 3\ne 3 2\n": [PATH],
    METIS: [PATH],
    "4 2 111 1\n9 3.5 2 5\n9 2 1 5 3 6\n% late\n9 100 2 6\n9 1\n\n": [PATH],
    "4 2 0\n2\n1 3\n2\n\n": [Graph([1] * 4, PATH.edges)],
    '{"weights": [3.5, 2, "100", 1], "edges": [[1, 0], [1, 2]]}': [PATH],
    BIDS: SALES,
    "Bids in May\n\nLot No.;Bid (EUR)\n7;8 €\n8;4 €\n7;9,50 €\n": SALES,
    'Buyer,Auction ID,Bid Amount\na,7,$8\nb,7,"$9.50"\na,8,$4\n': SALES,
    '{"bids": [8, 9.5]}\n{"bids": ["4"], "note": 1}\n': SALES,
    PAIRS: [TwoItems([(8, 9), (3, 4)])],
    '{"bids": []}\n{"bids": [[8, 9], [3, 4]]}': [TwoItems([]), TwoItems([(8, 9), (3, 4)])],
}


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("families")

    def run(text, name="input.txt", **options):
        (folder / name).write_bytes(text.encode())
        return read_instances(folder / name, **options)[1]

    return run


def test_the_help_names_every_family(capsys):
    with pytest.raises(SystemExit):
        main(["pieces", "--help"])
    shown = "".join(capsys.readouterr().out.split())
    assert all(name in shown for name in families.FAMILIES)


@pytest.mark.parametrize("text", SAMPLES)
def test_a_layout_is_recognised_from_its_content(read, text):
    assert read(text) == SAMPLES[text]


def test_what_content_leaves_open_is_said_by_name_or_by_option(read):
    edge = [Graph([1, 1], [(0, 1)])]
    assert (
        read("2 1\n2\n1\n", "edge.graph") == read("2 1\n2\n1\n", family="independent-set") == edge
    )
    assert read("8,7\n9.5,7\n4,8\n", columns="bid,round") == SALES
    assert read("Day,Offer\n1,8\n1,9.5\n2,4\n", columns="bid=Offer", round_column="Day") == SALES
    assert read(BIDS + "Total,32.5,\n", totals="skip") == SALES


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (DIMACS.replace("4 2", "4 3"), 2, "states 3 edges, but the file has 2; is it truncated"),
        (DIMACS.replace("e 2 3", "e 2 5"), 7, "the vertex '5' is not one of 1 to 4"),
        (DIMACS.replace("e 1 2", "e 0 2"), 6, "the vertex '0' is not one of 1 to 4"),
        (DIMACS.replace("e 2 3", "e 2"), 7, "found 'e 2'"),
        (DIMACS.replace("3.5", "-3.5"), 3, "the weight '-3.5' is negative"),
        (DIMACS + "n 2 3\n", 8, "vertex 2 already has another weight"),
        (DIMACS + "p edge 4 2\n", 8, "exactly one line"),
        ("p cnf 3 1\n", 1, "found the problem 'cnf'"),
        ("p edge 1000001 0\n", 1, "past the limits"),
        ("p edge 5 99999999999\n", 1, "past the limits"),
        (METIS.removesuffix("1\n"), 2, "states 4 vertices, but the file has 3"),
        (METIS.replace("100 2", "100"), 4, "vertex 2 lists 3 as a neighbour, but 3 does not"),
        (METIS.replace("4 2 10", "4 3 10"), 2, "states 3 edges"),
        (METIS.replace("4 2 10", "4 2 10 2"), 2, "one weight"),
        (METIS.replace("4 2 10", "4 2 11"), 3, "lacks a number"),
        (BIDS.replace("9.5", "nan"), 3, "the bid 'nan' is not finite"),
        (BIDS.replace("9.5", ""), 3, "the bid is missing"),
        (BIDS.replace(",b\n", ",\n"), 3, "the bidder is missing"),
        (BIDS.replace("8,4", ",4"), 4, "the auction is missing"),
        (BIDS + "exported in May\n", 7, "the bidder is missing"),
        (BIDS + "Total,32.5,\n", 7, "labelled a total"),
        (BIDS.replace(",5,", ",$5,").replace(",4,", ",€4,"), 4, "both '.' and '€'"),
        (BIDS.replace(",bid,", ",offer,"), 1, "no header with the columns 'round' and 'bid'"),
        ("round,bid,value,size\n1,2,3,4\n", 1, "knapsack and auction; choose with --family"),
        (PAIRS + "1,c,,\n", 5, "is missing"),
        ('{"bids": [1]}\n{"bids": [[1, 2]]}', 2, "is not a number"),
        ('{"bids": [[1, 2], [3]]}', 1, "two bids"),
        ('{"weights": [1], "edges": [[0, 1]]}', 1, "the vertex 1, not one of 0 to 0"),
    ],
)
def test_an_error_names_the_file_the_line_and_the_cause(read, text, line, cause):
    with pytest.raises(InvalidInput, match=rf"input\.txt, line {line}: .*{cause}"):
        read(text)


def test_files_of_two_families_are_refused(tmp_path):
    (tmp_path / "a").write_text(BIDS)
    (tmp_path / "b").write_text(DIMACS)
    with pytest.raises(InvalidInput, match=r"b: .* independent-set, but .*a is of auction"):
        read_instances(tmp_path)


_TOKENS = [
    "",
    "\n",
    " ",
    ",",
    '"',
    "0",
    "-1",
    "1e400",
    "1e-400",
    "9" * 30,
    "1/3",
    "x",
    "%",
    "[",
    "²",
]


@settings(max_examples=600)
@given(
    st.sampled_from(list(SAMPLES)),
    st.lists(
        st.tuples(st.integers(0, 90), st.integers(0, 6), st.sampled_from(_TOKENS)), max_size=3
    ),
    st.sampled_from([None, None, *sorted(instances.FAMILIES.keys() - {"knapsack"})]),
)
def test_a_damaged_file_gives_utilities_or_a_message_with_its_line(read, text, edits, family):
    for place, length, token in edits:
        text = text[:place] + token + text[place + length :]
    try:
        found = read(text, family=family)
    except InvalidInput as error:
        assert "input.txt, line " in str(error)
        return
    if isinstance(found[0], Auction | TwoItems | Graph):
        kind = families.family_of(found[0])
        assert all(kind.utility(each, kind.domain(found)).minimum() >= 0 for each in found)
