"""Efficiencies, waiting and who causes it, against known sleeps."""

import os
from statistics import median

import pytest
from dumps import SAMPLE, sample, samples, saved, verdict
from harness import (
    IS_MPICH,
    PVARIUM,
    SCRIPT,
    any_mpi,
    named,
    on_cluster,
    read_dump,
    record,
    run,
    validated,
)
from lives import live_job, pvarium
from maps import THREE_HOSTS, cluster_job
from planted import line_of, planted, within_a_tenth


def efficiency(balance, communication):
    figures = {
        "parallel": balance * communication,
        "load_balance": balance,
        "communication": communication,
    }
    return pytest.approx(figures, abs=0.07)


def figures_of(holder):
    return {key: value for key, value in holder["efficiency"].items() if key != "seconds"}


def site_of(dump, function):
    return next(site for site in dump["call_sites"] if site["function"] == function)


def longest_wait_of(dump, rank):
    return next(wait for wait in dump["waits"] if wait["rank"] == rank)


@any_mpi
def test_the_efficiencies_of_a_job_and_its_regions():
    dump = planted("idle", 4)
    for holder in [
        dump,
        *dump["regions"],
        verdict(),
        verdict("pvarium.json", "--region", "second"),
    ]:
        assert figures_of(holder) == efficiency(0.758, 0.98)
    series = samples(
        run(PVARIUM, "export", "--format=prometheus", "--job=7", "pvarium.json").stdout
    )
    assert series['pvarium_job_load_balance{job_id="7"}'] == pytest.approx(
        dump["efficiency"]["load_balance"]
    )
    assert figures_of(planted("turns", 4)) == efficiency(1, 0.3)


