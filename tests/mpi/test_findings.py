"""Each finding of pvarium report, on a real job that has the fault and on one that has not."""

import os
import re
import signal

import pytest
from dumps import findings, found, library_pvar, sample, saved
from harness import (
    IS_MPICH,
    PVARIUM,
    SCRIPT,
    STENCIL,
    any_mpi,
    job,
    named,
    needs_all_through_ucx,
    needs_open_mpi,
    on_cluster,
    read_dump,
    record,
)
from lives import calls, eventually, jobs, live_job, pvarium
from maps import (
    OFF_HOST,
    ON_HOST,
    THREE_HOSTS,
    cluster_job,
    needs_local_tcp,
    without_shared_memory,
)

pytestmark = pytest.mark.any_version

TCP = "Ranks of one host talk over TCP"
LATE = "The other ranks wait for"
TINY = "Most messages are tiny"
GRID = "The process grid is lopsided"
CVARS = "Cvars differ between ranks"
INCOMPLETE = "The job is incomplete"


def script(ranks, *actions, **options):
    return record(ranks, SCRIPT, "init", "t-init", *actions, "finalize", **options)


def test_a_sound_job_on_three_hosts_has_none():
    """Its launcher gives each rank and host cvars of their own."""
    work = [SCRIPT, "init", "talk", "cart=3x2", "pause=1500", "pass=10x8", "finalize"]
    on_cluster(THREE_HOSTS, cluster_job(THREE_HOSTS, PVARIUM, "run", *work))
    assert findings() == []


@needs_local_tcp
def test_a_host_without_shared_memory():
    spoilt = without_shared_memory("$(uname -n) = node-b")
    on_cluster(THREE_HOSTS, cluster_job(THREE_HOSTS, *spoilt, PVARIUM, "run", STENCIL, 2))
    assert re.search(r"- Within node-b: TCP \(\S*tcp\S*\) from ranks 2-3. Try: ", found(TCP))
    odd = found("Host node-b is on another transport than the rest")
    method = read_dump()["connections"]["exceptions"][0]["method"]
    assert f"uses {method} within itself, where most hosts use {ON_HOST['method']}." in odd
    assert "node-a" not in odd and ("UCX_TLS" if IS_MPICH else "OMPI_MCA_btl") in odd


@needs_local_tcp
def test_tcp_everywhere_singles_no_host_out():
    job(2, *without_shared_memory("1"), PVARIUM, "run", STENCIL, 2)
    assert found(TCP) and not found("Host ")


@needs_all_through_ucx
def test_tcp_between_ranks_that_mpich_takes_for_hosts():
    dump = record(2, STENCIL, 2, env={"MPIR_CVAR_NOLOCAL": "1", "UCX_TLS": "tcp,self"})
    assert len(dump["connections"]["hosts"]) == 2 and "from ranks 0-1." in found(TCP)


@any_mpi
def test_one_oddity_hides_no_other():
    dump = sample()
    slow = {**OFF_HOST, "method": "ucx=tcp;eth9"}
    dump["connections"]["exceptions"].append({"from": 0, "to": "2", **slow})
    odd = found("2 hosts are on another transport", saved(dump))
    assert "node-b has" in odd and "node-a has ranks 0-1. It reaches 1 host by ucx=tcp;eth9" in odd


@any_mpi
def test_a_host_that_lacks_the_fast_network():
    """No RDMA hardware is at hand, so the map is edited."""
    dump = sample()
    fast = {"method": "ucx=rc;mlx5_0", "kind": "rdma", "evidence": "observed"}
    hosts = [{"name": f"n{rank}", "ranks": str(rank)} for rank in range(6)]
    slow = [{"from": host, "to": "4" if host != 4 else "0-3,5", **OFF_HOST} for host in range(6)]
    dump["connections"].update(hosts=hosts, off_host=fast, exceptions=slow, unused=[])
    odd = found("Host n4 is on another transport", saved(dump))
    assert f"reaches 5 hosts by {OFF_HOST['method']}, where most pairs use ucx=rc;mlx5_0" in odd
    assert odd.count(" has rank") == 1 and not found(TCP, "dump.json")


