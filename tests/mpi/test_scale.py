"""Condensed dumps: of real jobs against their own ledgers, and in the commands that read them."""

import csv
import io
import json
import re
from collections import Counter
from pathlib import Path

import pytest
from dumps import DATA, found, report, samples, saved, sections
from harness import (
    BUILD,
    IS_MPICH,
    PROVIDER,
    PVARIUM,
    SCRIPT,
    any_mpi,
    any_version,
    job,
    named,
    needs_all_through_ucx,
    needs_open_mpi,
    on_cluster,
    preload,
    program,
    read_dump,
    record,
    run,
    shim,
)
from lives import eventually, live_job, snapshot
from maps import OVER_UCX, THREE_HOSTS, cluster_job, needs_local_tcp, without_shared_memory

CONDENSED = DATA / "dump-1-condensed.json"


def limit(ranks):
    return {"PVARIUM_DUMP_RANKS": ranks}


def round_robin(ranks, hosts):
    """Settings that deal the ranks out to made-up hosts."""
    if IS_MPICH:
        return {"MPIR_CVAR_NUM_CLIQUES": hosts}
    nodes = "".join("abcdefgh"[rank % hosts] for rank in range(ranks))
    return {"FAKE_NODES": nodes, **preload(PROVIDER, shim("yield"), shim("fake_nodes"))}


def members(ranges):
    ends = [[int(end) for end in part.split("-")] for part in ranges.split(",")]
    return [member for part in ends for member in range(part[0], part[-1] + 1)]


def ledger():
    lines = [line for path in Path().glob("sent.*") for line in path.read_text().splitlines()]
    return [tuple(map(int, line.split())) for line in lines]


def check_traffic_by_host(dump, hosts):
    counts, sizes = Counter(), Counter()
    for sender, receiver, size in ledger():
        counts[sender % hosts, receiver % hosts] += 1
        sizes[sender % hosts, receiver % hosts] += size
    traffic = dump["traffic_by_host"]
    assert "traffic" not in dump and traffic["complete"] and dump["job"]["complete"]
    assert {
        (row["from"], to): (count, size)
        for row in traffic["messages"]
        for to, count, size in zip(row["to"], row["count"], row["bytes"])
    } == {pair: (counts[pair], sizes[pair]) for pair in counts}


def check_figures(pvar, per_rank):
    assert [pvar[key] for key in ["sum", "min", "max"]] == [f(per_rank) for f in [sum, min, max]]
    groups = [pvar["least"], pvar["most"], *pvar["distribution"]]
    values = [min(per_rank), max(per_rank), *sorted(set(per_rank))]
    assert [group.get("value", group.get("min")) for group in groups] == values
    for group, value in zip(groups, values):
        holders = [rank for rank, held in enumerate(per_rank) if held == value]
        assert (members(group["ranks"]), group["count"]) == (holders, len(holders))


@pytest.mark.parametrize("ranks, hosts", [(7, 3), pytest.param(64, 8, marks=any_mpi)])
@pytest.mark.lengthy
def test_a_condensed_dump_equals_the_programs_own_ledger(ranks, hosts):
    env = {**limit(ranks - 1), **round_robin(ranks, hosts)}
    summary = job(ranks, PVARIUM, "run", program("random_talk"), env=env, timeout=300).stderr
    dump = read_dump()
    assert "condensed: values as distributions, traffic by host" in summary
    assert dump["condensed"]["values"] and dump["condensed"]["traffic"]
    assert not [pvar for pvar in dump["pvars"] if "per_rank" in pvar]
    assert [members(host["ranks"]) for host in dump["connections"]["hosts"]] == [
        list(range(host, ranks, hosts)) for host in range(hosts)
    ]
    check_traffic_by_host(dump, hosts)
    pvars, sent = named(dump["pvars"]), [0] * ranks
    for sender, _, size in ledger():
        sent[sender] += size
    check_figures(pvars["total_bytes_sent"], sent)
    check_figures(pvars["map_host"], [rank % hosts for rank in range(ranks)])
    check_figures(pvars["dims_calls"], [0] * ranks)
    assert sum(pvars["message_sizes"]["sum"]) == len(ledger())


