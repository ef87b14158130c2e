"""No rank waits for one that lacks pvarium, and pvarium's settings reach all hosts."""

import os
import shutil
from pathlib import Path

import pytest
from harness import (
    MPI_NAME,
    MPIEXEC,
    PROVIDER,
    PVARIUM,
    SCRIPT,
    any_mpi,
    job,
    launch_of,
    launcher,
    named,
    needs_open_mpi,
    on_cluster,
    preload,
    program,
    read_dump,
    run,
    shell,
    shim,
)
from maps import TWO_HOSTS

YIELDING = ["env", f"LD_PRELOAD={shim('yield')}"]
TALKS = [SCRIPT, "init", "sum", "pass=1x8", "finalize"]


def with_pvarium_on(ranks, *options):
    """The words before a program, for a launch of one."""
    rank = "${PMI_RANK:-$OMPI_COMM_WORLD_RANK}"
    chosen = "|".join(map(str, ranks))
    watched = shell(PVARIUM, "run", "--quiet", *options)
    return ["sh", "-c", f'case {rank} in {chosen}) exec {watched} "$@";; esac; exec "$@"', "sh"]


def check_partial(dump, size, watched, missing):
    assert (dump["job"]["missing_ranks"], dump["job"]["ended"]) == (missing, "finalize")
    assert not dump["job"]["complete"]
    calls = named(dump["pvars"])["mpi_allreduce_calls"]["per_rank"]
    assert calls == [1 if rank in watched else None for rank in range(size)]
    assert {pair["from"] for pair in dump["traffic"]["messages"]} == set(watched)


@pytest.mark.parametrize(
    "watched, missing",
    [([0], "1-4"), ([1, 3, 4], "0,2"), pytest.param([0, 1, 2, 4], "3", marks=any_mpi)],
)
def test_run_on_some_ranks_gives_a_dump_of_those(watched, missing):
    said = job(5, *with_pvarium_on(watched), *TALKS, env={"PVARIUM_COLL": "select"}).stderr
    assert said.count("not all ranks have pvarium") == 1 and f"without ranks {missing}" in said
    dump = read_dump()
    check_partial(dump, 5, watched, missing)
    assert named(dump["cvars"])["PVARIUM_COLL"]["value"] == "host"
    assert f"No values from rank{'s' * (len(missing) > 1)} {missing}" in " ".join(
        run(PVARIUM, "report", "pvarium.json").stdout.split()
    )


def test_run_on_some_ranks_of_two_hosts():
    command = shell(*launcher(4, TWO_HOSTS), *YIELDING, *with_pvarium_on([1, 2, 3]), *TALKS)
    # This version often hangs in MPI_Finalize over TCP, with pvarium or without.
    has_all = "jq -e '.job.missing_ranks == \"0\"' pvarium.json"
    wait = f"until {has_all}; do sleep 0.1; done" if MPI_NAME == "MPICH 4.0.2" else "wait $!"
    on_cluster(TWO_HOSTS, f"{command} & {wait}", env={"PVARIUM_LIVE_DIR": ""})
    check_partial(read_dump(), 4, [1, 2, 3], "0")


@pytest.mark.parametrize("late", [0, 3])
@pytest.mark.parametrize("way", ["one-host", "no-shared-memory", "two-hosts"])
@pytest.mark.lengthy
def test_a_late_rank_is_not_taken_for_missing(late, way):
    delay = f'[ ${{PMI_RANK:-$OMPI_COMM_WORLD_RANK}} != {late} ] || sleep 0.5; exec "$@"'
    command = [*YIELDING, "sh", "-c", delay, "sh", PVARIUM, "run", "--quiet", *TALKS]
    if way == "two-hosts":
        said = on_cluster(TWO_HOSTS, shell(*launcher(4, TWO_HOSTS), *command)).stderr
    else:
        env = {"MPIR_CVAR_NOLOCAL": int(way == "no-shared-memory")}
        said = run(*launcher(4), *command, env=env).stderr
    assert said == "" and read_dump()["job"]["complete"]


@pytest.mark.any_version
@pytest.mark.parametrize("call", ["allreduce", "dup", "receive"])
def test_no_message_of_pvariums_reaches_a_rank_without_it(call):
    watched = [PVARIUM, "run", "--quiet", program("mishaps"), call]
    plain = [*YIELDING, program("mishaps"), call]
    assert run(*launch_of(watched, plain, plain, watched)).stdout == "undisturbed\n" * 4


@needs_open_mpi
def test_a_launcher_that_does_not_tell_costs_the_map_unless_all_ranks_are_promised():
    env = {"OMPI_MCA_pmix_base_collect_data": 0}
    assert "PVARIUM_ALL_RANKS=on" in job(3, PVARIUM, "run", *TALKS, env=env).stderr
    assert read_dump()["job"]["complete"] and read_dump()["connections"]["hosts"] == []
    job(3, PVARIUM, "run", *TALKS, env={**env, "PVARIUM_ALL_RANKS": "on"})
    assert read_dump()["connections"]["hosts"][0]["ranks"] == "0-2"


@pytest.mark.parametrize("form", ["preload", "script", "timeout", "orterun", "app"])
def test_the_settings_reach_all_hosts_however_the_launcher_is_started(form):
    launch = [*launcher(4, TWO_HOSTS), *TALKS]
    if form in ["orterun", "app"] and MPI_NAME.startswith("MPICH"):
        pytest.skip("mpich: this is about Open MPI")
    if form == "orterun":
        name = "orterun" if MPI_NAME < "Open MPI 5" else "prterun"
        path = f"{Path(MPIEXEC).parent}:{os.environ['PATH']}"
        launch[:1] = [shutil.which(name, path=path), "--allow-run-as-root"]
    if form == "app":
        lines = [f"-H {host}:2 -n 2 {shell(*TALKS)}  # a remark\n" for host in TWO_HOSTS]
        Path("app").write_text("\n".join(lines))
        launch = [*launcher(4)[:-2], "--app", "app"]
    Path("job.sh").write_text(f"#!/bin/sh\n{shell(*launch)}\n")
    Path("job.sh").chmod(0o755)
    command = {
        "preload": ["env", f"LD_PRELOAD={PROVIDER}", "PVARIUM_OUTPUT=pvarium.json", *launch],
        "script": [PVARIUM, "run", "./job.sh"],
        "timeout": [PVARIUM, "run", "timeout", 99, *launch],
    }.get(form, [PVARIUM, "run", *launch])
    env = {**preload(shim("yield")), "OMPI_MCA_btl": "^ofi"}
    assert "no dump" not in on_cluster(TWO_HOSTS, shell(*command), env=env).stderr
    dump = read_dump()
    assert dump["job"]["complete"] and len(dump["connections"]["hosts"]) == 2
