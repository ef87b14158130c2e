"""%j and %p in the name of the dump, and jobs that share a name."""

import contextlib
import json
import os
import re
import socket
import time
from datetime import datetime
from pathlib import Path

import pytest
from dumps import SAMPLE, sample
from harness import (
    BASE_ENV,
    MPI_NAME,
    PROVIDER,
    PVARIUM,
    SCRIPT,
    any_mpi,
    job,
    job_command,
    launcher,
    preload,
    program,
    read_dump,
    run,
)
from lives import eventually, started

pytestmark = pytest.mark.any_version

IDLE = [SCRIPT, "init", "finalize"]
TELLS_RANK_0 = ["sh", "-c", '[ "$PMI_RANK$PMIX_RANK" != 0 ] || echo $$; exec "$@"', "sh"]


@pytest.fixture(autouse=True)
def outside_any_scheduler(monkeypatch):
    for name in [name for name in BASE_ENV if name.startswith(("SLURM_", "PBS_", "LSB_", "FLUX_"))]:
        monkeypatch.delitem(BASE_ENV, name)


def dumps():
    return sorted(str(path) for path in Path().rglob("*") if path.is_file())


@any_mpi
@pytest.mark.parametrize(
    "name, environment, expected",
    [
        ("%j", "SLURM_JOB_ID=77", "77"),
        ("a-%j.json", "SLURM_JOB_ID=77 SLURM_STEP_ID=3", "a-77.3.json"),
        ("%j", "SLURM_JOB_ID= PBS_JOBID=9[1].head", "9_1_.head"),
        ("%j", "LSB_JOBID=5 LSB_JOBINDEX=2", "5.2"),
        ("%j", "SLURM_JOB_ID=77 FLUX_JOB_ID=\u01922CgW", "f2CgW"),
        ("%j", "SLURM_JOB_ID=../a/%p", "_._a__p"),
        ("%j", "SLURM_JOB_ID=-", "-"),
        ("100%%-%%j-%%%j-%x-%J-%", "SLURM_JOB_ID=7", "100%-%j-%7-%x-%J-%"),
    ],
)
def test_what_a_name_stands_for(name, environment, expected):
    result = job(1, "env", *environment.split(), PVARIUM, "run", "--no-live", "-o", name, *IDLE)
    assert dumps() == [expected] and result.stderr.endswith(f" to {Path.cwd()}/{expected}\n")


@any_mpi
@pytest.mark.parametrize("way", ["inside", "outside", "preload"])
def test_the_ids_are_rank_0s_and_the_directory_is_no_pattern(way, monkeypatch):
    os.mkdir("%p%%")
    monkeypatch.chdir("%p%%")
    ranks = [*TELLS_RANK_0, "env", "SLURM_JOB_ID=8", "SLURM_STEP_ID=1"]
    command = [PVARIUM, "run", "-o", "%j-%p"]
    if way == "inside":
        result = job(2, *ranks, *command, *IDLE)
    elif way == "outside":
        result = run(*command, *launcher(2), *ranks, *IDLE)
    else:
        result = job(2, *ranks, *IDLE, env={**preload(PROVIDER), "PVARIUM_OUTPUT": "%j-%p"})
    name = f"8.1-{int(result.stdout)}"
    assert dumps() == [name] and read_dump(name)["job"]["ranks"] == 2
    assert f"{Path.cwd()}/{name}\n" in result.stderr


@any_mpi
def test_without_a_scheduler_the_id_is_time_host_and_process():
    began = time.time()
    pid = int(job(2, *TELLS_RANK_0, PVARIUM, "dump", "-o", "%j").stdout)
    when, rest = dumps()[0].split("-", 1)
    assert began - 2 < datetime.strptime(when, "%Y%m%dT%H%M%S%z").timestamp() <= time.time()
    assert rest == f"{socket.gethostname().split('.')[0]}-{pid}"


@any_mpi
def test_run_checks_the_expanded_name():
    env = {"PBS_JOBID": "12"}
    os.mkdir("12")
    refusal = run(PVARIUM, "run", "-o", "%j", "true", env=env, status=1).stderr
    assert "cannot write 12: Is a directory" in refusal
    os.rename("12", "%j")
    run(PVARIUM, "run", "-o", "%j", "true", env=env)
    assert "too long" in run(PVARIUM, "run", "-o", "%p" * 2000, "true", status=1).stderr


@pytest.mark.skipif(MPI_NAME == "MPICH 4.0.2", reason="no-spawn: it cannot spawn over UCX")
def test_a_spawned_job_expands_the_name_for_itself():
    command = [PVARIUM, "run", "-o", "%p.json", *launcher(1), program("spawner")]
    run(*command, env={"MPIR_CVAR_CH4_NETMOD": "ofi"})
    parent, child = sorted(dumps(), key=len)
    assert re.fullmatch(r"\d+\.json", parent) and read_dump(child)["job"]["spawned"]
    assert re.fullmatch(r"(\d+)\.spawned-\1-\w+\.json", child)


