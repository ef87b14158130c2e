"""The times of short and frequent calls, against a shim that gives them known ones."""

import pytest
from harness import PROVIDER, PVARIUM, any_mpi, job, named, preload, program, read_dump, run, shim
from sites import check_sums

FREQUENT = program("frequent")
SLOW = preload(PROVIDER, shim("slow_requests"))


def by_function(dump):
    """The site of each with the most calls."""
    sites = sorted(dump["call_sites"], key=lambda site: site["calls"])
    return {site["function"]: site for site in sites}


def sampled(functions, *arguments, env):
    """Sampling stops for a while after each preemption, so a busy machine may need more tries."""
    for _ in range(20):
        printed = job(1, PVARIUM, "run", "--quiet", FREQUENT, *arguments, env=env).stdout
        dump = read_dump()
        sites = by_function(dump)
        shares = [sites[f].get("sampled_seconds", 0) / sites[f]["seconds"] for f in functions]
        queued = named(dump["pvars"])["run_queue_time"]["sum"] / dump["job"]["wall_seconds"]
        if min(shares) > 0.1 and queued < 0.02:
            return dump, printed
    pytest.fail(f"too little of {functions} was sampled: {shares}")


@any_mpi
def test_sampled_times_are_marked_and_right_and_no_long_call_is_missed():
    dump, printed = sampled(["MPI_Irecv", "MPI_Test"], "rounds", 200000, env=SLOW)
    in_irecv, in_test, _ = map(float, printed.split())
    check_sums(dump)
    sites, pvars = by_function(dump), named(dump["pvars"])
    assert sites["MPI_Irecv"]["seconds"] == pytest.approx(in_irecv, rel=0.02)
    # The way into the shim and out of it is a few percent of so short a call.
    assert sites["MPI_Test"]["seconds"] == pytest.approx(in_test, rel=0.07)
    assert {site["calls"] for site in sites.values()} == {200000}
    assert sites["MPI_Irecv"]["bytes"] == sites["MPI_Send"]["bytes"] == 8 * 200000
    assert sites["MPI_Send"]["seconds"] > 0.2
    assert sites["MPI_Send"]["longest_seconds"] == pytest.approx(0.1, rel=0.05)
    assert "sampled_seconds" not in sites["MPI_Send"] and "sampled_seconds" not in sites["MPI_Wait"]
    marked = sum(site.get("sampled_seconds", 0) for site in dump["call_sites"])
    assert pvars["sampled_time"]["sum"] == pytest.approx(marked)
    assert 20000 < pvars["untimed_calls"]["sum"] < 400000
    assert pvars["mpi_time"]["sum"] <= dump["job"]["wall_seconds"]
    text = run(PVARIUM, "report", "pvarium.json").stdout
    assert " ~" in text and "random sample" in text


@any_mpi
def test_a_tools_timer_holds_every_call():
    printed = job(1, PVARIUM, "run", "--quiet", FREQUENT, "timer", 20000, env=SLOW).stdout
    assert "added only" not in printed and by_function(read_dump())["MPI_Send"]["calls"] >= 20000


@any_mpi
def test_sampling_can_be_switched_off():
    job(1, PVARIUM, "run", "--set", "PVARIUM_SAMPLING=off", FREQUENT, "rounds", 100000, env=SLOW)
    assert named(read_dump()["pvars"])["untimed_calls"]["sum"] == 0


def test_an_untimed_test_counts_what_it_completes():
    job(1, PVARIUM, "run", FREQUENT, "finds", 200, env=preload())
    dump = read_dump()
    check_sums(dump)
    pvars = named(dump["pvars"])
    assert pvars["mpi_irecv_bytes"]["sum"] == 200 * (8 + 16 + 24 + 32)
    for function in ["test", "testany", "testsome", "testall", "iprobe"]:
        assert 200 * 1001 <= pvars[f"mpi_{function}_calls"]["sum"] < 200 * 1100
    assert pvars["untimed_calls"]["sum"] > 0
    assert pvars["mpi_time"]["sum"] + pvars["polling_time"]["sum"] <= dump["job"]["wall_seconds"]


@any_mpi
def test_the_overhead_in_a_dump_follows_the_calls():
    def overhead(rounds):
        job(1, PVARIUM, "run", FREQUENT, "rounds", rounds, env=preload())
        dump = read_dump()
        seconds = dump["overhead"]["seconds"]
        assert seconds == named(dump["pvars"])["overhead_time"]["max"]
        assert dump["overhead"]["share"] == pytest.approx(seconds / dump["job"]["wall_seconds"])
        return seconds

    assert 0 < min(overhead(1) for _ in range(3)) + 0.01 < overhead(2000000)
    assert "went to pvarium" in run(PVARIUM, "report", "pvarium.json").stdout