@any_mpi
def test_rank_0_sets_the_limit_and_a_job_at_it_keeps_its_detail():
    own_limit = 'rank=${PMI_RANK:-$PMIX_RANK}; PVARIUM_DUMP_RANKS=$((rank ? 0 : 3)) exec "$@"'
    job(3, "sh", "-c", own_limit, "sh", PVARIUM, "run", SCRIPT, "init", "finalize")
    dump = read_dump()
    assert "condensed" not in dump and dump["traffic"]["messages"] == []
    assert not [item for item in dump["unreadable"] if item["ranks"] != "0-2"]
    assert named(dump["pvars"])["dims_calls"]["per_rank"] == [0, 0, 0]


@any_version
@needs_local_tcp
def test_the_map_and_its_odd_ranks_are_the_same_when_condensed():
    spoilt = without_shared_memory("${PMI_RANK:-$PMIX_RANK} = 2")
    hosts = {**THREE_HOSTS, "node-b": 3}
    command = [*spoilt, PVARIUM, "run", SCRIPT, "init", "talk", "finalize"]
    commands = [
        cluster_job(hosts, *command, env={**OVER_UCX, **limit(n), "PVARIUM_OUTPUT": f"{n}.json"})
        for n in [0, 7]
    ]
    on_cluster(hosts, "\n".join(commands))
    condensed, detailed = (read_dump(f"{most}.json")["connections"] for most in [0, 7])
    assert condensed == detailed
    assert "2" in [link.get("odd_ranks") for link in detailed["exceptions"]]


@any_mpi
def test_findings_survive_condensing():
    actions = "init t-init 2:on=PVARIUM_DIMS_VERBOSE 1:pause=1000 sum finalize"
    record(5, SCRIPT, "init", "cart=5x1", "pass=1000x65536", "finalize", env=limit(4))
    assert "was given 5 x 1" in found("The process grid is lopsided")
    record(5, SCRIPT, *actions.split(), env=limit(4))
    assert found("The other ranks wait for rank 1 -")
    assert "false on ranks 0-1,3-4; true on rank 2" in found("Cvars differ")
    assert sections(report())["Spread over ranks"][1][2] == "1"


@needs_open_mpi
def test_the_mpis_arrays_by_rank_are_left_out():
    dump = record(3, SCRIPT, "init", "finalize", env=limit(2))
    name = "pml_ob1_unexpected_msgq_length"
    assert "an element for each rank" in named(dump["unreadable"])[name]["reason"]
    assert name not in named(dump["pvars"])


@any_mpi
def test_a_snapshot_of_a_large_job_is_condensed_unless_asked():
    with live_job(3, SCRIPT, "init", "1:pause=60000", "sum", "finalize", env=limit(2)):
        eventually(lambda: found("The other ranks wait for rank 1 -", saved(snapshot())))
        condensed, detailed = snapshot(), snapshot("--per-rank")
    assert condensed["condensed"]["values"] and not condensed["condensed"]["traffic"]
    assert named(condensed["pvars"])["dims_calls"]["most"] == {
        "value": 0,
        "ranks": "0-2",
        "count": 3,
    }
    assert named(detailed["pvars"])["dims_calls"]["per_rank"] == [0, 0, 0]


@any_mpi
def test_the_simulated_job_is_valid_and_names_its_late_rank():
    """The program compares sums with their closed forms."""
    run(BUILD / "tools/bench/scale", CONDENSED, "large.json", 16, 16, 5)
    dump = read_dump("large.json")
    assert len(dump["connections"]["hosts"]) == 20 and dump["unreadable"] == []
    assert "It ran on node-00010." in found("The other ranks wait for rank 648 ", "large.json")


