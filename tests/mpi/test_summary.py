"""pvarium summary, against sums that the test makes itself."""

import gzip
import json
import os
import pty
import subprocess
from pathlib import Path

import pytest
from harness import BASE_ENV, PVARIUM, SCRIPT, SOURCE, any_mpi, named, record, validated
from lives import pvarium

pytestmark = any_mpi

SAMPLES = sorted((SOURCE / "tests/data").glob("dump-1*.json"))


def summary(*arguments):
    return validated("summary", pvarium("summary", "--json", *arguments).stdout)


def rows(listed, key="core_hours"):
    return {row["name"]: row[key] for row in listed}


@pytest.fixture
def tree():
    """Three jobs of 2 ranks, which took 1, 2 and 4 hours. Returns the dump behind them."""
    dump = record(2, SCRIPT, "init", "t-init", "sum", "1:on=PVARIUM_DUMP_ALL", "finalize")
    os.remove("pvarium.json")
    for path, hours, facts in [
        ("dumps/a/1.json", 1, {"user": "a", "account": "x", "command": ["/bin/solve"]}),
        ("dumps/a/2.json.gz", 2, {"user": "a", "command": ["python3", "-u", "d/<b>.py"]}),
        ("dumps/b/3.JSON", 4, {"user": "b", "command": ["solve"], "cores_per_rank": 10}),
    ]:
        times = {"wall_seconds": 3600 * hours, "started": f"2026-01-0{hours}T12:00:00Z"}
        text = json.dumps({**dump, "job": {**dump["job"], **facts, **times}}, indent=2).encode()
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        Path(path).write_bytes(gzip.compress(text) if path.endswith("gz") else text)
    return dump


def test_core_hours_by_each_grouping(tree):
    whole = summary("dumps")
    assert (whole["jobs"], whole["core_hours"], whole["skipped"]) == (3, 86, 0)
    assert list(rows(whole["groups"]).items()) == [("solve", 82), ("<b>.py", 4)]
    assert rows(summary("--by=user", "dumps")["groups"]) == {"a": 6, "b": 80}
    assert rows(summary("--by", " Account", "dumps/")["groups"]) == {"x": 2, "unknown": 84}
    assert summary("--since=2026-01-02", "dumps")["core_hours"] == 84
    assert summary("--since", "2026-01-02 12:01", "dumps/a", "dumps/b/3.JSON")["jobs"] == 1

    seconds = named(tree["pvars"])["mpi_allreduce_time"]["sum"]
    assert rows(whole["functions"], "calls")["MPI_Allreduce"] == 6
    assert rows(whole["functions"])["MPI_Allreduce"] == pytest.approx(12 * seconds / 3600)
    assert rows(whole["libraries"]) == {tree["job"]["mpi"]: 86}
    assert rows(whole["transports"]) == {tree["connections"]["on_host"]["method"]: 86}
    assert rows(whole["endings"], "jobs") == {"finalize": 3}
    assert rows(whole["findings"]) == {"differing-cvars": 86}


def test_the_text_and_the_page(tree):
    assert ["solve", "2", "82", "95%"] in [
        [word.replace("95.3", "95") for word in line.split()[:4]]
        for line in pvarium("summary", "dumps").stdout.splitlines()
    ]
    pvarium("summary", "--html", "site.html", "dumps")
    assert "\\u003cb>.py" in Path("site.html").read_text()
    assert "would replace" in pvarium("summary", "--html=dumps/a/2.json.gz", ".", status=2).stderr


def test_a_bad_file_is_named_and_skipped(tree):
    bad = {"cut.json": Path("dumps/a/1.json").read_bytes()[:5000], "empty.json": b""}
    bad |= {"other.json": b"[1]", "cut.json.gz": Path("dumps/a/2.json.gz").read_bytes()[:999]}
    for name, content in {**bad, "notes.txt": b"x", ".draft.json": b"{"}.items():
        Path("dumps", name).write_bytes(content)
    os.mkfifo("dumps/pipe.json")
    Path("dumps/loop").symlink_to(".")
    Path("link").symlink_to("dumps")
    result = pvarium("summary", "--json", "link")
    told = [Path(line.split()[2][:-1]).name for line in result.stderr.splitlines()]
    assert sorted(told) == sorted(bad)
    assert [json.loads(result.stdout)[key] for key in ["jobs", "skipped"]] == [3, 4]
    assert "absent: No such file" in pvarium("summary", "absent", status=1).stderr
    assert "such as 2026-01-31" in pvarium("summary", "--since=31.1.2026", ".", status=2).stderr


def test_every_released_dump_is_counted_alike_however_it_is_laid_out():
    for sample in SAMPLES:
        Path(sample.name).write_text(json.dumps(json.loads(sample.read_text())))
    assert summary(*SAMPLES) == summary(*(sample.name for sample in SAMPLES))
    assert summary(*SAMPLES)["jobs"] == len(SAMPLES)
    Path("none").mkdir()
    assert summary("none")["jobs"] == 0 and "None." in pvarium("summary", "none").stdout


def test_a_terminal_gets_a_progress_bar():
    ours, theirs = pty.openpty()
    command = [PVARIUM, "summary", *SAMPLES]
    subprocess.run(command, stdout=subprocess.DEVNULL, stderr=theirs, env=BASE_ENV, timeout=60)
    assert f"] 1 of {len(SAMPLES)} files" in os.read(ours, 9999).decode()