def marks():
    """The last word of the command of each dump, by its file."""
    return {path: read_dump(path)["job"]["command"][-1] for path in dumps() if "json" in path}


def kept_in(said):
    return [Path(name).name for name in re.findall(r"(?:dump as| and) (/\S+)", said)]


@any_mpi
@pytest.mark.parametrize(
    "options, name, keeps",
    [
        ([], "pvarium.json", True),
        (["-o", "%j.json"], "7.json", True),
        (["-o", "a.json"], "a.json", False),
    ],
)
def test_a_later_job_replaces_only_a_dump_that_its_user_has_named(options, name, keeps):
    said = ""
    for mark in "xyz":
        said += job(1, PVARIUM, "run", *options, *IDLE, "+", mark, env={"PBS_JOBID": "7"}).stderr
        assert mark == "x" or Path(name).stat().st_mode & 0o777 == 0o640
        Path(name).chmod(0o640)
    assert marks() == {name: "z", **dict(zip(kept_in(said), "xy"))}
    assert len(dumps()) == 1 + 2 * keeps


@any_mpi
@pytest.mark.parametrize(
    "failure",
    [
        [PVARIUM, "run", "false"],
        ["env", f"LD_PRELOAD={PROVIDER}", "PVARIUM_LIVE=off", SCRIPT, "init", "abort=1"],
    ],
)
def test_an_older_dump_does_not_pass_for_that_of_a_job_that_left_none(failure):
    env = {"PVARIUM_OUTPUT": "a.json"}
    job(1, PVARIUM, "run", *IDLE, "+", "good", env=env)
    for _ in range(2):
        job(1, *failure, env=env, status=1)
        assert marks() == {"a.pvarium-previous.json": "good"}
    job(1, PVARIUM, "run", *IDLE, "+", "better", env=env)
    assert marks() == {"a.json": "better"}


@any_mpi
def test_a_job_that_fails_keeps_the_last_good_dump():
    job(1, PVARIUM, "run", "-o", "a.json", *IDLE, "+", "good")
    job(1, PVARIUM, "run", "-o", "a.json", SCRIPT, "init", "abort=1", "+", "bad", status=1)
    assert marks()["a.json"] == "bad" and sorted(marks().values()) == ["bad", "good"]


def waiting_job(mark, name):
    actions = ["init", "dims=4", f"await={name}", "finalize", "+", mark]
    return started(*job_command(1, PVARIUM, "run", "--no-live", "-o", "a.json", SCRIPT, *actions))


@any_mpi
def test_jobs_that_end_at_once_all_keep_their_dumps():
    with contextlib.ExitStack() as stack:
        racers = [stack.enter_context(waiting_job(mark, "stop")) for mark in "wxyz"]
        eventually(lambda: all("grid" in racer.said() for racer in racers))
        Path("stop").touch()
        assert [racer.wait(60) for racer in racers] == [0] * 4
        kept = [name for racer in racers for name in kept_in(racer.said())]
    assert sorted(marks().values()) == list("wxyz") and sorted(marks()) == sorted([*kept, "a.json"])


@any_mpi
def test_a_job_keeps_the_dump_of_one_that_ran_meanwhile_though_a_third_set_it_aside():
    with waiting_job("long", "stop") as long:
        eventually(lambda: "grid" in long.said())
        job(1, PVARIUM, "run", "-o", "a.json", *IDLE, "+", "short")
        run(PVARIUM, "run", "-o", "a.json", "true")
        Path("stop").touch()
        assert long.wait(60) == 0
        assert marks() == {"a.json": "long", kept_in(long.said())[0]: "short"}


@any_mpi
@pytest.mark.parametrize("name", ["pvarium.json", "a.json"])
def test_a_snapshot_keeps_the_dump_of_a_finished_job(name):
    job(1, PVARIUM, "run", "-o", name, *IDLE, "+", "whole")
    job(1, PVARIUM, "run", "-o", "/dev/null", SCRIPT, "init", "exit=0", "+", "dead", status=None)
    kept = re.search(r"dump as (\S+)", run(PVARIUM, "snapshot", "-o", name).stderr)[1]
    assert marks() == {name: "dead", kept: "whole"}
    run(PVARIUM, "snapshot", "-o", name)
    assert len(dumps()) == 3


@any_mpi
@pytest.mark.parametrize("form", ["plain", "sorted", "cut", "link"])
def test_a_page_replaces_no_dump(form):
    text = json.dumps(sample(), sort_keys=form == "sorted", indent=1)
    text = {"sorted": "\ufeff\r\n" + text, "cut": text[:100]}.get(form, text)
    Path("a.json").write_text(text, encoding="utf-8", newline="")
    os.symlink("a.json", "link")
    page = "link" if form == "link" else "a.json"
    refusal = run(PVARIUM, "report", "--html", page, SAMPLE, status=2).stderr
    assert "would replace the dump" in refusal
    assert Path("a.json").read_bytes() == text.encode()
    for _ in range(2):
        run(PVARIUM, "report", "--html", "page.html", SAMPLE)
