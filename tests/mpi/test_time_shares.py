"""Times and shares of time, against the sleeps of known jobs."""
import re

import pytest

from dumps import found, report, sample, saved, sections
from harness import (
    PVARIUM,
    SCRIPT,
    any_mpi,
    job,
    named,
    needs_open_mpi,
    program,
    read_dump,
    record,
    run,
)

pytestmark = pytest.mark.any_version

LATE = "The other ranks wait for"
CONDENSED = pytest.mark.parametrize("limit", ["1024", "1"])


def about(seconds):
    """A sleep lasts longer on a busy machine."""
    return pytest.approx(seconds + 0.05, abs=0.15)


def shares_in(text):
    return [float(share) for share in re.findall(r"([\d.]+)%", text)]


@pytest.mark.parametrize(
    "way, function, seconds",
    [
        ("threads", "recv", 0.6 + 0.4 + 0.2),
        ("callback", "comm_dup", 0.6),
        pytest.param("callback-threads", "barrier", 0.6, marks=any_mpi),
    ],
)
@pytest.mark.lengthy
def test_calls_that_overlap_count_once(way, function, seconds):
    summary = job(2, PVARIUM, "run", program("overlapping"), way).stderr
    pvars = named(read_dump()["pvars"])
    in_mpi = [0.6, 0 if way == "threads" else 0.6]
    assert pvars["mpi_time"]["per_rank"] == [about(each) for each in in_mpi]
    assert pvars[f"mpi_{function}_time"]["per_rank"][0] == pytest.approx(seconds, rel=0.3)
    share = 100 * sum(in_mpi) / 2.4
    tables = report().split("\nJob\n")[1].split("Spread over ranks")[0]
    for text in [summary.split("parallel efficiency")[0], tables]:
        assert max(shares_in(text)) == pytest.approx(share, abs=8)
    assert "up to" in summary and "shares are upper bounds" in report()
    assert bool(found(LATE)) == (way == "threads")


@pytest.mark.parametrize("way", ["handler", pytest.param("handler-threads", marks=needs_open_mpi)])
def test_a_call_in_an_error_handler_counts_once(way):
    """Among threads, MPICH lets a handler make no call."""
    pvars = named(record(2, program("overlapping"), way)["pvars"])
    assert pvars["mpi_time"]["per_rank"] == [about(0.6), about(0)]
    assert pvars["mpi_send_time"]["per_rank"] == [about(0.6)] * 2


@needs_open_mpi
def test_a_call_that_an_error_handler_leaves_by_a_jump_is_over():
    """MPICH would keep its lock."""
    pvars = named(record(2, program("overlapping"), "jump")["pvars"])
    assert pvars["mpi_time"]["per_rank"] == [about(0.6), about(0)]


@any_mpi
def test_no_share_of_an_older_dump_passes_the_whole():
    dump = sample()
    for pvar in dump["pvars"]:
        if re.fullmatch(r"mpi_(\w+_)?time", pvar["name"]):
            pvar["per_rank"] = [3 * dump["job"]["wall_seconds"]] * dump["job"]["ranks"]
            pvar["sum"] = sum(pvar["per_rank"])
    assert 90 < max(shares_in(report(saved(dump)))) <= 100


@CONDENSED
@pytest.mark.lengthy
def test_shares_are_of_the_time_that_was_counted(limit):
    window = ["pcontrol=1", "0:pause=100", "1:pause=1000", "sum", "pcontrol=0"]
    actions = ["init", "pcontrol=0", "0:pause=500", "sum", *window, "pause=1000", "finalize"]
    summary = job(2, PVARIUM, "run", SCRIPT, *actions, env={"PVARIUM_DUMP_RANKS": limit}).stderr
    assert named(read_dump()["pvars"])["time_paused"]["min"] == about(1.5)
    for text in [summary, " ".join(map(" ".join, sections(report())["Job"]))]:
        in_mpi = re.search(r"([\d.]+)% of the (ranks' )?counted time", text)[1]
        paused = re.search(r"([\d.]+)% of the ranks' time, in which nothing was counted", text)[1]
        assert [float(in_mpi), float(paused)] == pytest.approx([45, 60], abs=7)
    assert "% of the time that it counted" in found(f"{LATE} rank 1 ")


@CONDENSED
def test_a_rank_that_paused_is_not_blamed(limit):
    turns = [action for rank in range(3) for action in [f"{rank}:pause=200", "sum"]]
    actions = ["init", "0:pcontrol=0", *turns, "pcontrol=1", "finalize"]
    record(3, SCRIPT, *actions, env={"PVARIUM_DUMP_RANKS": limit})
    assert not found(LATE) and "counting paused" in report()


@pytest.mark.parametrize("setting", ["DUMP_RANKS=1024", "DUMP_RANKS=1", "MAP_DISPLAY=finalize"])
@pytest.mark.lengthy
def test_the_jobs_time_is_the_longest_ranks(setting):
    for name, late in [("before.json", 300), ("after.json", 900)]:
        actions = ["init", "sum", "0:pause=300", f"1:pause={late}", "finalize"]
        job(2, PVARIUM, "run", "-o", name, "--set", f"PVARIUM_{setting}", SCRIPT, *actions)
    dump = read_dump("after.json")
    assert (dump["job"]["wall_seconds"], dump["job"]["rank_seconds"]) == (about(0.9), about(1.2))
    spread = sections(report("after.json"))["Spread over ranks"]
    row = next(row for row in spread if "MPI_Finalize" in row[0])
    assert row[:3] + row[-1:] == ["wait in MPI_Finalize", "0 s", "1", "0"]
    assert f"waited up to {row[-2]} in MPI_Finalize" in found(f"{LATE} rank 1 ", "after.json")

    dump["job"]["wall_seconds"] = 0.3  # as earlier releases wrote it
    for after in ["after.json", saved(dump)]:
        run(PVARIUM, "diff", "--fail-above", "wall_seconds=50", "before.json", after, status=1)
