"""On a real cluster of one scheduler and one worker, on loopback."""

import json
import socket
import sys
from pathlib import Path

import pytest

from checks.cli import main
from checks.storage.witness import Witness

CLAIMS = """
    from limits import LIMIT

    @dataclass(frozen=True)
    class Point:
        n: int

    @claim("false", {"p": st.builds(Point, st.integers(0, 10**6))})
    def false(p):
        from lazy.sides import left
        assert "dispersion-" in os.path.basename(os.path.dirname(__file__)), "not a shipped copy"
        return at_most(left(p), LIMIT)

    hangs = claim("hangs", {})(lambda: time.sleep(60))
    dies = claim("dies", {})(lambda: os._exit(3))
    true = claim("true", {"n": st.integers(1, 3)})(lambda n: at_most(n, 4))
"""


@pytest.fixture(scope="module")
def scheduler(tmp_path_factory):
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(
        n_workers=1,
        threads_per_worker=2,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        local_directory=str(tmp_path_factory.mktemp("worker")),
    ) as cluster:
        yield cluster.scheduler_address


@pytest.mark.parametrize("command", [("verify",), ("hunt", "--seconds", "1", "--jobs", "1")])
def test_a_users_file_and_its_neighbours_run_on_the_cluster(scheduler, claims_file, capfd, command):
    claims_file(CLAIMS)
    Path("limits.py").write_text("LIMIT = 700")
    Path("lazy").mkdir()
    Path("lazy/sides.py").write_text("def left(p): return p.n")
    options = "--claims", "my.py", "--out", "out", "--timeout", "3", "--json"
    assert main([*command, "--scheduler", scheduler, *options]) == 1
    false, hangs, dies, true = json.loads(capfd.readouterr().out)["claims"]
    assert Witness.load(Path(false["witness"])).arguments == {
        "p": {"object": ["Point", {"n": 701}]}
    }
    assert "hung" in hangs["detail"] and "exit code 3" in dies["detail"]
    assert (true["verdict"], true["tightness"]) == ("proved", 0.75)


def test_an_unreachable_scheduler_is_bad_input(claims_file, capfd, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr("checks.workers.cluster.pool._CONNECTING_SECONDS", 0.2)
    claims_file("a = claim('a', {})(lambda: True)")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))  # ours, and not listening
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        assert main(["hunt", "--claims", "my.py", "--scheduler", address]) == 2
    (line,) = capfd.readouterr().err.splitlines()
    assert f"cannot reach a Dask scheduler at {address}" in line


def test_without_dask_the_message_names_the_extra(claims_file, capfd, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    monkeypatch.delitem(sys.modules, "checks.workers.cluster.pool", raising=False)
    claims_file("a = claim('a', {})(lambda: True)")
    assert main(["verify", "--claims", "my.py", "--scheduler", "unused"]) == 2
    assert "dask[distributed]" in capfd.readouterr().err