@any_mpi
def test_exports_follow_hosts_and_not_ranks():
    dump = json.loads(CONDENSED.read_text())
    row = dump["traffic_by_host"]["messages"][1]
    series = samples(run(PVARIUM, "export", "--format", "prometheus", "--peers", CONDENSED).stdout)
    assert not [name for name in series if 'rank="' in name]
    pair = f'pvarium_peer_bytes_sent_total.*from_host="1",to_host="{row["to"][0]}"'
    assert [series[name] for name in series if re.match(pair, name)] == row["bytes"][:1]
    table = run(PVARIUM, "export", "--format", "csv", CONDENSED).stdout
    rows = list(csv.DictReader(io.StringIO(table)))
    assert {row["rank"] for row in rows} == {"", "min", "max"}
    assert [series[name] for name in series if name.startswith("pvarium_map_host{")] == [0, 2]
    assert [row["value"] for row in rows if row["name"] == "map_host"] == ["0", "2"]
    assert [row["value"] for row in rows if row["name"] == "dims_calls"] == ["6"]
    assert [row["value"] for row in rows if row["name"] == "PVARIUM_DUMP_RANKS"] == ["4"]
    assert [row["value"] for row in rows if row["name"] == "map_host_name"] == list(THREE_HOSTS)


@any_mpi
def test_the_report_counts_the_pairs_that_are_not_listed():
    dump = json.loads(CONDENSED.read_text())
    rows = dump["traffic_by_host"]["messages"]
    rows[0]["others"] = {"hosts": 50, "count": 50, "bytes": 2**40}
    parts = sections(report(saved(dump)))
    listed = sum(len(row["to"]) for row in rows)
    assert parts["Heaviest pairs of hosts"][-1] == [f"All {listed + 50} pairs moved 1.00 TiB."]
    assert parts["Job"][-1][0] == "condensed"


@any_mpi
def test_what_is_missing_is_not_taken_for_nothing():
    dump = json.loads(CONDENSED.read_text())
    del dump["traffic_by_host"]
    dump["connections"]["hosts"][1]["cut"] = True
    parts = sections(report(saved(dump)))
    assert parts["Heaviest pairs"][-1] == ["The dump lacks some or all of the pairs."]
    assert "too many others to list" in str(parts["Connections"])
    assert "too many others to list" in run(PVARIUM, "map", "dump.json").stderr


@any_mpi
def test_diff_compares_cut_lists_of_ranks_as_far_as_they_go():
    def with_odd_ranks(path, size, listed):
        dump = json.loads(CONDENSED.read_text())
        dump["job"]["ranks"] = 100
        dump["condensed"]["values"] = listed < size
        ranks = ",".join(map(str, range(1, 2 * listed, 2)))
        odd = {"ranks": ranks, "value": True, **({"count": size} if listed < size else {})}
        named(dump["cvars"])["PVARIUM_QUIET"]["differs"] = [{"ranks": "0", "value": False}, odd]
        return saved(dump, path)

    def changed(*paths):
        return len(json.loads(run(PVARIUM, "diff", "--json", *paths).stdout)["cvars"])

    whole, cut = with_odd_ranks("whole.json", 40, 40), with_odd_ranks("cut.json", 40, 16)
    assert (changed(whole, cut), changed(cut, with_odd_ranks("more.json", 41, 16))) == (0, 1)


@any_mpi
@pytest.mark.parametrize(
    "change, message",
    [
        ({"to": [0]}, "messages[0] has lists of different lengths"),
        ({"from": 3}, "messages[0] names a host that connections.hosts lacks"),
        ({"from": 1}, "messages lists the pair from 1 to 0 twice"),
        ({"count": "many"}, "messages[0].count must be an array of numbers"),
    ],
)
def test_a_wrong_row_is_refused(change, message):
    dump = json.loads(CONDENSED.read_text())
    dump["traffic_by_host"]["messages"][0].update(change)
    assert f"traffic_by_host.{message}" in run(PVARIUM, "report", saved(dump), status=1).stderr


@needs_all_through_ucx
def test_a_rank_naps_only_while_it_waits_for_pvarium():
    actions = "init 1:pause=200 1:send=0 0:receive=1 1:pause=200 finalize".split()
    out = job(2, PVARIUM, "run", SCRIPT, *actions, env=preload(shim("nap_spy"))).stdout
    assert re.fullmatch(r"0 naps, and then [1-9]\d*\n", out)
