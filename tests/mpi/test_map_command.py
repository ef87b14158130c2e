"""pvarium map on edited dumps, against the golden output in tests/data/map."""

import json
import os
import re
from pathlib import Path

import pytest
from harness import PVARIUM, SOURCE, read_dump, run, shell
from maps import BTL_TCP, OWN_SHM, UCX_SHM, UCX_TCP, UNUSED, method

pytestmark = pytest.mark.any_mpi

DATA = SOURCE / "tests/data"
RDMA = method("ucx=rc_mlx5;mlx5_0:1", "rdma", "observed")


def layout(count, on_host=OWN_SHM, off_host=RDMA, **more):
    hosts = [{"name": f"node-{i}", "ranks": f"{2 * i}-{2 * i + 1}"} for i in range(count)]
    return {"hosts": hosts, "on_host": on_host, "off_host": off_host, **more}


def link(source, targets, way, **more):
    return {"from": source, "to": str(targets), **way, **more}


def fallen_back(count, odd):
    """The exceptions of a cluster in which these hosts have only TCP."""
    exceptions = []
    for host in range(count):
        targets = sorted(set(range(count) if host in odd else odd) - {host})
        exceptions.append(link(host, ",".join(map(str, targets)), UCX_TCP))
    return exceptions


def edited(connections):
    dump = json.loads((DATA / "dump-1-map.json").read_text())
    dump["connections"].update({"exceptions": [], "unused": [], **connections})
    Path("edited.json").write_text(json.dumps(dump, indent=1))
    return "edited.json"


def printed(connections, *options):
    return run(PVARIUM, "map", *options, edited(connections)).stdout


TWO_HOSTS = {
    "layer": "ob1",
    "hosts": [{"name": "node-a", "ranks": "0-1"}, {"name": "node-b", "ranks": "2-3"}],
    "on_host": OWN_SHM,
    "off_host": BTL_TCP,
}
VARIED = layout(5, UCX_SHM, unused=[link(0, "3-4", UNUSED), link(3, 3, UNUSED)])
VARIED["hosts"][0]["ranks"] = ",".join(map(str, range(10, 400, 10)))
VARIED["hosts"][4]["ranks"] = "8"
VARIED["exceptions"] = [
    link(1, 2, method("ofi=tcp;ofi_rxm;eth0", "tcp", "observed")),
    link(2, 2, UCX_TCP, mixed="2", odd_ranks="5"),
]
GOLDEN = {
    "two-hosts": (TWO_HOSTS, []),
    "labels": (VARIED, []),
    "letters": (layout(15, exceptions=fallen_back(15, {3})), []),
    "no-table": (layout(37, exceptions=fallen_back(37, {7, 30})), []),
    "brief": (VARIED, ["--brief"]),
}


@pytest.mark.parametrize("name", GOLDEN)
def test_golden_output(name):
    assert printed(GOLDEN[name][0], *GOLDEN[name][1]) == (DATA / f"map/{name}.txt").read_text()


@pytest.mark.parametrize("name", ["dump-1", "dump-1-traffic", "dump-1-map", "dump-1-live"])
def test_released_dumps_are_shown(name):
    connections = read_dump(DATA / f"{name}.json")["connections"]
    out = run(PVARIUM, "map", DATA / f"{name}.json").stdout
    assert len(re.findall("^Host ", out, re.M)) == len(connections["hosts"])
    for key in ["on_host", "off_host"]:
        assert f" connections are {connections[key]['method']}\n" in out.replace(" or self", "")
    assert ("Exceptions:" in out) == bool(connections["exceptions"])


@pytest.mark.parametrize(
    "hosts, options, cell",
    [
        (12, [], "shm"),
        (13, [], "A"),
        (36, [], "A"),
        (37, [], None),
        (37, ["--max", 37], "shm"),
        (6, ["--max=2"], "A"),
        (7, ["--max=2"], None),
        (1, ["--max=0"], None),
    ],
)
def test_the_size_chooses_the_table(hosts, options, cell):
    corner = re.search(r"^ +0 : (\S+)", printed(layout(hosts), *options), re.M)
    assert (corner and corner[1]) == cell


def test_letters_go_on_past_the_alphabet():
    exceptions = [link(i, i, method(f"way-{i:02}", "tcp", "observed")) for i in range(30)]
    out = printed(layout(30, exceptions=exceptions))
    key = dict(re.findall(r"^key: (\w+) = (.*)", out, re.M))
    rows = [row.split() for row in re.findall(r"^ +\d+ : (.*)", out, re.M)]
    assert [key[rows[i][i]] for i in range(30)] == [f"way-{i:02}" for i in range(30)]
    assert key["AE"] == RDMA["method"]


SINGLES = [{"name": "a", "ranks": "0"}, {"name": "b", "ranks": "1"}]
MOSTLY_UNUSED = [link(host, "0-2", UNUSED) for host in range(3)] + [link(3, "1-2", UNUSED)]


@pytest.mark.parametrize(
    "connections, on_host, off_host",
    [
        (layout(1), "all connections are shm", "no connections"),
        (layout(2, hosts=SINGLES), "all connections are self", "all"),
        (layout(3, hosts=SINGLES + layout(1)["hosts"]), "all connections are shm or self", "all"),
        (layout(4, unused=MOSTLY_UNUSED), "all connections are shm", "all connections are ucx"),
        (
            layout(3, off_host=UNUSED, exceptions=[link(0, 1, BTL_TCP)]),
            "all connections are shm",
            "all connections are tcp",
        ),
        (
            layout(3, exceptions=[link(0, 0, BTL_TCP), link(1, 1, BTL_TCP)]),
            "most connections are tcp",
            "all",
        ),
    ],
    ids=["one-host", "only-self", "or-self", "mostly-unused", "stated-unused", "outvoted"],
)
def test_the_summary(connections, on_host, off_host):
    assert f"  on-host:  {on_host}\n  off-host: {off_host}" in printed(connections)


