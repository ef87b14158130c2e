"""The connection map, against known layouts and the wire counters."""

import pytest
from harness import (
    IS_MPICH,
    MPI_NAME,
    PROVIDER,
    PVARIUM,
    SCRIPT,
    STENCIL,
    job,
    launcher,
    needs_all_through_ucx,
    needs_mpich,
    on_cluster,
    read_dump,
    record,
    shell,
    shim,
    validated,
)


def method(name, kind, evidence):
    return {"method": name, "kind": kind, "evidence": evidence}


SHM = method("ucx=sysv;memory,cma;memory", "shared-memory", "observed")
TCP = method("ucx=tcp;eth0", "tcp", "observed")
UNUSED = method("n/a", "unknown", "none")
UNKNOWN = method("unknown", "unknown", "none")
SELF = method("self", "self", "inferred")
# Later MPICHs, and Open MPI, have shared memory of their own, which is not observed.
ON_HOST = SHM if MPI_NAME == "MPICH 4.0.2" else UNKNOWN
TWO_HOSTS = {"node-a": 2, "node-b": 2}
THREE_HOSTS = {**TWO_HOSTS, "node-c": 2}
BULK_BYTES = 8 << 20


def cluster_job(hosts, *command):
    return shell(*launcher(sum(hosts.values()), hosts), *command)


def cluster_map(hosts, *arguments):
    yielding = ["env", f"LD_PRELOAD={shim('yield')}"]
    on_cluster(hosts, cluster_job(hosts, *yielding, PVARIUM, *arguments))
    return read_dump()["connections"]


def pairs(links):
    return {(link["from"], link["to"]) for link in links}


def test_one_host():
    connections = record(4, STENCIL, 2)["connections"]
    assert [host["ranks"] for host in connections["hosts"]] == ["0-3"]
    assert (connections["on_host"], connections["off_host"]) == (ON_HOST, UNUSED)


def test_a_single_rank_is_self():
    assert record(1, STENCIL, 2)["connections"]["on_host"] == SELF


@needs_all_through_ucx
def test_tcp_on_one_host_is_seen():
    connections = record(2, STENCIL, 2, env={"UCX_TLS": "tcp,self"})["connections"]
    assert connections["on_host"] == method("ucx=tcp;lo", "tcp", "observed")


@needs_all_through_ucx
def test_our_own_messages_are_not_shown():
    connections = record(4, SCRIPT, "init", "finalize")["connections"]
    assert connections["on_host"] == UNUSED
    assert connections["unused"] == [{"from": 0, "to": "0", **UNUSED}]


@needs_all_through_ucx
def test_messages_from_attribute_destructors_are_shown():
    dump = record(2, SCRIPT, "init", "talk-in-finalize", "finalize")
    assert dump["connections"]["on_host"] == SHM


@needs_mpich
@pytest.mark.parametrize("by_block, ranks", [("0", ["0,2", "1,3"]), ("1", ["0-1", "2-3"])])
def test_cliques_are_hosts_that_share_memory(by_block, ranks):
    env = {"MPIR_CVAR_NUM_CLIQUES": "2", "MPIR_CVAR_CLIQUES_BY_BLOCK": by_block}
    connections = validated("dump", job(4, PVARIUM, "dump", env=env).stdout)["connections"]
    assert [host["ranks"] for host in connections["hosts"]] == ranks
    assert connections["on_host"] == ON_HOST
    assert connections["off_host"]["kind"] == "shared-memory"
    assert connections["exceptions"] == connections["unused"] == []


@pytest.mark.skipif(
    MPI_NAME != "MPICH 4.0.2", reason="not-4.0: elsewhere these do nothing, or fail MPI_Init itself"
)
@pytest.mark.parametrize(
    "collective, algorithm",
    [("ALLREDUCE", "reduce_scatter_allgather"), ("ALLGATHER", "recursive_doubling")],
)
def test_a_forced_algorithm_that_fails_costs_the_map_at_most(collective, algorithm):
    env = {
        "MPIR_CVAR_COLLECTIVE_FALLBACK": "error",
        f"MPIR_CVAR_{collective}_INTRA_ALGORITHM": algorithm,
    }
    hosts = {"node-a": 2, "node-b": 1}
    result = on_cluster(hosts, cluster_job(hosts, PVARIUM, "run", SCRIPT, "init", "finalize"), env)
    dump = read_dump()
    assert dump["job"]["complete"]
    assert result.stderr.count("cannot set up the connection map") == (
        0 if dump["connections"]["hosts"] else 1
    )


