"""MPI_Dims_create in real jobs. tests/unit/dims.c compares the search with an exhaustive one."""

import math
import re

import pytest
from harness import (
    IS_MPICH,
    PROVIDER,
    PVARIUM,
    SCRIPT,
    SOURCE,
    any_mpi,
    any_version,
    job,
    named,
    needs_mpich,
    preload,
    program,
    read_dump,
    record,
)

OWN = {**preload(PROVIDER), "PVARIUM_DIMS_ENGINE": "own"}


def entries(text):
    numbers = []
    for item in filter(None, text.split(",")):
        count, _, number = item.rpartition("*")
        numbers += [number] * int(count or 1)
    return numbers


def table():
    lines = (SOURCE / "tests/data/grids.tsv").read_text().splitlines()
    return [(line.split("\t") + ["", ""])[:3] for line in lines if not line.startswith("#")]


def call(side, *numbers, env=OWN):
    return job(1, program("dims_call"), side, *numbers, env=env).stdout.splitlines()


@any_mpi
@pytest.mark.parametrize("nnodes, given, expected", table())
def test_known_grids(nnodes, given, expected):
    *errors, result = call("ours", nnodes, len(entries(given)), *entries(given))
    if expected == "error":
        assert len(errors) == 1 and result.split()[1:] == entries(given)
    else:
        assert not errors and result.split() == ["success", *entries(expected)]


@pytest.mark.parametrize("arguments", ["-4 2 0 0", "4 -1 0", "4 2", "7 2 0 -1", "7 2 2 0"])
def test_errors_are_the_pmpi_own(arguments):
    ours = call("ours", *arguments.split())
    assert ours == call("hosts", *arguments.split()) and ours[0].startswith("MPI_ERR_")


@pytest.mark.parametrize("arguments", ["12 2 2 3", "12 3 4 6 0", "0 2 2 0", "0 1 0", "4 2 2 1"])
def test_an_impossible_grid_gets_the_mpis_answer(arguments):
    assert call("ours", *arguments.split()) == call("hosts", *arguments.split())


def test_a_grid_that_only_the_mpi_accepts_costs_one_warning():
    grid = [4, 2, 2, 1] if IS_MPICH else [12, 3, 4, 6, 0]
    result = job(3, program("dims_call"), "ours", *grid, env=preload(PROVIDER))
    assert result.stdout.count("success") == 3
    assert result.stderr.count("\n") == 1 and "This MPI accepts the call" in result.stderr


@pytest.mark.parametrize("arguments", ["0 2 0 0", "4 3 65536 65536 0"])
def test_grids_that_an_mpi_would_die_of_are_dims_errors(arguments):
    error, result = call("ours", *arguments.split())
    hosts_error, hosts_result = call("hosts", 7, 2, 2, 0)
    assert error == hosts_error and error.startswith("MPI_ERR_DIMS")
    assert result.split()[0] == hosts_result.split()[0]


def test_an_error_is_fatal_by_default():
    result = job(1, SCRIPT, "init", "dims=0", "finalize", env=OWN, status=None)
    assert result.returncode != 0 and "grid" not in result.stdout


@needs_mpich
@any_version
@pytest.mark.lengthy
def test_equals_mpich_up_to_a_million_from_two_threads():
    result = job(1, program("dims_sweep"), 1_000_000, env=preload(PROVIDER), timeout=300)
    assert result.stdout == "7000000 calls, 0 differences\n"


@pytest.mark.parametrize("engine", ["auto", "own", "host"])
def test_the_engine_chooses_whose_grid_is_returned(engine):
    arguments = [1017072, 4, 0, 0, 0, 0]
    best, hosts = ["success 1009 14 9 8"], call("hosts", *arguments)
    assert hosts != best
    is_ours = engine == "own" or (engine == "auto" and IS_MPICH)
    got = call("ours", *arguments, env={**OWN, "PVARIUM_DIMS_ENGINE": engine})
    assert got == (best if is_ours else hosts)