@any_mpi
def test_the_efficiencies_over_time():
    bins = planted("drift", 2)["timeline"]["efficiency"]["load_balance"]
    assert median(bins[: len(bins) // 2]) > 0.95
    half = len(bins) // 2
    assert median(bins[half:]) == pytest.approx(0.5, abs=0.02)


@any_mpi
def test_a_dump_of_the_first_release_gets_them_too():
    dump = sample()
    assert "efficiency" not in dump and "efficiency" in verdict(SAMPLE)
    dump["job"]["wall_seconds"] = 10
    dump["pvars"] = [pvar for pvar in dump["pvars"] if pvar["name"] != "time_since_init"]
    named(dump["pvars"])["mpi_time"]["per_rank"] = [2, 2, 2, 6, 6, 6]
    answer = verdict(saved(dump))
    assert figures_of(answer) == pytest.approx(
        {"parallel": 0.6, "load_balance": 0.75, "communication": 0.8}
    )
    assert answer["time"] == pytest.approx({"useful": 6, "mpi": 4})


@any_mpi
def test_top_shows_them():
    with live_job(2, SCRIPT, "init", "0:receive=1", "await=stop"):
        run("sleep", 1)
        assert "(load balance 5" in pvarium("top").stdout.splitlines()[1]


@pytest.mark.parametrize(
    "name, ranks, function, seconds, waiter, late",
    [
        ("slow_rank", 2, "MPI_Allreduce", 0.4, 0, 1),
        ("serial_part", 2, "MPI_Bcast", 0.4, 1, 0),
        ("late_sender", 2, "MPI_Recv", 0.4, 0, 1),
        ("late_receiver", 2, "MPI_Send", 0.4, 0, 1),
        ("waitall", 4, "MPI_Waitall", 0.48, 0, 2),
    ],
)
def test_the_waiting_at_a_site_and_whom_it_is_for(name, ranks, function, seconds, waiter, late):
    dump = planted(name, ranks)
    assert site_of(dump, function)["wait_seconds"] == within_a_tenth(seconds)
    wait = longest_wait_of(dump, waiter)
    assert (wait["for"], wait["seconds"]) == (late, within_a_tenth(seconds))


def test_a_wait_for_any_source_knows_its_peer():
    wait = longest_wait_of(planted("any_source", 3), 0)
    assert (wait["for"], wait["seconds"]) == (2, within_a_tenth(0.4))


@any_mpi
def test_a_chain_is_followed_to_its_start():
    dump = planted("chain", 4)
    waits = [longest_wait_of(dump, rank) for rank in range(3)]
    assert [(wait["for"], wait["start"]) for wait in waits] == [(1, 3), (2, 3), (3, 3)]


@pytest.mark.parametrize(
    "name, ranks, function, last",
    [
        ("idle", 4, "MPI_Allreduce", "0-2"),
        ("turns", 4, "MPI_Allreduce", ""),
        ("late_reduce", 3, "MPI_Reduce", "2"),
        ("polled", 2, "MPI_Iallreduce", "1"),
        # Open MPI lets each of two ranks write by itself.
        ("late_write", 2, "MPI_File_write_at_all" if IS_MPICH else "MPI_File_close", "1"),
    ],
)
def test_who_arrives_last(name, ranks, function, last):
    longest = planted(name, ranks)["collective_waits"][0]
    assert (longest["function"], longest["last"]) == (function, last)


@pytest.mark.parametrize("name", ["polled", "spun"])
def test_polling_is_waiting_whether_it_sleeps_or_spins(name):
    dump = planted(name, 2)
    site = site_of(dump, "MPI_Test")
    assert site["line"] == line_of("polls")
    assert site["polling_seconds"] + site["wait_seconds"] == within_a_tenth(0.6)
    assert named(dump["pvars"])["polling_time"]["sum"] == pytest.approx(
        site["polling_seconds"], rel=0.01
    )
    wait = longest_wait_of(dump, 0)
    assert (wait["for"], wait["seconds"]) == (1, within_a_tenth(0.6))


@any_mpi
def test_a_rank_knows_its_machine():
    cpus = sorted(os.sched_getaffinity(0))
    pvars = named(record(1, SCRIPT, "init", "finalize")["pvars"])
    assert pvars["cpus_allowed"]["per_rank"][0].startswith(str(cpus[0]))
    assert 2**20 < pvars["peak_memory"]["max"] < 2**30


@any_mpi
def test_the_hosts_interfaces_have_moved_what_went_between_them():
    work = [SCRIPT, "init", "0:bulk=5", "5:receive=0", "sum", "finalize"]
    on_cluster(THREE_HOSTS, cluster_job(THREE_HOSTS, PVARIUM, "run", *work))
    pvars = named(read_dump()["pvars"])
    assert pvars["network_bytes_sent"]["per_rank"][0] == within_a_tenth(2**23)
    assert pvars["network_bytes_received"]["sum"] == within_a_tenth(2**23)


@any_mpi
def test_a_scaling_study():
    """Rank 0 works for 0.4 s however many wait for it."""
    for ranks in [4, 1, 2]:
        saved(planted("serial_part", ranks), f"{ranks}.json")
    files = ["4.json", "1.json", "2.json"]
    strong = validated("scaling", pvarium("scaling", "--json", *files).stdout)
    assert [each["file"] for each in strong["runs"]] == sorted(files)
    for each in strong["runs"]:
        assert each["speedup"] == within_a_tenth(1) and each[
            "computation_scaling"
        ] == within_a_tenth(1)
        assert each["scaling_efficiency"] == within_a_tenth(1 / each["ranks"])
    site = strong["call_sites"][0]
    assert (site["function"], site["growth"]) == ("MPI_Bcast", within_a_tenth(0.75))
    weak = validated("scaling", pvarium("scaling", "--json", "--weak", *files).stdout)
    assert weak["runs"][2]["speedup"] == within_a_tenth(4)
    assert "serial_part (planted.c:" in pvarium("scaling", *files, SAMPLE).stdout
    assert "two dumps" in pvarium("scaling", "1.json", status=2).stderr
    cut = read_dump()
    cut["job"]["complete"] = False
    assert (
        "dump.json is not the dump of a whole run"
        in pvarium("scaling", "1.json", saved(cut), status=1).stderr
    )
