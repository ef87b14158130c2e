"""Deadlocks of real jobs, and of made-up snapshots against a search by brute force."""

import os
import random
import signal

import pytest
from dumps import sample, saved, verdict
from harness import any_mpi, named, read_dump
from lives import eventually, live_job, pvarium, snapshot
from planted import PLANTED, line_of

pytestmark = pytest.mark.any_version


def deadlock_in(path):
    return next((each for each in verdict(path)["findings"] if each["id"] == "deadlock"), None)


def deadlock_in_top():
    return " ".join(pvarium("top", "--stuck=0.3").stdout.partition("\n\n")[2].split())


@pytest.mark.parametrize(
    "name, ranks, words",
    [
        (
            "ring",
            3,
            [
                "0 waits for rank 1, which waits for 2, which waits for 0",
                "MPI_Wait for MPI_Irecv with tag 7",
            ],
        ),
        (
            "polled_ring",
            3,
            ["for rank 0: a loop of MPI_Test for MPI_Irecv with tag 7 on MPI_COMM_WORLD"],
        ),
        (
            "wrong_comm",
            3,
            ["not in the same collective", "for rank 0: MPI_Barrier on solver", "): ranks 0-1."],
        ),
        ("head_to_head", 2, ["for rank 1: MPI_Send with tag 7"]),
    ],
)
def test_top_explains_a_hang(name, ranks, words):
    with live_job(ranks, PLANTED, name):
        text = eventually(lambda: (shown := deadlock_in_top()) and words[-1] in shown and shown)
    assert all(each in text for each in words), text


def test_a_snapshot_and_the_dump_of_a_cancelled_job_name_the_cycle():
    with live_job(4, PLANTED, "cycle") as live:
        eventually(
            lambda: min([call["seconds"] for call in snapshot()["snapshot"]["calls"]] or [0]) > 2.1
        )
        pvarium("snapshot", "-o", "running.json")
        pids = [live.pid(rank) for rank in range(4)]
        os.kill(pids[0], signal.SIGTERM)
        live.process.wait(60)
    eventually(lambda: os.path.exists("pvarium.json"))
    assert named(read_dump()["pvars"])["process_id"]["per_rank"] == pids
    for path in ["running.json", "pvarium.json"]:
        first = verdict(path)["findings"][0]
        assert (first["id"], first["ranks"]) == ("deadlock", "0-1")
        for rank in range(2):
            assert first["evidence"][rank].startswith(f"Rank {rank} (process {pids[rank]} on ")
            assert first["evidence"][rank].endswith(
                f"for rank {1 - rank}: MPI_Recv with tag 7 on MPI_COMM_WORLD, "
                f"in receive_from (planted.c:{line_of('receives')})."
            )
        assert first["evidence"][2].startswith("Blocked in MPI_Barrier") and first["evidence"][
            2
        ].endswith("ranks 2-3.")


@any_mpi
def test_a_rank_that_computes_for_long_is_no_deadlock():
    with live_job(3, PLANTED, "long_work"):
        eventually(lambda: "stuck in a call: 0-1" in pvarium("top", "--stuck=0.3").stdout)
        assert not deadlock_in_top()


def call_of(rank, function, peer=None, **more):
    call = {
        "rank": rank,
        "function": function,
        "peer": peer,
        "seconds": 9,
        "members": "0-5",
        "communicator": "all",
    }
    return {**call, **({} if peer is None else {"tag": 1}), **more}


def with_calls(calls, **more):
    dump = sample()
    dump["job"]["complete"] = False
    dump["snapshot"] = {"state": "running", "seen": "0-5", "calls": calls, **more}
    return saved(dump)


def blocked_by_brute_force(calls):
    blocked = {call["rank"]: call for call in calls}

    def can_go_on(call):
        other = blocked.get(call["peer"])
        if call["peer"] is None or call["peer"] == "any":
            has_message = any(
                each["function"] == "MPI_Send" and each["peer"] == call["rank"] for each in calls
            )
            are_all_in = [each["function"] for each in calls] == [call["function"]] * 6
            return len(blocked) < 6 or (has_message if call["peer"] else are_all_in)
        is_pair = other and {call["function"], other["function"]} == {"MPI_Send", "MPI_Recv"}
        return not other or (is_pair and other["peer"] in [call["rank"], "any"])

    while free := [rank for rank, call in blocked.items() if can_go_on(call)]:
        del blocked[free[0]]
    return set(blocked)


@any_mpi
def test_random_calls_against_brute_force():
    generator, verdicts = random.Random(23), []
    for _ in range(120):
        calls = []
        for rank in range(6):
            peer = generator.choice([other for other in range(6) if other != rank])
            kinds = [
                ("MPI_Recv", peer),
                ("MPI_Send", peer),
                ("MPI_Recv", "any"),
                ("MPI_Barrier", None),
                ("MPI_Bcast", None),
            ]
            calls += [call_of(rank, *generator.choice(kinds))] * (generator.random() < 0.9)
        blocked, found = blocked_by_brute_force(calls), deadlock_in(with_calls(calls))
        assert bool(found) == bool(blocked), calls
        assert not found or int(found["ranks"][0]) in blocked
        verdicts.append(bool(found))
    assert 30 < sum(verdicts) < 90


@any_mpi
@pytest.mark.parametrize(
    "doubt", [{"seconds": 1}, {"other_threads": 1}, {"silent": True}, {"function": "MPI_Send"}]
)
def test_in_doubt_a_rank_can_go_on(doubt):
    first, second = call_of(0, "MPI_Recv", 1), call_of(1, "MPI_Recv", 0)
    assert deadlock_in(with_calls([first, second]))
    assert not deadlock_in(with_calls([first, {**second, **doubt}]))
    assert not deadlock_in(with_calls([first, second], largest_message=2**30))


@any_mpi
@pytest.mark.parametrize(
    "members, is_blocked",
    [("4-0:-2", True), ("4,0,2", True), ("4-0:-1", False), ("0,2,4...", False)],
)
def test_only_the_members_of_a_communicator_can_end_its_collective(members, is_blocked):
    calls = [call_of(rank, "MPI_Barrier", members=members) for rank in [0, 2]]
    assert bool(deadlock_in(with_calls([*calls, call_of(4, "MPI_Recv", 0)]))) == is_blocked
