"""The first finding of a job is the cause that was planted in it, and a healthy job is told so."""

import os
import re

import pytest
from dumps import report, sections, verdict
from harness import PVARIUM, SCRIPT, job, named, read_dump
from lives import started
from maps import needs_local_tcp, without_shared_memory
from planted import PLANTED, line_of, planted, planted_in_quiet

pytestmark = pytest.mark.any_mpi

CPU = str(min(os.sched_getaffinity(0)))


def first_finding():
    answer = verdict()
    stakes = [finding["seconds"] for finding in answer["findings"]]
    assert stakes == sorted(stakes, reverse=True) and not answer["healthy"]
    assert stakes[0] <= 1.001 * read_dump()["job"]["wall_seconds"]
    return answer["findings"][0]


@pytest.mark.parametrize(
    "name, ranks, cause, concerned, seconds",
    [
        ("idle", 4, "load-imbalance", "0-2", 0.145),
        ("slow_rank", 2, "load-imbalance", "1", 0.2),
        ("late_end", 2, "load-imbalance", "1", 0.2),
        ("serial_part", 2, "load-imbalance", "0", 0.2),
        ("polled", 2, "load-imbalance", "1", 0.3),
        ("turns", 4, "serialization", "0-3", 0.42),
        ("pipeline", 3, "serialization", "0-2", 0.4),
        ("late_sender", 2, "late-sender", "1", 0.4),
        ("late_receiver", 2, "late-receiver", "1", 0.4),
    ],
)
def test_ranks_that_wait(name, ranks, cause, concerned, seconds):
    planted(name, ranks)
    first = first_finding()
    assert (first["id"], first["ranks"]) == (cause, concerned)
    assert first["seconds"] == pytest.approx(seconds, rel=0.25)


@pytest.mark.parametrize(
    "name, cause, place",
    [
        (
            "small_writes",
            "small-io",
            f"MPI_File_write_at in small_writes (planted.c:{line_of('writes')})",
        ),
        ("small_reads", "small-io", "MPI_File_read_at in small_reads"),
        ("tiny_messages", "small-messages", "MPI_Sendrecv in exchange"),
        ("transposes", "mpi-bound", "MPI_Alltoall in exchange"),
    ],
)
def test_calls_that_cost(name, cause, place):
    planted_in_quiet(name, 2)
    first = first_finding()
    assert first["id"] == cause and first["place"].startswith(place)


@pytest.mark.parametrize("name", ["tiny_messages", "computing"])
def test_two_ranks_on_one_core(name):
    job(2, "taskset", "-c", CPU, PVARIUM, "run", PLANTED, name)
    first = first_finding()
    assert (first["id"], first["ranks"]) == ("shared-cores", "0-1")
    assert f"2 ranks share 1 CPU: ranks 0-1 may run on CPU {CPU}." in first["evidence"][0]
    (row,) = read_dump()["cpus"]
    assert (row["cpus"], row["cores"], row["ranks_on_cores"]) == (CPU, 1, 2)


def test_the_machines_times_are_within_the_jobs():
    """Ranks on one core wait long for it while pvarium starts and ends."""
    job(3, "taskset", "-c", CPU, PVARIUM, "run", SCRIPT, "init", "finalize")
    pvars = named(read_dump()["pvars"])
    elapsed, used, queued = (
        pvars[name]["per_rank"] for name in ["time_since_init", "cpu_time", "run_queue_time"]
    )
    assert all(max(cpu, queue) < time + 0.0005 for time, cpu, queue in zip(elapsed, used, queued))


def test_another_process_on_the_core():
    with started("taskset", "-c", CPU, "sh", "-c", "while :; do :; done"):
        job(1, "taskset", "-c", CPU, PVARIUM, "run", PLANTED, "computing")
    first = first_finding()
    assert first["id"] == "shared-cores" and "other work" in first["title"]
    assert named(read_dump()["pvars"])["cpu_time"]["sum"] == pytest.approx(0.24, rel=0.2)


@needs_local_tcp
def test_a_slow_transport_comes_before_the_messages_that_it_slows():
    planted_in_quiet("tiny_messages", 2, *without_shared_memory("1"))
    ids = [finding["id"] for finding in verdict()["findings"]]
    assert ids.index("tcp-within-host") < ids.index("small-messages")


@pytest.mark.parametrize(
    "name, ranks",
    [
        ("balanced", 2),
        ("halo", 3),
        ("overlap", 2),
        ("checkpoint", 2),
        ("independent", 4),
        ("computing", 1),
    ],
)
def test_a_healthy_job_is_told_so(name, ranks):
    (planted_in_quiet if name in ["overlap", "computing"] else planted)(name, ranks)
    answer = verdict()
    assert answer["healthy"] and answer["findings"] == []
    assert answer["time"]["polling"] < 0.05 * answer["time"]["useful"]
    assert re.match(r"The job is healthy.* efficiency is (\d\d|100)%", " ".join(report().split()))


@pytest.mark.parametrize(
    "name, cause, concerned", [("idle", "load-imbalance", "0-2"), ("turns", "serialization", "0-3")]
)
def test_a_condensed_dump_has_the_same_answer(name, cause, concerned):
    dump = planted(name, 4, "--set", "PVARIUM_DUMP_RANKS=1")
    assert dump["condensed"]["values"] and dump["waits"]
    assert (first_finding()["id"], first_finding()["ranks"]) == (cause, concerned)


def test_the_first_screen_and_the_summary_have_the_answer():
    summary = job(2, PVARIUM, "run", PLANTED, "slow_rank").stderr
    assert re.search(r"pvarium: parallel efficiency is 6\d% \(load balance 6\d%", summary)
    assert "pvarium: finding:  The other ranks wait for rank 1\n" in summary
    screen = "\n".join(report().splitlines()[:24])
    assert re.search(r"^  \[#{35,45}\.{15,25}=*\]\n  # useful 6\d\.\d%  \. waiting 3", screen, re.M)
    assert (
        screen.index("\nFindings\n")
        < screen.index("\nTop call sites\n")
        < screen.rindex("planted.c")
    )
    tables = sections(report())
    assert not {"Message sizes", "Collective choices", "Libraries' variables", "Files"} & set(
        tables
    )
    assert tables["Connections"][0] == ["Ranks of one host talk through shared memory."]