def test_a_late_rank():
    script(3, "1:pause=1000", "sum")
    late = found(f"{LATE} rank 1 ")
    assert "- MPI_Allreduce in " in late and "Try: Move work from rank 1 " in late


def test_a_rank_that_is_late_only_at_the_end():
    script(3, "2:pause=1000")
    finding = found(f"{LATE} rank 2 ")
    assert re.search(r"waited up to (9\d\d ms|1\.\d\d s) in MPI_Finalize", finding)


@any_mpi
def test_ranks_that_do_not_count_are_not_late():
    """Rank 3 is, and the others wait for it alike, though two of them have no time to show."""
    script(5, "0:off=PVARIUM_TRAFFIC", "4:off=PVARIUM_TRAFFIC", "3:pause=500", "sum")
    assert found(f"{LATE} rank 3 ")


def with_times(in_mpi, in_files):
    """Of the six ranks of a job of 10 s."""
    dump = sample()
    dump["job"]["wall_seconds"] = 10
    named(dump["pvars"])["mpi_time"].update(per_rank=in_mpi)
    for figure, var_class in [("calls", "counter"), ("time", "timer")]:
        pvar = library_pvar(f"mpi_file_write_{figure}", in_files, "seconds", var_class)
        dump["pvars"].append({**pvar, "provider": "pvarium"})
    return saved(dump)


@any_mpi
def test_time_in_files_is_no_waiting():
    assert found(f"{LATE} rank 0 ", with_times([0] + [9] * 5, in_files=[0] * 6))
    assert not found(LATE, with_times([0] + [9] * 5, in_files=[0] + [9] * 5))
    assert found(f"{LATE} rank 0 ", with_times([9] * 6, in_files=[9] + [0] * 5))


@any_mpi
@pytest.mark.parametrize(
    "loads, evidence",
    [
        (["pass=1500x255", "pass=500x256"], "75.0% of 4.00k messages are under 256 B"),
        (["pass=1000x8", "pass=1000x256"], None),
        (["pass=99x8"], None),
        (["pass=500x8", "0:bulk=1", "1:receive=0", "1:bulk=0", "0:receive=1"], None),
        (["puts=1000"], "100.0% of 2.00k messages, puts and gets are under 256 B"),
    ],
)
def test_tiny_messages(loads, evidence):
    script(2, *loads)
    assert evidence in found(TINY) if evidence else not found(TINY)


@any_mpi
def test_tiny_messages_that_cost_nothing_are_let_be():
    dump = script(2, "pass=2000x8")
    assert found(TINY)
    dump["job"]["rank_seconds"] = 21 * named(dump["pvars"])["mpi_time"]["sum"]
    assert not found(TINY, saved(dump))


# Much traffic between the ranks that are neighbours in a row.
HALOS = "pass=1000x65536"


def test_a_prime_number_of_ranks_has_a_lopsided_grid():
    script(5, "dims=5", "cart=5x1", HALOS)
    grid = found(GRID)
    assert "MPI_Dims_create chose 5 x 1. - MPI_Cart_create was given 5 x 1." in grid
    assert grid.endswith("since 5 has no balanced grid: 4 gives 2 x 2.")


@any_mpi
@pytest.mark.parametrize(
    "actions, grids, advice",
    [
        (["cart=2x2", "cart=1x4", "cart=2x2"], ["", "1x4"], "Try: Use 2 x 2,"),
        (["dims=6", "dims=202", "dims=9"], ["101x2", ""], None),
        (["cart=2x2x1", "cart=4x1x1"], ["", "4x1x1"], "Try: Use 2 x 2 x 1,"),
        (["dims-with-side=100", "cart=2x2x1"], ["6x6", "2x2x1"], None),
    ],
)
def test_the_worst_grid_of_the_jobs_ranks_is_judged(actions, grids, advice):
    pvars = named(script(4, *actions, HALOS)["pvars"])
    assert [pvars[f"grid_of_{call}_create"]["per_rank"][3] for call in ["dims", "cart"]] == grids
    assert advice in found(GRID) if advice else not found(GRID)


