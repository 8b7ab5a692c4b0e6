import sys
from pathlib import Path

import pytest

from checks.catalogue import load_claims
from checks.cli import main
from checks.deciding.results import Settings
from checks.workers.cluster.bundle import Bundle
from theory import InvalidInput

LEMMA = """
@claim("a", {"n": st.integers()})
def a(n):
    return n < 2
"""


@pytest.fixture(autouse=True)
def imports_restored(monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield
    for name, module in list(sys.modules.items()):
        if str(tmp_path) in str(getattr(module, "__dict__", {}).get("__spec__")):
            del sys.modules[name]


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)


@pytest.mark.parametrize(
    "source",
    [
        "def hide(f): return lambda n: f(n)\n@hide" + LEMMA,
        "def drop(f): pass\n@drop" + LEMMA,
        "class Box:\n  def __init__(self, f): self.f = f\n@Box" + LEMMA,
        "@property" + LEMMA,
        LEMMA + LEMMA.replace('"a"', '"b"'),
        "a = (lambda f: lambda n: f(n))(claim('a', {})(lambda: False))",
    ],
)
def test_a_hidden_claim_is_refused(claims_file, source):
    with pytest.raises(InvalidInput, match=r"my.py:\d+: the claim a would never run"):
        load_claims(claims_file(source))


def test_claims_are_found_in_classes_wrappers_dicts_and_tables(claims_file):
    claims = load_claims(
        claims_file("""
        import functools, pytest
        N = {"n": st.integers()}

        class Lemmas:
            limit = 3

            @pytest.mark.parametrize("k", [1, Fraction(1, 2)])
            @claim("method", N)
            def a(self, n, k):
                "A statement."
                return n * k < self.limit

            class Inner:
                @staticmethod
                @claim("static", N)
                def b(n): return n < 3

        @functools.cache
        @claim("cached", N)
        def c(n): return n < 3

        by_name = {"d": [claim("listed", N)(lambda n: n < 3)]}
        """)
    )
    holds = {id: each(n=4) for id, each in claims.items()}
    assert holds == {"method.1_2": True} | dict.fromkeys(
        ["method.1", "static", "cached", "listed"], False
    )
    assert (claims["method.1"].statement, claims["method.1"].file.name) == ("A statement.", "my.py")


@pytest.mark.parametrize(
    ("mark", "message"),
    [("'k', []", "no values"), ("'z', [1]", "'z'"), ("'n', [1]", "given has 'n' too")],
)
def test_a_table_that_does_not_fit_is_refused(claims_file, mark, message):
    source = f"import pytest\n@pytest.mark.parametrize({mark})" + LEMMA.replace("(n)", "(n, k)")
    with pytest.raises(InvalidInput, match=rf"my.py:8: a: parametrize: .*{message}"):
        load_claims(claims_file(source))


def test_an_argument_that_nothing_supplies_is_bad_input(claims_file, capfd):
    claims_file(LEMMA.replace("(n)", "(n, k)"))
    assert main(["verify", "--claims", "my.py"]) == 2
    assert "my.py:8: a: given does not fit" in capfd.readouterr().err


@pytest.mark.parametrize(
    ("own", "imports"),
    [
        ("theory.py", "from theory import greedy"),
        ("theory.py", "from theory import something_of_mine"),
        ("theory.py", "import helper"),
        ("src/theory/__init__.py", "def later():\n  import theory"),
        ("theory/knapsack.py", "from theory import knapsack"),
        ("checks.py", ""),
        ("statistics.py", "import statistics"),
    ],
)
def test_a_users_own_module_is_never_passed_over(claims_file, own, imports):
    file = claims_file(imports + LEMMA)
    write({own: "", "helper.py": "import theory"})
    with pytest.raises(InvalidInput, match="rename yours"):
        load_claims(file)


def test_a_namesake_that_is_in_nobodys_way(claims_file, capfd):
    assert load_claims(claims_file(LEMMA, "theory.py")) and not capfd.readouterr().err
    assert load_claims(claims_file(LEMMA)) and "theory.py is not used" in capfd.readouterr().err


@pytest.mark.parametrize("package", ["mine", "json"])
def test_a_file_in_a_package_loads_and_is_bundled_with_it(claims_file, package):
    files = {"__init__.py": "", "theory.py": "LIMIT = 2", "sub/__init__.py": ""}
    write({f"src/{package}/{name}": text for name, text in files.items()})
    source = "from ..theory import LIMIT\nimport theory" + LEMMA.replace("2", "LIMIT")
    file = claims_file(source, f"src/{package}/sub/my.py")
    assert load_claims(file)["a"](1)
    bundle = Bundle.of(Settings(claims_file=file))
    assert set(bundle.files) == {bundle.entry} | {f"{package}/{name}" for name in files}
