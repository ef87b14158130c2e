"""Jobs in bad surroundings, awkward programs, and launches whose ranks differ."""

import os
import re
from pathlib import Path

import pytest
from harness import (
    MPI_NAME,
    PROVIDER,
    PVARIUM,
    SCRIPT,
    any_mpi,
    any_version,
    job,
    job_command,
    launch_of,
    named,
    on_cluster,
    preload,
    program,
    read_dump,
    run,
    shell,
    shim,
)
from lives import eventually, jobs, live_job, pvarium, snapshot, started, value_of

MISHAPS = program("mishaps")
WORKLOAD = program("workload")
BARE = ["env", f"LD_PRELOAD={PROVIDER}:{shim('yield')}"]


def programs(*commands):
    return launch_of(*(["env", f"LD_PRELOAD={shim('yield')}", *command] for command in commands))


def per_rank(dump, pvar):
    return named(dump["pvars"])[pvar]["per_rank"]


@any_mpi
@pytest.mark.parametrize("temporary", ["spare", "small"])
def test_a_full_disk_keeps_the_old_dump_and_the_exit_status(temporary):
    actions = ["init", "sum", "finalize"]
    command = job_command(2, PVARIUM, "run", "-o", "small/job.json", SCRIPT, *actions)
    script = f"""mkdir small spare; mount -t tmpfs -o size=64k tmpfs small; echo old >small/job.json
        TMPDIR={temporary} UCX_TLS=sm,self {shell(*command)}; ls -A small; cat small/job.json"""
    result = on_cluster(["node-a"], script)
    assert result.stdout == "job.json\nold\n" and "wrote" not in result.stderr
    assert "small/job.json: No space left on device" in result.stderr
    if temporary == "spare":
        assert read_dump(*Path("spare").glob("*.json"))["job"]["complete"]
    else:
        assert "in the temporary directory either: No space left" in result.stderr


@any_mpi
def test_a_limit_on_file_size_stops_the_snapshots_and_not_the_job():
    actions = ["init", "file-limit=100", "await=stop", "sum", "finalize"]
    with live_job(1, "-o", "/dev/null", SCRIPT, *actions) as live:
        eventually(lambda: "cannot publish" in live.process.said())
        said = live.end()
    assert said.count("\n") == 1 and "File too large" in said and jobs() == []


@any_mpi
def test_a_working_directory_that_is_gone():
    script = 'mkdir gone; cd gone; rmdir ../gone; exec "$@"'
    inside = ["sh", "-c", script, "sh"]
    assert "cannot write x" in run(*inside, PVARIUM, "run", "-o", "x", "true", status=1).stderr
    run(*inside, PVARIUM, "run", "true")
    env = {**preload(PROVIDER), "PVARIUM_OUTPUT": "job.json", "TMPDIR": Path.cwd()}
    said = job(1, *inside, SCRIPT, "init", "finalize", env=env).stderr
    assert read_dump(re.search(r"saved the dump as (.*) instead", said)[1])["job"]["complete"]


@any_mpi
def test_a_relative_live_directory_survives_chdir():
    os.mkdir("inner")
    actions = ["init", "chdir=inner", "finalize"]
    result = job(1, PVARIUM, "run", "--quiet", SCRIPT, *actions, env={"PVARIUM_LIVE_DIR": "%j"})
    assert result.stderr == "" and os.listdir("%j") == os.listdir("inner") == []


@any_mpi
def test_children_leave_the_dump_and_the_live_files_alone():
    result = job(2, PVARIUM, "run", MISHAPS, "children")
    assert result.stdout == "5 6 piped\n" * 2
    assert result.stderr.count("wrote") == 1 and "no dump" not in result.stderr
    assert per_rank(read_dump(), "mpi_sendrecv_replace_calls") == [2, 2] and jobs() == []


@pytest.mark.parametrize("actions", ["reuse=2 init", "init reuse=2"])
def test_no_message_lands_in_a_file_that_took_the_place_of_standard_error(actions):
    env = {"PVARIUM_MAP_DISPLAY": "both", "PVARIUM_DIMS_VERBOSE": "on"}
    job(2, PVARIUM, "run", SCRIPT, *actions.split(), "dims=4", "finalize", env=env)
    assert Path("result").read_text() == "42\n" * 2 and read_dump()["job"]["complete"]


