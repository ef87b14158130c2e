"""A job leaves a dump however it ends, and ends as it would have without pvarium."""

import json
import os
import signal
from pathlib import Path

import pytest
from harness import (
    PVARIUM,
    SCRIPT,
    any_mpi,
    compile_program,
    job,
    named,
    needs_sessions,
    on_cluster,
    program,
    read_dump,
    record,
    run,
    shell,
)
from lives import eventually, jobs, live_directory, live_job, pvarium, snapshot
from maps import TWO_HOSTS, cluster_job

ENDINGS = program("endings")
# UCX would print a backtrace, which takes long.
QUICK = {"UCX_HANDLE_ERRORS": "none"}


def calls_in(dump):
    return {call["rank"]: call["function"] for call in dump["snapshot"]["calls"]}


def last_dump(path="pvarium.json"):
    """A launcher need not wait for the watcher, which writes again when the last rank has gone."""

    def has_watcher():
        return any(run("fuser", pipe, status=None).stdout for pipe in pipes)

    pipes = list(live_directory().glob("*/watcher-*"))
    eventually(lambda: not has_watcher())
    return read_dump(path)


@pytest.mark.parametrize(
    "way, facts, call",
    [
        ("abort", {"ended": "abort"}, "MPI_Abort"),
        ("error", {"ended": "abort"}, "MPI_Send"),
        ("fault", {"ended": "signal", "signal": signal.SIGSEGV}, None),
        ("assertion", {"ended": "signal", "signal": signal.SIGABRT}, None),
        ("term", {"ended": "signal", "signal": signal.SIGTERM}, None),
        ("exit", {"ended": "exit", "exit_status": 4}, None),
        ("_exit", {"ended": "unknown"}, None),
        ("kill", {"ended": "unknown"}, None),
    ],
)
def test_each_ending_leaves_a_dump(way, facts, call):
    assert job(2, PVARIUM, "run", ENDINGS, way, env=QUICK, status=None).returncode != 0
    dump = last_dump()
    cause = None if facts["ended"] == "unknown" else 1
    expected = {**facts, "ended_by": cause, "complete": False, "missing_ranks": ""}
    assert {key: dump["job"].get(key) for key in expected} == expected
    assert calls_in(dump) == {0: "MPI_Recv", **({1: call} if call else {})}
    assert dump["snapshot"]["calls"][0]["seconds"] > 0.25
    assert named(dump["pvars"])["mpi_barrier_calls"]["per_rank"] == [1, 1]
    assert os.listdir() == ["pvarium.json"]
    assert "The job is incomplete" in pvarium("report", "pvarium.json").stdout
    # Rank 0 has spent nearly all its time in the call that never ended.
    assert json.loads(pvarium("summary", "--json", "pvarium.json").stdout)["mpi_share"] > 0.3


@pytest.mark.any_version
@pytest.mark.parametrize("way", ["fault", "assertion", "term", "exit", "abort"])
@pytest.mark.parametrize("env", [QUICK, pytest.param({}, marks=any_mpi)], ids=["", "backtrace"])
@pytest.mark.lengthy
def test_the_status_and_the_core_are_as_without_pvarium(way, env):
    def outcome(*prefix):
        limit = ["sh", "-c", 'ulimit -c 100 2>/dev/null; exec "$@"', "sh"]
        result = run(*limit, *prefix, ENDINGS, way, env=env, status=None)
        cores = list(Path().glob("core*"))
        for core in cores:
            core.unlink()
        return result.returncode, len(cores), "Caught signal" in result.stderr

    assert outcome(PVARIUM, "run") == outcome()
    assert last_dump()["job"]["ended"] != "unknown"


@any_mpi
def test_a_program_sees_no_handler_and_its_own_keeps_it_alive():
    assert job(1, PVARIUM, "run", ENDINGS, "signals").stdout == "1 1\n"
    assert read_dump()["job"]["complete"]


@pytest.mark.any_version
def test_a_cancelled_launch_leaves_a_dump():
    with live_job(2, ENDINGS, "hang") as live:
        eventually(Path("hanging").exists)
        live.process.terminate()
        live.process.wait(30)
    assert calls_in(last_dump())[0] == "MPI_Recv"


@any_mpi
def test_snapshot_has_a_job_that_was_killed_with_its_watcher():
    with live_job(2, ENDINGS, "hang") as live:
        eventually(Path("hanging").exists)
        (pipe,) = live.directory.glob("watcher-*")
        for pid in [int(run("fuser", pipe).stdout), live.pid(0), live.pid(1)]:
            os.kill(pid, signal.SIGKILL)
        live.process.wait(30)
    eventually(lambda: jobs()[0]["state"] == "dead")
    assert not Path("pvarium.json").exists()
    assert snapshot()["job"]["ended"] == "unknown" and calls_in(snapshot()) == {0: "MPI_Recv"}


@pytest.mark.parametrize("is_shared", [True, False])
def test_hosts_merge_through_the_output_directory(is_shared):
    output = "job-%p.json.gz" if is_shared else "/dev/shm/job.json.gz"
    command = cluster_job(
        TWO_HOSTS, PVARIUM, "run", "-o", output, ENDINGS, "abort", env={"PVARIUM_LIVE_DIR": ""}
    )
    has_all = "zcat job-*.json.gz | jq -e '.job.missing_ranks == \"\"' && [ ! -e .pvarium-* ]"
    fetch = "$CLUSTER_RSH node-b 'cp /dev/shm/job.json.gz job-b.json.gz'"
    is_done = has_all if is_shared else fetch
    on_cluster(TWO_HOSTS, f"! {command}; until {is_done}; do sleep 0.1; done")
    (path,) = os.listdir()
    dump = read_dump(path)
    assert (dump["job"]["ended"], dump["job"]["ended_by"]) == ("abort", 3)
    assert dump["job"]["missing_ranks"] == ("" if is_shared else "0-1")
    waiting = {rank: "MPI_Recv" for rank in range(0 if is_shared else 2, 3)}
    assert calls_in(dump) == {**waiting, 3: "MPI_Abort"}


@any_mpi
def test_a_dump_to_standard_output_is_written_once():
    Path("out.json").write_text(run(PVARIUM, "run", "-o-", ENDINGS, "exit", status=4).stdout)
    assert read_dump("out.json")["job"]["ended"] == "exit"


@needs_sessions
def test_a_program_that_uses_only_sessions():
    dump = record(2, SCRIPT, "session", "session-end")
    assert dump["job"]["complete"] and dump["job"]["ended"] == "finalize"
    assert [(pair["from"], pair["to"]) for pair in dump["traffic"]["messages"]] == [(0, 0), (1, 1)]
    eventually(lambda: list(live_directory().iterdir()) == [])


@pytest.mark.parametrize("options", [[], ["--no-live"]])
def test_a_library_may_finalize_in_its_destructor(options):
    Path("late.c").write_text(
        "#include <mpi.h>\n__attribute__((destructor)) static void end(void) { MPI_Finalize(); }\n"
    )
    library = compile_program("-shared", "-fPIC", "late.c")
    inner = f'LD_PRELOAD=$LD_PRELOAD:{library} exec {shell(SCRIPT, "init", "sum")}'
    assert job(2, PVARIUM, "run", "--quiet", *options, "sh", "-c", inner).stderr == ""
    assert read_dump()["job"]["complete"]


@any_mpi
def test_without_live_files_a_line_says_why_there_is_no_dump():
    said = run(PVARIUM, "run", "--no-live", SCRIPT, "init", "fork", "exit=3", status=3).stderr
    assert said.count("no dump") == 1 and "without MPI_Finalize" in said
