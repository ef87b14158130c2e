"""The command line."""

import os
import re
import signal
from pathlib import Path

import pytest
from harness import (
    IS_MPICH,
    MPI_NAME,
    PVARIUM,
    SCRIPT,
    STENCIL,
    any_mpi,
    job,
    named,
    needs_mpich,
    preload,
    record,
    run,
    shim,
    validated,
)
from installs import needs_serve, needs_top

pytestmark = pytest.mark.any_version

MARKS_ITS_START = ["touch", "started"]
HOST_NUMBER = "MPIR_CVAR_BCAST_MIN_PROCS" if IS_MPICH else "mpi_abort_delay"
SUBCOMMANDS = "run dump report diff export map list dims bench jobs get set snapshot"
OPTIONAL = [pytest.param("top", marks=needs_top), pytest.param("serve", marks=needs_serve)]


@pytest.mark.parametrize("subcommand", ["", *SUBCOMMANDS.split(), *OPTIONAL])
def test_help_has_an_example(subcommand):
    out = run(PVARIUM, *subcommand.split(), "--help").stdout
    assert out.startswith(f"Usage: pvarium {subcommand}") and "Example" in out


def test_version_names_the_mpi():
    assert run(PVARIUM, "--version").stdout.splitlines()[0].endswith(f" for {MPI_NAME}")


@any_mpi
@pytest.mark.parametrize(
    "arguments, status, message",
    [
        ("", 2, "Usage"),
        ("dmup", 2, "did you mean 'dump'"),
        ("run", 2, "name the program"),
        ("run --bogus true", 2, "--bogus"),
        ("run ./absent", 127, "cannot run ./absent"),
        ("dump extra", 2, "Too many arguments"),
        ("dump --dims 72", 2, "NNODES,NDIMS"),
        ("dump --dims 72,x", 2, "NDIMS must be a whole number"),
        ("dump --dims 0,2", 2, "at least one node"),
        ("dump --dims 4,0", 2, "no entry is free"),
        ("dump -o /dev/full", 1, "No space left on device"),
        ("list dims_cals", 1, "did you mean dims_calls"),
        ("list zzzzzzzz", 1, "matches 'zzzzzzzz'.\n"),
        ("dims 72", 2, "NNODES and NDIMS"),
        ("dims 2147483648 2", 2, "from 0 to 2147483647"),
        ("dims 4 1000001", 2, "from 0 to 1000000"),
        ("dims 7 2 -1 0", 2, "negative"),
        ("dims 12 1 3 4", 2, "more DIM values"),
        ("dims 12 2 5", 1, "does not divide"),
    ],
)
def test_failures_name_their_cause(arguments, status, message):
    result = run(PVARIUM, *arguments.split(), status=status, env={"TMPDIR": Path.cwd()})
    assert message in result.stderr and result.stdout == ""


@any_mpi
@pytest.mark.parametrize(
    "option, status, message",
    [
        ("--output=absent/job.json", 1, "absent/job.json: No such file or directory"),
        ("--output=.", 1, "Is a directory"),
        ("--output=" + "x" * 300, 1, "File name too long"),
        ("--output=/dev/fd/99", 1, "Bad file descriptor"),
        ("--output=", 2, "needs a name"),
        ("--set=PVARIUM_OUTPUT=absent/job.json", 1, "No such file or directory"),
        ("--set=PVARIUM_DIMS_VERBOS=1", 2, "did you mean PVARIUM_DIMS_VERBOSE?"),
        ("--set=dims_verbose=1", 2, "did you mean PVARIUM_DIMS_VERBOSE?"),
        ("--set=PVARIUM_DIMS_VERBOSE", 2, "NAME=VALUE"),
        ("--set==1", 2, "NAME=VALUE"),
        ("--set=PVARIUM_DIMS_VERBOSE=maybe", 2, "yes/no"),
        ("--set=PVARIUM_MAP=1", 2, "one of auto, observe, probe"),
        (f"--set={HOST_NUMBER}= 4294967296 ", 2, "to 2147483647"),
        (f"--set={HOST_NUMBER}=many", 2, f"{HOST_NUMBER}"),
        (f"--set={HOST_NUMBER}=4294967296", 2, "to 2147483647"),
        pytest.param(
            "--set=MPIR_CVAR_BCAST_INTRA_ALGORITHM=quickest", 2, "refuses", marks=needs_mpich
        ),
    ],
)
def test_bad_options_are_refused_before_the_program_starts(option, status, message):
    assert message in run(PVARIUM, "run", option, *MARKS_ITS_START, status=status).stderr
    assert os.listdir() == []


def test_settings_reach_the_job():
    settings = ["PVARIUM_DIMS_ENGINE=Own", "PVARIUM_QUIET = ON", f"{HOST_NUMBER}=010"]
    cvars = named(record(2, *(f"--set={text}" for text in settings), STENCIL, 1)["cvars"])
    values = [
        cvars[name]["value"] for name in ["PVARIUM_DIMS_ENGINE", "PVARIUM_QUIET", HOST_NUMBER]
    ]
    assert values == ["own", True, 10]


