"""The rank record, as readers find it while its rank is busy, dead or damaged."""

import json
import os
import random
import struct
from pathlib import Path

import pytest
from harness import (
    OF_ITEMS,
    OF_MACHINE,
    PVARIUM,
    SCRIPT,
    any_mpi,
    job,
    named,
    preload,
    program,
    record,
    shim,
    validated,
)
from installs import needs_top
from lives import (
    RANK_AT,
    RANKS_AT,
    eventually,
    jobs,
    live_directory,
    live_job,
    pvarium,
    snapshot,
    value_of,
)

pytestmark = pytest.mark.any_version

HABITS = program("habits")
ON_A_NETWORK_DISK = preload(shim("yield"), shim("network_disk"))


def figures(dump):
    return {pvar["name"]: pvar["per_rank"][0] for pvar in dump["pvars"]}


@pytest.mark.parametrize("calls", [1, 54321])
def test_a_killed_rank_loses_no_finished_call(calls):
    job(1, PVARIUM, "run", HABITS, "killed", calls, status=None)
    dump = snapshot()
    last = figures(dump)
    assert dump["snapshot"]["state"] == "dead"
    assert last["mpi_sendrecv_replace_calls"] == last["total_messages_sent"] == calls
    assert last["total_bytes_sent"] == 4 * calls and sum(last["message_sizes"]) == calls
    assert 0 < last["mpi_time"] <= last["time_since_init"]
    assert dump["traffic"]["messages"] == [{"from": 0, "to": 0, "count": calls, "bytes": 4 * calls}]


@pytest.mark.parametrize("env", [{}, ON_A_NETWORK_DISK], ids=["in-place", "copied"])
def test_a_busy_rank_shows_no_impossible_value(env):
    with live_job(1, HABITS, "busy", env=env) as live:
        eventually(lambda: value_of("total_messages_sent")[0])
        is_mapped = Path(f"/proc/{live.pid(0)}/maps").read_text().count(str(live.directory)) > 1
        assert is_mapped == (env == {})
        seen = []
        while len(seen) < 100 or seen[0]["total_messages_sent"] == seen[-1]["total_messages_sent"]:
            result = pvarium("snapshot")
            assert result.stderr == ""
            dump = json.loads(result.stdout)
            now = figures(dump)
            (cell,) = dump["traffic"]["messages"]
            assert now["mpi_sendrecv_replace_calls"] >= now["total_messages_sent"]
            assert now["mpi_sendrecv_replace_calls"] >= cell["count"]
            assert now["total_messages_sent"] == sum(now["message_sizes"])
            assert now["total_bytes_sent"] % 4 == 0 and cell["bytes"] <= 4 * cell["count"]
            assert now["mpi_time"] + now.get("time_under_way", 0) <= now["time_since_init"] + 1e-9
            seen.append(now)
        live.end()
    for name in ["mpi_sendrecv_replace_calls", "total_bytes_sent", "mpi_time"]:
        series = [each[name] for each in seen]
        assert series == sorted(series)


@any_mpi
def test_a_forked_child_counts_nothing_into_its_parents_record():
    with live_job(1, SCRIPT, "init", "dims=4", "fork=4", "dims=4", "sum", "await=stop"):
        eventually(lambda: value_of("mpi_allreduce_calls") == [1])
        assert value_of("dims_calls") == [2]


def damaged_forms(sound):
    def with_int(offset, number):
        return sound[:offset] + struct.pack("i", number) + sound[offset:][4:]

    return [
        b"",
        sound[:100],
        sound[: len(sound) // 3],
        random.Random(7).randbytes(len(sound)),
        b'{"schema": "pvarium-live/1"}\n' * 1000,
        sound.replace(b"pvarium-rank/1", b"pvarium-rank/2"),
        sound.replace(b"exit=0", b"exit=1"),
        with_int(RANK_AT, 0),
        with_int(RANKS_AT, 2_000_000_000),
        with_int(RANKS_AT, 9),
    ]


@any_mpi
@needs_top
def test_a_cut_or_foreign_file_is_named_and_skipped():
    job(3, PVARIUM, "run", SCRIPT, "init", "sum", "exit=0", status=None)
    (directory,) = live_directory().iterdir()
    eventually(lambda: jobs()[0]["state"] == "dead")
    victim = directory / "rank-1"
    for form in [*damaged_forms(victim.read_bytes()), "fifo", "link"]:
        victim.unlink()
        if form == "fifo":
            os.mkfifo(victim)
        elif form == "link":
            victim.symlink_to("rank-0")
        else:
            victim.write_bytes(form)
        result = pvarium("snapshot")
        assert "skipping rank-1" in result.stderr and "ranks 0,2 of 3" in result.stderr
        assert named(json.loads(result.stdout)["pvars"])["dims_calls"]["per_rank"] == [0, None, 0]
        pvarium("top", "--job", jobs()[0]["id"])
    for path in directory.glob("catalog-*"):
        path.write_bytes(path.read_bytes()[:-1])
        result = pvarium("snapshot")
        assert f"skipping {path.name}" in result.stderr
        validated("dump", result.stdout)
    for rank in [0, 2]:
        (directory / f"rank-{rank}").write_text("x")
    assert "no snapshot that can be read" in pvarium("snapshot", status=1).stderr


def read_by_client(rank):
    lines = (line.split("\t") for line in Path(f"client-{rank}").read_text().splitlines())
    return {name: fields for name, *fields in lines}


def test_an_mpit_client_reads_what_the_dump_has():
    dump = record(3, "--set", "PVARIUM_DUMP_ALL=on", program("mpit_client"))
    own = {pvar["name"]: pvar for pvar in dump["pvars"] if pvar["provider"] == "pvarium"}
    for rank in range(3):
        read = read_by_client(rank)
        read = {name: fields for name, fields in read.items() if not OF_ITEMS.match(name)}
        assert read.keys() == own.keys() and float(read["mpi_allreduce_time"][0]) > 0
        assert float(read.pop("time_since_init")[0]) < own["time_since_init"]["per_rank"][rank]
        for name, fields in read.items():
            dumped = own[name]["per_rank"][rank]
            if OF_MACHINE.match(name):
                assert float(fields[0]) >= 0
            elif isinstance(dumped, str):
                assert bytes.fromhex("".join(fields)).decode() == dumped, name
            else:
                numbers = dumped if isinstance(dumped, list) else [dumped]
                assert list(map(float, fields)) == pytest.approx(numbers, rel=1e-12), name
