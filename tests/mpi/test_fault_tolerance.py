"""Jobs that outlive a rank, with Open MPI 5's ULFM."""
import pytest

from dumps import found
from harness import (
    MPI_NAME,
    PVARIUM,
    SCRIPT,
    SOURCES,
    compile_program,
    launcher,
    named,
    read_dump,
    run,
)
from lives import eventually, jobs, pvarium, started

pytestmark = pytest.mark.skipif(
    not MPI_NAME.startswith("Open MPI 5"), reason="no-ulfm: only Open MPI 5 outlives a rank"
)


def tolerant(ranks, *command):
    return [*launcher(ranks), "--with-ft", "ulfm", PVARIUM, "run", *command]


@pytest.mark.parametrize(
    "dead, setting",
    [(2, "PVARIUM_COLL=host"), (0, "PVARIUM_COLL=select"), (3, "PVARIUM_MAP_DISPLAY=finalize")],
)
def test_the_survivors_finish_and_the_dead_rank_has_no_figures(dead, setting):
    command = tolerant(4, "--set", setting, compile_program(SOURCES / "failing_rank.c"), dead)
    assert run(*command, status=None, timeout=30).stdout == "3 survivors\n" * 3
    dump = read_dump()
    assert all(pvar["per_rank"][dead] is None for pvar in dump["pvars"])
    calls = named(dump["pvars"])["dims_calls"]["per_rank"]
    assert calls == [None if rank == dead else 1 for rank in range(4)]
    assert f"No values from rank {dead}." in found("The job is incomplete")


def test_a_condensed_dump_counts_the_survivors_only():
    program = compile_program(SOURCES / "failing_rank.c")
    run(*tolerant(4, "--set", "PVARIUM_DUMP_RANKS=2", program, 0), status=None, timeout=30)
    calls = named(read_dump()["pvars"])["dims_calls"]
    assert (calls["sum"], calls["most"]["ranks"]) == (3, "1-3")


def test_a_change_that_needs_agreement_is_refused_and_a_local_one_is_made():
    with started(*tolerant(2, SCRIPT, "init", "await=stop")):
        eventually(lambda: [entry["seen"] for entry in jobs()] == ["0-1"])
        said = pvarium("set", "--timeout=30", "PVARIUM_COLL=select", "PVARIUM_QUIET=1", status=1)
    refused, made = said.stdout.splitlines()
    assert "0 of 2" in refused and "tolerates faults" in refused and "2 of 2" in made