@any_mpi
def test_a_grid_is_not_blamed_for_waiting_or_for_traffic_that_is_not_its_own():
    script(4, "cart=4x1", "0:pause=500", "pass=10x65536", "1:pause=500", "sum")
    assert not found(GRID)
    dump = script(4, "cart=4x1", HALOS)
    assert found(GRID)
    for pair in dump["traffic"]["messages"]:
        pair["to"] = (pair["from"] + 2) % 4
    assert not found(GRID, saved(dump))
    dump = read_dump()
    named(dump["pvars"])["mpi_time"]["min"] = 0
    assert not found(GRID, saved(dump))


@needs_open_mpi
def test_a_worse_grid_of_the_mpi():
    """No smaller grid is worse, so the dump of a small job is made that of 72 ranks."""
    dump = script(2, "dims=72", HALOS)
    assert not found(GRID)
    dump["job"]["ranks"] = 72
    for pvar in dump["pvars"]:
        pvar["per_rank"] *= 36
    named(dump["pvars"])["mpi_time"]["min"] = dump["job"]["rank_seconds"]
    finding = found(GRID, saved(dump))
    assert re.search("12x6 against 9x8.* Try: Set PVARIUM_DIMS_ENGINE=own", finding)


def test_cvars_that_differ():
    name = "MPIR_CVAR_BCAST_MIN_PROCS" if IS_MPICH else "coll_tuned_priority"
    variable = name if IS_MPICH else f"OMPI_MCA_{name}"
    by_rank = f'export {variable}=$((30 + ${{PMI_RANK:-$OMPI_COMM_WORLD_RANK}} % 2)); exec "$@"'
    actions = ["init", "t-init", "2:on=PVARIUM_QUIET", "finalize"]
    job(3, "sh", "-c", by_rank, "sh", PVARIUM, "run", SCRIPT, *actions)
    differing = found(CVARS)
    assert f"- {name} is 30 on ranks 0,2; 31 on rank 1." in differing
    assert "- PVARIUM_QUIET is false on ranks 0-1; true on rank 2." in differing
    assert differing.count(" - ") == 2


def test_a_job_that_hangs_and_is_killed():
    with live_job(4, SCRIPT, "init", "0:receive=2", "1:sum", "3:sum", "await=stop") as live:
        eventually(lambda: len(calls()) == 3)
        pvarium("snapshot", "-o", "running.json")
        for pid in [live.pid(rank) for rank in range(4)]:
            try:
                os.kill(pid, signal.SIGKILL)
            except ProcessLookupError:  # the launcher was quicker
                pass
        live.process.wait(60)
    eventually(lambda: jobs()[0]["state"] == "dead")
    pvarium("snapshot", "-o", "dead.json")
    for path, end in [("running.json", "was still running"), ("dead.json", "died")]:
        assert re.match(
            rf"{INCOMPLETE}: it {end}.* - In MPI_Allreduce for up to \S+ \w+: ranks 1,3. "
            r"- In MPI_Recv with rank 2 for \S+ \w+: rank 0. - In no counted call: rank 2. ",
            found(INCOMPLETE, path),
        )


@any_mpi
def test_ranks_without_values_are_named():
    dump = sample()
    dump["job"]["complete"] = False
    named(dump["pvars"])["dims_calls"]["per_rank"][2:4] = [None, None]
    assert "No values from ranks 2-3." in found(INCOMPLETE, saved(dump))
    dump["snapshot"] = {"state": "dead", "seen": "0-1", "calls": []}
    assert "Not in sight of the snapshot: ranks 2-5." in found(INCOMPLETE, saved(dump))
