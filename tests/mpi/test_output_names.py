"""%j and %p in the name of the dump, and jobs that share a name."""

import json
import os
import re
import socket
import time
from datetime import datetime
from pathlib import Path

import pytest
from harness import (
    BASE_ENV,
    MPI_NAME,
    PROVIDER,
    PVARIUM,
    SCRIPT,
    any_host,
    job,
    job_command,
    launcher,
    preload,
    program,
    read_dump,
    run,
)
from lives import started

pytestmark = pytest.mark.any_version

IDLE = [SCRIPT, "init", "finalize"]
TELLS_RANK_0 = ["sh", "-c", '[ "$PMI_RANK$PMIX_RANK" != 0 ] || echo $$; exec "$@"', "sh"]


@pytest.fixture(autouse=True)
def outside_any_scheduler(monkeypatch):
    for name in [name for name in BASE_ENV if name.startswith(("SLURM_", "PBS_", "LSB_", "FLUX_"))]:
        monkeypatch.delitem(BASE_ENV, name)


def dumps():
    return sorted(str(path) for path in Path().rglob("*") if path.is_file())


@any_host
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
        ("100%%-%%j-%%%j-%d-%J-%", "SLURM_JOB_ID=7", "100%-%j-%7-%d-%J-%"),
    ],
)
def test_what_a_name_stands_for(name, environment, expected):
    result = job(1, "env", *environment.split(), PVARIUM, "run", "--no-live", "-o", name, *IDLE)
    assert dumps() == [expected] and result.stderr.endswith(f" to {Path.cwd()}/{expected}\n")


@any_host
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


@any_host
def test_without_a_scheduler_the_id_is_time_host_and_process():
    began = time.time()
    pid = int(job(2, *TELLS_RANK_0, PVARIUM, "dump", "-o", "%j").stdout)
    when, rest = dumps()[0].split("-", 1)
    assert began - 2 < datetime.strptime(when, "%Y%m%dT%H%M%S%z").timestamp() <= time.time()
    assert rest == f"{socket.gethostname().split('.')[0]}-{pid}"


@any_host
def test_run_checks_the_expanded_name():
    env = {"PBS_JOBID": "12"}
    os.mkdir("%j")
    refusal = run(PVARIUM, "run", "-o", "%j/a", "true", env=env, status=1).stderr
    assert "cannot write 12/a: No such file" in refusal
    os.rename("%j", "12")
    run(PVARIUM, "run", "-o", "%j/a", "true", env=env)
    assert "too long" in run(PVARIUM, "run", "-o", "%p" * 2000, "true", status=1).stderr


@pytest.mark.skipif(MPI_NAME == "MPICH 4.0.2", reason="no-spawn: it cannot spawn over UCX")
def test_a_spawned_job_expands_the_name_for_itself():
    command = [PVARIUM, "run", "-o", "%p.json", *launcher(1), program("spawner")]
    run(*command, env={"MPIR_CVAR_CH4_NETMOD": "ofi"})
    parent, child = sorted(dumps(), key=len)
    assert re.fullmatch(r"\d+\.json", parent) and read_dump(child)["job"]["spawned"]
    assert re.fullmatch(r"(\d+)\.spawned-\1-\w+\.json", child)


@any_host
def test_two_jobs_that_race_for_a_name_leave_one_whole_dump():
    def racer(ranks):
        actions = ["init", "sum", "0:dims=4", "await=stop", "finalize"]
        return started(*job_command(ranks, PVARIUM, "run", "--no-live", SCRIPT, *actions))

    deadline = time.monotonic() + 60
    with racer(1) as first, racer(2) as second:
        while first.poll() is None or second.poll() is None:
            assert time.monotonic() < deadline
            if "grid" in first.said() and "grid" in second.said():
                Path("stop").touch()
            if Path("pvarium.json").exists():
                json.loads(Path("pvarium.json").read_text())
            time.sleep(0.002)
        assert all(each.returncode == 0 and "wrote" in each.said() for each in [first, second])
    dump = read_dump()
    assert {len(pvar["per_rank"]) for pvar in dump["pvars"]} == {dump["job"]["ranks"]}
    assert dumps() == ["pvarium.json", "stop"]