@pytest.mark.parametrize("count, odd", [(3, {2}), (4, {0, 3}), (10, {4, 5, 9})])
def test_bad_hosts_come_first_though_they_spoil_most_pairs(count, odd):
    out = printed(layout(count, exceptions=fallen_back(count, odd)))
    assert "off-host: most connections are ucx=tcp;eth0" in out
    named = re.findall(r"^  host (\d+):.*\n(    only TCP)?", out, re.M)
    assert named[: len(odd)] == [(str(host), "    only TCP") for host in sorted(odd)]
    assert out.count("only TCP") == len(odd)


def test_a_host_with_an_odd_rank_comes_before_its_partner():
    exceptions = [link(0, 1, UCX_TCP, mixed="1"), link(1, 0, UCX_TCP, mixed="0", odd_ranks="3")]
    assert "Exceptions:\n  host 1:" in printed(layout(2, exceptions=exceptions))


def test_hosts_that_share_a_line_keep_their_odd_ranks():
    exceptions = [link(i, i, UCX_TCP, mixed=i, odd_ranks=2 * i + 1) for i in range(20)]
    assert "on their hosts, ranks 1,3,5," in printed(layout(20, exceptions=exceptions))


def test_a_host_that_only_receives_oddly_is_named():
    out = printed(layout(20, exceptions=[link(i, 9, UCX_TCP) for i in range(20) if i != 9]))
    lines = out.split("Exceptions:\n")[1].splitlines()
    assert lines[0].startswith("  host 9: ") and "19 hosts reach it" in lines[1]


def test_one_bad_host_among_thousands_comes_first():
    others = [link(host, 1234, UCX_TCP) for host in range(5000) if host != 1234]
    out = printed(layout(5000, exceptions=[*others, link(1234, "0-1233,1235-4999", UCX_TCP)]))
    lines = out.split("Exceptions:\n")[1].splitlines()
    assert lines[0] == "  host 1234: [1x shm] [4999x ucx=tcp;eth0]" and len(lines) == 3


def test_a_dump_as_people_type_and_save_it():
    expected = printed(layout(3, exceptions=[link(0, "1-2", UCX_TCP), link(1, 0, UCX_TCP)]))
    typed = layout(3, {"method": "shm"}, layer="ucx")
    typed["exceptions"] = [
        {"from": "0", "to": "2, 1", "method": UCX_TCP["method"]},
        {"from": 1.0, "to": 0, "method": UCX_TCP["method"], "note": "mine"},
    ]
    text = json.dumps({"connections": typed, "schema": "pvarium-dump/1"}, indent="\t")
    Path("typed.json").write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    assert run("sh", "-c", shell(PVARIUM, "map", "-") + " <typed.json").stdout == expected


def test_names_cannot_steer_the_terminal():
    hostile = "x\x1b[2J\x9b\ny"
    connections = layout(2, method(hostile, "tcp", "observed"), layer=hostile)
    connections["hosts"][0]["name"] = hostile
    out = printed(connections)
    assert out.count("x?[2J???y") == 4 and not re.search("[\x1b\x9b]", out)


@pytest.mark.parametrize(
    "connections, message",
    [
        ({"hosts": []}, "connections.hosts lists no hosts"),
        ({"hosts": [3]}, "connections.hosts[0] must be an object"),
        ({"hosts": [{"name": 3}]}, "connections.hosts[0].name must be a string"),
        ({"hosts": [{"ranks": "3-1"}]}, "connections.hosts[0].ranks must be numbers and ranges"),
        (layout(2, on_host="shm"), "connections.on_host.method must be a string"),
        (layout(2, unused={}), "connections.unused must be an array"),
        (layout(2, unused=[{"from": 0}]), "connections.unused[0].to is missing"),
        (layout(2, exceptions=[link(2, 0, RDMA)]), "[0].from names host 2, but the last"),
        (layout(2, exceptions=[link("0-1", 0, RDMA)]), "[0].from must name one host"),
        (layout(2, exceptions=[link(0, "0-2000000000", RDMA)]), "but the last host is 1"),
    ],
)
def test_a_wrong_edit_is_named(connections, message):
    result = run(PVARIUM, "map", edited(connections), status=1)
    assert result.stderr.startswith("pvarium: edited.json: ") and message in result.stderr
    assert result.stdout == ""


@pytest.mark.parametrize(
    "content, message",
    [
        (None, "No such file"),
        ("directory", "Is a directory"),
        ("", "line 1, column 0"),
        ('{"schema": "pvarium-dump/1",\n"job": [1,', "line 2"),
        ('{"job": 1, "job": 2}', "duplicate"),
        ("[]", "not a pvarium dump"),
        ('{"schema": "pvarium-dump/2"}', "its schema is pvarium-dump/2"),
        ("[" * 100000, "depth"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_file_that_is_no_dump_is_named(content, message):
    if content == "directory":
        os.mkdir("file")
    elif content is not None:
        Path("file").write_text(content)
    printed = run(PVARIUM, "map", "file", status=1).stderr
    assert printed.startswith("pvarium: file: ") and message in printed


@pytest.mark.parametrize("arguments", ["", "a b", "--max -1 a", "--max many a"])
def test_wrong_usage(arguments):
    assert run(PVARIUM, "map", *arguments.split(), status=2).stderr.startswith("pvarium")