@pytest.mark.skipif(MPI_NAME == "MPICH 4.0.2", reason="only-ucx: this MPI has no other layer")
def test_a_layer_that_is_not_observed_is_unknown():
    env = {"MPIR_CVAR_CH4_NETMOD": "ofi", "FI_PROVIDER": "tcp", "MPIR_CVAR_NUM_CLIQUES": "2"}
    connections = record(4, "--probe", STENCIL, 2, env=env)["connections"]
    assert connections["layer"] == "unknown" and connections["on_host"] == UNKNOWN
    assert connections["off_host"] == (UNKNOWN if IS_MPICH else UNUSED)


@pytest.mark.parametrize(
    "arguments",
    [
        ["run", STENCIL, 2],
        ["run", "--probe", SCRIPT, "init", "finalize"],
        ["dump", "-o", "pvarium.json"],
    ],
    ids=["run", "probe", "dump"],
)
def test_two_hosts(arguments):
    connections = cluster_map(TWO_HOSTS, *arguments)
    assert connections["hosts"] == [
        {"name": "node-a", "ranks": "0-1"},
        {"name": "node-b", "ranks": "2-3"},
    ]
    assert connections["on_host"] == ON_HOST
    assert connections["off_host"] == (TCP if IS_MPICH else UNKNOWN)
    assert connections["exceptions"] == connections["unused"] == []


@needs_all_through_ucx
def test_pairs_that_never_talked_are_not_applicable():
    actions = "init 1:send=5 5:receive=1 2:send=3 3:receive=2 finalize".split()
    connections = cluster_map(THREE_HOSTS, "run", SCRIPT, *actions)
    assert (connections["on_host"], connections["off_host"]) == (SHM, TCP)
    assert pairs(connections["unused"]) == {(0, "0-1"), (1, "0,2"), (2, "0-2")}
    assert cluster_map(THREE_HOSTS, "run", "--probe", SCRIPT, *actions)["unused"] == []


@needs_all_through_ucx
def test_a_host_on_tcp_is_an_exception():
    spoil = 'if [ "$(uname -n)" = node-b ]; then export UCX_TLS=tcp,self; fi; exec "$@"'
    command = ["sh", "-c", spoil, "sh", PVARIUM, "dump", "-o", "pvarium.json"]
    result = on_cluster(THREE_HOSTS, cluster_job(THREE_HOSTS, *command))
    connections = read_dump()["connections"]
    assert connections["on_host"] == SHM and "1 exception" in result.stderr
    (link,) = connections["exceptions"]
    assert link == {"from": 1, "to": "1", **method(link["method"], "tcp", "observed")}


@needs_all_through_ucx
@pytest.mark.parametrize("peer, key, expected", [(1, "on_host", SHM), (2, "off_host", TCP)])
def test_the_map_agrees_with_the_wire(peer, key, expected):
    actions = f"init 0:bulk={peer} {peer}:receive=0 finalize".split()
    command = cluster_job(TWO_HOSTS, PVARIUM, "run", SCRIPT, *actions)
    wire = on_cluster(TWO_HOSTS, f"{command}; cat /sys/class/net/node-b/statistics/tx_bytes").stdout
    assert read_dump()["connections"][key] == expected
    assert (int(wire) > BULK_BYTES) == (expected["kind"] == "tcp")


@needs_mpich
def test_endpoints_of_an_earlier_session_are_observed():
    actions = "session init talk finalize session-end".split()
    connections = cluster_map(TWO_HOSTS, "run", SCRIPT, *actions)
    assert (connections["on_host"], connections["off_host"]) == (ON_HOST, TCP)


def test_run_outside_the_launcher_reaches_other_hosts():
    on_cluster(TWO_HOSTS, shell(PVARIUM, "run") + " " + cluster_job(TWO_HOSTS, STENCIL, 2))
    assert len(read_dump()["connections"]["hosts"]) == 2


@needs_all_through_ucx
@pytest.mark.parametrize("actions", ["init talk finalize", "session init finalize session-end"])
def test_finalize_never_hangs_over_tcp(actions):
    command = cluster_job(TWO_HOSTS, PVARIUM, "run", SCRIPT, *actions.split())
    loop = f"for _ in $(seq 50); do timeout 20 {command}; done"
    assert on_cluster(TWO_HOSTS, loop, timeout=300).stderr.count("pvarium: wrote") == 50


@needs_mpich
@pytest.mark.parametrize("transports", ["sm,self", "tcp,self"])
def test_disconnects_are_skipped_only_where_they_hang(transports):
    # On a host with an eth0, since UCX 1.20 cannot connect over loopback TCP.
    spied = ["env", f"LD_PRELOAD={PROVIDER}:{shim('disconnect_spy')}"]
    command = cluster_job({"node-a": 2}, *spied, SCRIPT, "init", "talk", "finalize")
    env = {"PVARIUM_MAP": "observe", "UCX_TLS": transports}
    out = on_cluster(["node-a"], command, env=env).stdout
    is_needed = MPI_NAME == "MPICH 4.0.2" and "tcp" in transports
    assert ("disconnect" not in out) == is_needed
