import errno
import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from checks.cli import main
from checks.storage.witness import Witness

MINE = ("--claims", "my.py", "--out", "out")
FALSE = "false = claim('false', {'n': st.integers(0, 10**6)})(lambda n: at_most(n, 700))"
WITNESS = Path("out/witnesses/false.json")

# This claim does `THEN` to the process that shrinks it, once the first failure has been saved.
SHRINKING = """
    failed = []

    @claim("false", {"n": st.integers(10**5, 10**6)})
    def false(n):
        saved = lambda: os.path.exists("out/witnesses/false.json")
        if (saved() or failed and n != failed[0]) and not os.path.exists("calm"):
            while not saved():
                time.sleep(0.01)
            THEN
        failed.extend([n] * (n >= 200_000))
        return n < 200_000
"""


def results(capfd, *argv, seconds="60", jobs="2"):
    capfd.readouterr()
    budget = ("--seconds", seconds) if argv[0] == "hunt" else ()
    code = main([*argv, *MINE, *budget, "--jobs", jobs, "--json"])
    return code, {each["id"]: each for each in json.loads(capfd.readouterr().out)["claims"]}


def test_a_witness_is_shrunk_replays_and_is_tried_first_next_time(claims_file, capfd):
    claims_file(FALSE)
    code, found = results(capfd, "hunt")
    assert (code, found["false"]["verdict"]) == (1, "refuted")
    assert found["false"]["command"].startswith("dispersion hunt false --seconds 60")
    assert Witness.load(WITNESS).arguments == {"n": 701}
    assert main(["replay", str(WITNESS), "--claims", "my.py"]) == 0
    assert results(capfd, "hunt")[1]["false"]["detail"] == "by the stored witness"


def test_a_true_claim_ends_with_its_tightest_case_beside_verifys_report(claims_file, capfd):
    claims_file("""
        few = claim("few", {"n": st.integers(1, 3)})(lambda n: at_most(n, 4))
    """)
    assert main(["hunt", "few", "--claims", "my.py", "--seconds", "1", "--jobs", "2"]) == 0
    (few,) = json.loads(Path("reports/my/hunt/report.json").read_text())["claims"]
    assert (few["verdict"], few["cases"], few["tightness"]) == ("proved", 3, 0.75)
    assert not Path("reports/my/report.json").exists()
    assert list(Path("reports/my/hunt/best/few").glob("*.json"))


def test_claims_that_hang_die_or_crash_do_not_stop_the_others(claims_file, capfd):
    claims_file(f"""
        hangs = claim("hangs", {{}})(lambda: time.sleep(60))
        dies = claim("dies", {{}})(lambda: os._exit(3))
        crashes = claim("crashes", {{"n": st.integers()}})(lambda n: n / 0)
        {FALSE}
    """)
    _, found = results(capfd, "hunt", "--timeout", "3", jobs="1")
    assert [each["verdict"] for each in found.values()] == ["error"] * 3 + ["refuted"]
    assert "hung" in found["hangs"]["detail"] and "exit code 3" in found["dies"]["detail"]
    assert "ZeroDivisionError" in found["crashes"]["detail"]


def test_all_workers_together_test_one_suspect_once(claims_file, capfd):
    claims_file("""
        @claim("fluke", {"n": st.integers(0, 10**6)}, statistical=True, cases=10)
        def fluke(n, trial):
            if trial.scale > 1:
                open("tests", "a").write("x")
            return mean_at_most([2 if trial.scale == 1 else 1] * 99, 1)
    """)
    _, found = results(capfd, "hunt", seconds="1", jobs="3")
    assert found["fluke"]["verdict"] != "refuted" and Path("tests").read_text() == "x"


def test_a_false_statistical_claim_is_refuted_on_a_fresh_sample(claims_file, capfd):
    claims_file("""
        @claim("false", {"n": st.integers(1, 9)}, statistical=True)
        def false(n, trial):
            return mean_at_most(trial.rng.random((trial.size(400), n)).max(axis=1), 0.55)
    """)
    assert results(capfd, "hunt")[1]["false"]["verdict"] == "refuted"
    assert Witness.load(WITNESS).trial[1] > 1


@pytest.mark.parametrize("command", ["hunt", "verify"])
def test_a_killed_worker_loses_no_witness_and_the_next_run_shrinks_it(claims_file, capfd, command):
    claims_file(SHRINKING.replace("THEN", "os.kill(os.getpid(), 9)"))
    assert results(capfd, command, jobs="1")[1]["false"]["verdict"] == "refuted"
    assert not Witness.load(WITNESS).shrunk
    Path("calm").touch()
    results(capfd, command, jobs="1")
    assert Witness.load(WITNESS).shrunk and Witness.load(WITNESS).arguments == {"n": 200_000}


def test_ctrl_c_loses_no_witness_and_leaves_no_draft(claims_file):
    claims_file(SHRINKING.replace("THEN", "open('shrinking', 'w'), time.sleep(60)"))
    script = "import sys, checks.cli; sys.exit(checks.cli.main())"
    command = [sys.executable, "-c", script, "hunt", *MINE, "--jobs", "1", "--seconds", "60"]
    with subprocess.Popen(
        command,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        while process.poll() is None and not Path("shrinking").exists():
            time.sleep(0.02)
        os.killpg(process.pid, signal.SIGINT)
        assert process.communicate()[1].splitlines()[-1] == "dispersion: interrupted"
    assert process.returncode == 130 and not list(Path("out").rglob("*.tmp"))
    Path("calm").touch()
    assert main(["replay", str(WITNESS), "--claims", "my.py"]) == 0


@pytest.mark.parametrize("command", ["hunt", "verify"])
def test_on_a_full_disk_the_witness_is_printed(claims_file, capfd, monkeypatch, command):
    def half_written(path, data):
        path.write_text(data[:10].decode())
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    claims_file(FALSE)
    with monkeypatch.context() as full:
        full.setattr(Path, "write_bytes", half_written)
        assert main([command, *MINE]) == 2
    out, err = capfd.readouterr()
    assert "n = 701" in out and err.endswith("out/report.json: No space left on device\n")
    assert not [path for path in Path("out").rglob("*") if path.is_file()]
    printed, _ = json.JSONDecoder().raw_decode(err.rpartition("so here it is:\n")[2])
    WITNESS.write_text(json.dumps(printed))
    assert main(["replay", str(WITNESS), "--claims", "my.py"]) == 0