@needs_mpich
def test_mpichs_algorithms_are_set_by_name():
    name = "MPIR_CVAR_BCAST_INTRA_ALGORITHM"
    assert named(record(1, "--set", f"{name}=Binomial", STENCIL, 1)["cvars"])[name]["value"] == 1


@pytest.mark.parametrize("word, truth", [("On", 1), ("True", 1), (" yes ", 1), ("OFF", 0)])
def test_the_mpis_booleans_are_read_like_ours(word, truth):
    name = "MPIR_CVAR_DIMS_VERBOSE" if IS_MPICH else "mpi_abort_print_stack"
    cvars = named(record(1, "--set", f"{name}={word}", SCRIPT, "init", "finalize")["cvars"])
    assert cvars[name]["value"] == truth


@needs_mpich
def test_a_bad_environment_is_not_blamed_on_a_setting():
    env = {"MPIR_CVAR_NOLOCAL": "perhaps"}
    result = run(PVARIUM, "run", f"--set={HOST_NUMBER}=4", "true", env=env, status=2)
    assert "in the environment" in result.stderr and "did you mean" not in result.stderr


def test_run_passes_on_arguments_status_and_signals():
    assert run(PVARIUM, "run", "echo", "-o", "--help").stdout == "-o --help\n"
    assert run(PVARIUM, "run", "--", "echo", "x").stdout == "x\n"
    run(PVARIUM, "run", SCRIPT, "init", "finalize", "exit=7", status=7)
    run(PVARIUM, "run", "sh", "-c", "kill -TERM $$", status=-signal.SIGTERM)


def test_run_keeps_an_existing_preload():
    out = run(PVARIUM, "run", "printenv", "LD_PRELOAD", env=preload(shim("yield"))).stdout
    assert out.startswith(f"{shim('yield')}:") and "libpvarium.so" in out


def test_quiet_and_standard_output():
    result = job(2, PVARIUM, "run", "--quiet", "-o", "-", SCRIPT, "init", "finalize")
    assert validated("dump", result.stdout)["job"]["ranks"] == 2
    assert result.stderr == "" and os.listdir() == []


def test_dump_makes_the_grids_on_every_rank():
    result = job(3, PVARIUM, "dump", "--dims", "720720,4", "--dims=72, 2")
    pvars = named(validated("dump", result.stdout)["pvars"])
    assert pvars["dims_calls"]["per_rank"] == [2, 2, 2] and result.stderr == ""
    assert all(pvar["min"] > 0 for name, pvar in pvars.items() if re.match("dims_(?!host_)", name))


def test_list_as_json():
    listing = validated("list", run(PVARIUM, "list", "--json").stdout)
    assert named(listing["pvars"])["dims_fact"]["continuous"] is False
    cvars = named(listing["cvars"])
    assert cvars["PVARIUM_MAP"]["choices"] == {"auto": 0, "observe": 1, "probe": 2}
    assert cvars[HOST_NUMBER]["provider"] == "host"


@any_mpi
@pytest.mark.parametrize(
    "pattern, names",
    [
        ("DIMS_?A*", ["dims_fact", "dims_basefact", "dims_bal", "dims_calls"]),
        ("npruned", ["dims_npruned"]),
        ("pvarium_map", ["PVARIUM_MAP", "PVARIUM_MAP_DISPLAY", "PVARIUM_MAP_MAX"]),
    ],
)
def test_list_matches_patterns(pattern, names):
    lines = run(PVARIUM, "list", pattern).stdout.splitlines()
    assert [line.split()[1] for line in lines if not line.startswith(" ")] == names


@any_mpi
def test_list_names_the_values_of_an_enum():
    assert "    Values: auto, observe, probe\n" in run(PVARIUM, "list", "PVARIUM_MAP").stdout


@any_mpi
def test_dims_as_text_and_json():
    assert run(PVARIUM, "dims", 72, 2).stdout.splitlines()[0] == "9 x 8"
    result = run(PVARIUM, "dims", 5040, 4, 0, 7, "--json", "--verbose")
    answer = validated("dims", result.stdout)
    assert (answer["given"], answer["dims"]) == ([0, 7, 0, 0], [10, 7, 9, 8])
    counters = {pvar["name"]: pvar["value"] for pvar in answer["pvars"]}
    assert counters["dims_optbalcalls"] == result.stderr.count(": try: ") + 1
    assert counters["dims_npruned"] == result.stderr.count(": cut: ")


@any_mpi
def test_dims_takes_very_many_dimensions():
    assert run(PVARIUM, "dims", 6, 1_000_000).stdout.startswith("3 x 2" + " x 1" * 999_998 + "\n")


def test_a_full_standard_output_is_a_failure():
    with open("/dev/full", "w") as full:
        assert "cannot write" in run(PVARIUM, "list", stdout=full, status=1).stderr
