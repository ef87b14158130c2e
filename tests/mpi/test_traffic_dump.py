"""Traffic and communicators in the dump and in the summary."""

import json
import re

from harness import (
    PROVIDER,
    PVARIUM,
    SCRIPT,
    any_mpi,
    job,
    named,
    needs_sessions,
    preload,
    program,
    read_dump,
    record,
    run,
    shim,
    validated,
)

ONE_MESSAGE = ["init", "0:bulk=1", "1:receive=0", "finalize"]


def function_pvars(document):
    return {pvar["name"] for pvar in document["pvars"] if re.match(r"mpi_\w+_", pvar["name"])}


def test_functions_that_stayed_zero_are_left_out_unless_asked_for():
    dump = record(3, SCRIPT, *ONE_MESSAGE)
    figures = ["calls", "bytes", "time"]
    assert function_pvars(dump) == {f"mpi_{f}_{x}" for f in ["send", "recv"] for x in figures}
    assert named(dump["pvars"])["mpi_recv_calls"]["per_rank"] == [0, 1, 0]
    assert not [item for item in dump["unreadable"] if item["name"].startswith("mpi_")]

    everything = function_pvars(validated("list", run(PVARIUM, "list", "--json").stdout))
    assert function_pvars(record(3, "--all", SCRIPT, *ONE_MESSAGE)) == everything
    assert function_pvars(validated("dump", job(1, PVARIUM, "dump").stdout)) == everything


def test_one_sided_pairs_are_in_world_ranks():
    traffic = record(3, program("traffic_rma"))["traffic"]
    ring = [{"from": rank, "to": (rank + 1) % 3} for rank in range(3)]
    assert traffic["puts"] == [{**pair, "count": 10, "bytes": 6 * 24 + 3 * 4} for pair in ring]
    assert traffic["gets"] == [{**pair, "count": 8, "bytes": 6 * 24 + 2 * 4} for pair in ring]
    assert traffic["messages"] == []


@any_mpi
def test_a_large_job_has_its_pairs_but_no_square_arrays():
    dump = record(33, SCRIPT, "init", "32:send=7", "7:receive=32", "finalize", timeout=200)
    assert dump["traffic"]["messages"] == [{"from": 32, "to": 7, "count": 1, "bytes": 1}]
    assert [comm["members"] for comm in dump["communicators"]] == ["0-32"]
    assert not {"peer_bytes_sent", "comm_list"} & set(named(dump["pvars"]))


def test_the_summary_tells_who_waited_and_in_what():
    actions = ["init", "1:outlive", "1:send=2", "2:receive=1", "finalize"]
    summary = job(3, PVARIUM, "run", SCRIPT, *actions).stderr
    dump = read_dump()
    times = named(dump["pvars"])["mpi_time"]["per_rank"]
    assert times[2] > 0.2 and times[0] == 0 and dump["job"]["rank_seconds"] > 0.4 + times[2]
    share = 100 * sum(times) / dump["job"]["rank_seconds"]
    assert f"in MPI:   {share:5.1f}% of the ranks' time\n" in summary
    assert re.findall(r"% (MPI_\w+), 1 call\n", summary) == ["MPI_Recv", "MPI_Send"]
    assert f"most on rank 2 ({times[2]:.3g} s), least on rank 0 (0 s)\n" in summary


def test_communicators_are_listed_with_their_members():
    dump = record(6, "--no-live", program("comm_maps"))  # a snapshot would map the world early
    listed = {(c["form"], c["members"], c["size"], c["inter"]) for c in dump["communicators"]}
    assert listed == {
        ("strided", "0-5", 6, False),
        ("strided", "5-1:-2", 3, False),
        ("ranges", "3-5,0-2", 6, False),
        ("bitmap", "0-1,5", 3, False),
        ("dense", "4,0,5,2", 4, False),
        ("strided", "5-1:-2", 3, True),
        ("strided", "4-0:-2", 3, True),
    }
    assert dump["communicators_complete"]


def test_alike_communicators_are_merged():
    dump = record(2, SCRIPT, "init", "name=a\tb\udcff", "comms=3000", "finalize")
    counts = {comm["name"]: comm["count"] for comm in dump["communicators"]}
    assert counts == {"MPI_COMM_WORLD": 1, "a?b\ufffd": 3000} and dump["communicators_complete"]
    assert named(dump["pvars"])["rankmap_strided"]["max"] <= 1


def test_endless_kinds_of_communicator_do_not_grow_the_dump():
    sizes = []
    for count in [1000, 5000]:
        dump = record(
            1,
            "--set",
            "PVARIUM_PROFILE_KIB=128",
            SCRIPT,
            "init",
            "name=step %d",
            f"comms={count}",
            "finalize",
        )
        listed = sum(comm["count"] for comm in dump["communicators"])
        unlisted = named(dump["pvars"])["comm_unlisted"]["sum"]
        assert listed + unlisted == count + 1  # with MPI_COMM_WORLD, which the recorder maps
        assert not dump["communicators_complete"]
        sizes.append(len(json.dumps({**dump, "timeline": None})))  # which follows the time
    assert sizes[1] < 1.01 * sizes[0]


@needs_sessions
def test_a_program_of_sessions_only_has_its_maps():
    """A group that could not be mapped would be reported."""
    actions = ["t-init", "watch=total_messages_sent", "session", "session-end", "print-watched"]
    result = job(2, SCRIPT, *actions, env=preload(PROVIDER, shim("yield")))
    assert (result.stdout, result.stderr) == ("1\n1\n", "")


@needs_sessions
def test_a_session_may_outlast_the_world():
    dump = record(2, SCRIPT, "session", "init", "finalize", "session-end")
    assert [(pair["from"], pair["to"]) for pair in dump["traffic"]["messages"]] == [(0, 0), (1, 1)]