def test_the_mpis_worse_grids_are_counted_and_shown():
    sizes = [16, 72, 97, 288, 1000]
    actions = ["init", *(f"1:dims={size}" for size in sizes), "finalize"]
    result = job(2, PVARIUM, "run", SCRIPT, *actions)
    assert result.stdout == job(2, SCRIPT, *actions).stdout

    def best(size):
        return next(
            f"grid {size // d} x {d}" for d in range(math.isqrt(size), 0, -1) if size % d == 0
        )

    worse = sum(line != best(size) for size, line in zip(sizes, result.stdout.splitlines()))
    assert named(read_dump()["pvars"])["dims_host_unbalanced"]["per_rank"] == [0, worse]
    said = f"the MPI library's grid was worse in {worse} calls: 12x6 against 9x8"
    assert (said in result.stderr, "was worse" in result.stderr, worse > 0) == (not IS_MPICH,) * 3


@any_version
@pytest.mark.parametrize("given", ["0,0,0,0", "30*1,0,0,0,0"])
@pytest.mark.parametrize("engine, counted", [("host", 1), ("own", 0)])
def test_the_mpi_is_compared_only_when_it_is_asked(given, engine, counted):
    arguments = [program("dims_call"), "ours", 1017072, len(entries(given)), *entries(given)]
    pvars = named(record(1, "--set", f"PVARIUM_DIMS_ENGINE={engine}", *arguments)["pvars"])
    assert pvars["dims_host_unbalanced"]["sum"] == counted
    ours = "1009x14x9x8" if given[0] == "0" else "1x1x1x1x1x1x1x1x..."
    assert pvars["dims_host_grids"]["per_rank"][0].partition(" against ")[2] == ours * counted


@any_mpi
def test_results_are_not_cached():
    def pvars(calls):
        job(1, PVARIUM, "dump", "-o", "grids.json", *["--dims", "5040,3"] * calls)
        return named(read_dump("grids.json")["pvars"])

    once, twice = pvars(1), pvars(2)
    for name in ["dims_calls", "dims_optbalcalls", "dims_ndivmade"]:
        assert twice[name]["sum"] == 2 * once[name]["sum"] > 0


def results_in(trace):
    return sorted(re.findall(r"^pvarium\[(\d+)\]: dims (\d+): result", trace, re.M))


def traced_grids(ranks, actions, env=None):
    env = {**preload(PROVIDER), **(env or {})}
    return results_in(job(ranks, SCRIPT, *actions.split(), env=env).stderr)


def test_the_trace_comes_in_whole_lines_marked_with_the_rank():
    env = {**OWN, "PVARIUM_DIMS_VERBOSE": " Yes\r"}
    err = job(3, program("dims_call"), "ours", 1017072, 4, 0, 0, 0, 0, env=env).stderr
    assert results_in(err) == [(str(rank), "1017072") for rank in range(3)]
    line = re.compile(r"pvarium\[\d\]: dims 1017072: ([a-z ]+): \d+( x \d+)*")
    steps = {line.fullmatch(text)[1] for text in err.splitlines()}
    assert steps == {"factors", "alone", "first guess", "try", "best so far", "cut", "result"}
    assert "alone: 1009\n" in err and "result: 1009 x 14 x 9 x 8\n" in err


@pytest.mark.parametrize(
    "cvar", ["PVARIUM_DIMS_VERBOSE", pytest.param("MPIR_CVAR_DIMS_VERBOSE", marks=needs_mpich)]
)
def test_the_trace_is_switched_by_mpit_and_by_the_environment(cvar):
    actions = f"init t-init dims=2 1:on={cvar} dims=4 off={cvar} dims=6 finalize"
    assert traced_grids(2, actions) == [("1", "4")]
    assert traced_grids(1, "init dims=8 finalize", {cvar: "1"}) == [("0", "8")]


@needs_mpich
def test_mpichs_other_names_for_a_cvar_count():
    env = {"MPICH_DIMS_VERBOSE": "1", "MPICH_NAMESERV_FILE_PUBDIR": "/pub"}
    cvars = named(record(1, SCRIPT, "init", "finalize", env=env)["cvars"])
    assert cvars["PVARIUM_DIMS_VERBOSE"]["value"] is True
    assert cvars["MPIR_CVAR_NAMESERV_FILE_PUBDIR"]["value"] == "/pub"