@any_mpi
@pytest.mark.parametrize("output, fd", [("-", 1), ("/dev/fd/77", 77)])
def test_no_dump_lands_in_a_file_that_took_the_place_of_its_stream(output, fd):
    command = [PVARIUM, "run", "-o", output, SCRIPT, f"reuse={fd}", "init", "finalize"]
    said = job(1, "bash", "-c", 'exec "$@" 77>stream', "sh", *command, env={"TMPDIR": "."}).stderr
    assert Path("result").read_text() == "42\n"
    assert read_dump(re.search(r"saved the dump as (.*) instead", said)[1])["job"]["complete"]


@any_mpi
def test_a_program_with_a_decimal_comma(decimal_comma):
    env = {**decimal_comma, "MISHAPS_SHARE": "0.25"}
    with started(*job_command(2, PVARIUM, "run", MISHAPS, "locale", env=env)) as process:
        eventually(lambda: [entry["seen"] for entry in jobs()] == ["0-1"])
        eventually(lambda: value_of("dims_calls") == [1, 1])
        assert value_of("MISHAPS_SHARE") == 0.25
        pvarium("set", "MISHAPS_SHARE=0.75", env=decimal_comma)
        assert 0 < min(per_rank(snapshot(), "dims_bal")) < 1
        Path("stop").touch()
        assert process.wait(60) == 0
        said = process.said()
    assert said.count("1,5\n") == 2
    summary = said.replace("1,5\n", "")
    assert re.search(r", \d+\.\d\d s\n", summary) and not re.search(r"\d,\d", summary)
    dump = read_dump()
    assert 0 < min(per_rank(dump, "dims_bal")) < 1
    assert [(change["previous"], change["value"]) for change in dump["changes"]] == [(0.25, 0.75)]


@any_mpi
@pytest.mark.parametrize("leavers", ["", "1:"])
def test_ranks_that_exit_without_finalize_end_the_job_as_they_would_have(leavers):
    command = [SCRIPT, "init", "sum", f"{leavers}exit=3", "finalize"]
    # Launchers differ, from run to run too, in whose status they pass on.
    assert job(2, PVARIUM, "run", *command, status=None, timeout=30).returncode != 0
    assert read_dump()["job"]["exit_status"] == 3
    eventually(lambda: [entry["state"] for entry in jobs()] == ["dead"])


@pytest.mark.parametrize("collectives", [pytest.param("host", marks=any_mpi), "select"])
def test_attribute_destructors_may_use_mpi(collectives):
    env = {"PVARIUM_COLL": collectives}
    result = job(3, PVARIUM, "run", "--quiet", MISHAPS, "destructors", env=env)
    of_world = [] if MPI_NAME.startswith("Open MPI 5") else ["world 3"] * 3  # it runs none
    assert sorted(result.stdout.splitlines()) == ["self 3"] * 3 + of_world
    dump = read_dump()
    assert per_rank(dump, "mpi_allreduce_calls") == per_rank(dump, "mpi_comm_dup_calls") == [1] * 3
    assert result.stderr == "" and len(dump["traffic"]["messages"]) == 3


@any_version
@pytest.mark.parametrize(
    "options, complaint",
    [
        pytest.param("", "", marks=any_mpi),
        ("-o other.json --all --probe --no-live --set=PVARIUM_COLL=select", "PVARIUM_(LIVE|COLL)"),
    ],
)
def test_a_launch_of_two_programs(options, complaint):
    first = [PVARIUM, "run", "--quiet", SCRIPT, "init", "dims=4", "sum", "send=1", "finalize"]
    os.symlink(SCRIPT, "other")
    second = [PVARIUM, "run", *options.split(), "./other", "init", "sum", "receive=0", "finalize"]
    said = run(*programs(first, second)).stderr.splitlines()
    assert len(said) == 2 * bool(complaint) and all(re.search(complaint, line) for line in said)
    dump = read_dump()
    assert dump["job"]["complete"] and dump["job"]["command"][0] == str(SCRIPT)
    assert per_rank(dump, "dims_calls") == [1, 0] and per_rank(dump, "mpi_recv_calls") == [0, 1]
    assert sorted(os.listdir()) == ["other", "pvarium.json"]


@pytest.mark.parametrize("watched", [pytest.param([0], marks=any_mpi), [1, 2]])
def test_a_bare_preload_on_some_ranks_counts_there_and_disturbs_nothing(watched):
    result = run(*programs(*([*BARE * (rank in watched), WORKLOAD] for rank in range(3))))
    assert result.stdout == "done\n" and os.listdir() == []
    counted = [f"workload: rank {rank} has counted" for rank in watched]
    assert sorted(re.findall("^(?:workload|pvarium).*", result.stderr, re.M)) == counted
