"""The connection map of real jobs, against known layouts."""

import pytest
from harness import (
    IS_MPICH,
    MPI_NAME,
    PROVIDER,
    PVARIUM,
    SCRIPT,
    STENCIL,
    any_version,
    job,
    launcher,
    needs_all_through_ucx,
    needs_mpich,
    needs_open_mpi,
    needs_sessions,
    on_cluster,
    passes,
    preload,
    read_dump,
    record,
    run,
    shell,
    shim,
    validated,
)
from maps import (
    LAYER,
    OFF_HOST,
    ON_HOST,
    OVER_UCX,
    SELF,
    THREE_HOSTS,
    TWO_HOSTS,
    UNUSED,
    cluster_job,
    cluster_map,
    method,
    methods_of_rank,
    needs_local_tcp,
    without_shared_memory,
)

IDLE = [SCRIPT, "init", "finalize"]


def test_one_host():
    connections = record(4, STENCIL, 2)["connections"]
    assert [host["ranks"] for host in connections["hosts"]] == ["0-3"]
    assert (connections["on_host"], connections["off_host"]) == (ON_HOST, UNUSED)


def test_a_single_rank_is_self():
    assert record(1, STENCIL, 2)["connections"]["on_host"] == SELF


@needs_local_tcp
def test_tcp_on_one_host_is_a_warning():
    assert "warning" not in job(2, PVARIUM, "run", STENCIL, 2).stderr
    env = {"UCX_TLS": "tcp,self", "OMPI_MCA_btl": "tcp,self"}
    printed = job(2, PVARIUM, "run", STENCIL, 2, env=env).stderr
    assert "warning:  ranks of one host talk over TCP, on host 0" in printed
    assert read_dump()["connections"]["on_host"]["method"] == ("ucx=tcp;lo" if IS_MPICH else "tcp")


def test_our_own_messages_are_not_shown():
    connections = record(4, *IDLE)["connections"]
    assert connections["on_host"] == UNUSED and connections["methods"] == [UNUSED]
    assert connections["unused"] == [{"from": 0, "to": "0", **UNUSED}]


def test_messages_from_attribute_destructors_are_shown():
    dump = record(2, SCRIPT, "init", "talk-in-finalize", "finalize")
    assert dump["connections"]["on_host"] == ON_HOST


def test_a_tool_reads_the_method_for_each_peer():
    passes(4, "map_peers", env={"PVARIUM_MAP": "observe"})


def test_probes_join_the_leaders_and_the_neighbours_on_a_host():
    cluster_map({"node-a": 4, "node-b": 1, "node-c": 2}, "run", "--probe", *IDLE)
    methods = [methods_of_rank(read_dump(), rank) for rank in [0, 1, 4]]
    assert methods == [
        [SELF, ON_HOST, UNUSED, ON_HOST, OFF_HOST, OFF_HOST, UNUSED],
        [ON_HOST, SELF, ON_HOST, UNUSED, UNUSED, UNUSED, UNUSED],
        [OFF_HOST, UNUSED, UNUSED, UNUSED, SELF, OFF_HOST, UNUSED],
    ]
    assert f"are {ON_HOST['method']} or self\n" in run(PVARIUM, "map", "pvarium.json").stdout


def test_probes_never_meet_the_programs_messages():
    env = {"PVARIUM_MAP_DISPLAY": "both", "MPIR_CVAR_NUM_CLIQUES": 2}
    out = job(4, PVARIUM, "run", "--probe", SCRIPT, "init", "surroundings", "finalize", env=env)
    assert out.stdout.count("message pending 0") == 4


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
    assert connections["layer"] == LAYER
    assert (connections["on_host"], connections["off_host"]) == (ON_HOST, OFF_HOST)
    assert connections["methods"] == [UNUSED, *sorted([ON_HOST, OFF_HOST], key=str)]
    assert connections["exceptions"] == connections["unused"] == []


@needs_local_tcp
@pytest.mark.parametrize("env", [{}, pytest.param(OVER_UCX, marks=needs_open_mpi)])
def test_a_host_on_tcp_is_the_named_exception(env):
    spoilt = without_shared_memory("$(uname -n) = node-b")
    command = cluster_job(THREE_HOSTS, *spoilt, PVARIUM, "dump", "-o", "pvarium.json", env=env)
    summary = on_cluster(THREE_HOSTS, command).stderr
    assert "1 exception to those methods, on host 1 [node-b]" in summary
    assert "over TCP, on host 1 [node-b]\n" in summary
    connections = read_dump()["connections"]
    assert connections["on_host"]["kind"] == "shared-memory"
    (link,) = connections["exceptions"]
    assert link == {"from": 1, "to": "1", **method(link["method"], "tcp", link["evidence"])}
    exceptions = run(PVARIUM, "map", "pvarium.json").stdout.split("Exceptions:\n")[1]
    assert exceptions.startswith("  host 1: [") and exceptions.count("\n") == 1


@needs_local_tcp
@pytest.mark.parametrize("arguments", [["--probe", *IDLE], [SCRIPT, "init", "talk", "finalize"]])
def test_a_single_rank_on_tcp_is_an_exception(arguments):
    hosts = {"node-a": 2, "node-b": 4}
    spoilt = without_shared_memory("${PMI_RANK:-$OMPI_COMM_WORLD_RANK} = 4")
    on_cluster(hosts, cluster_job(hosts, *spoilt, PVARIUM, "run", *arguments, env=OVER_UCX))
    (link,) = read_dump()["connections"]["exceptions"]
    assert [link[key] for key in ["from", "to", "mixed", "odd_ranks"]] == [1, "1", "1", "4"]
    assert "on node-b, rank 4 sends by ucx=tcp;" in run(PVARIUM, "map", "pvarium.json").stdout


@any_version
@pytest.mark.parametrize("when", ["never", "init", "Finalize", "both"])
def test_the_job_prints_what_map_would(when):
    talker = [SCRIPT, "init", "0:send=2", "2:receive=0", "finalize"]
    expected = ""
    for moment, options in [("init", ["--probe"]), ("Finalize", [])]:
        if when in [moment, "both"]:
            cluster_map(TWO_HOSTS, "run", *options, *talker)
            expected += run(PVARIUM, "map", "pvarium.json").stdout
    env = {**preload(PROVIDER, shim("yield")), "PVARIUM_MAP_DISPLAY": when}
    if when == "never":
        env["PVARIUM_MAP"] = "observe"  # or MPICH 4.0 would now and then hang in MPI_Finalize
    result = on_cluster(TWO_HOSTS, cluster_job(TWO_HOSTS, *talker, env=env))
    assert (result.stdout, result.stderr) == ("", expected)


def test_the_display_takes_a_limit_and_leaves_the_dump_alone():
    settings = ["--set", "PVARIUM_MAP_DISPLAY=init", "--set", "PVARIUM_MAP_MAX=0"]
    printed = job(2, PVARIUM, "run", *settings, *IDLE).stderr
    assert f"all connections are {ON_HOST['method']}" in printed and "=====" not in printed
    assert read_dump()["connections"]["on_host"] == UNUSED


@needs_sessions
def test_endpoints_of_an_earlier_session_are_observed():
    actions = "session init talk finalize session-end".split()
    connections = cluster_map(TWO_HOSTS, "run", SCRIPT, *actions)
    assert (connections["on_host"], connections["off_host"]) == (ON_HOST, OFF_HOST)


def test_run_outside_the_launcher_reaches_other_hosts():
    on_cluster(TWO_HOSTS, shell(PVARIUM, "run", *launcher(4, TWO_HOSTS), STENCIL, 2))
    assert len(read_dump()["connections"]["hosts"]) == 2


@needs_all_through_ucx
@pytest.mark.parametrize("actions", ["init talk finalize", "session init finalize session-end"])
@pytest.mark.lengthy
def test_finalize_never_hangs_over_tcp(actions):
    command = cluster_job(TWO_HOSTS, PVARIUM, "run", SCRIPT, *actions.split(), env=preload())
    loop = f"for _ in $(seq 50); do timeout 20 {command}; done"
    assert on_cluster(TWO_HOSTS, loop, timeout=300).stderr.count("pvarium: wrote") == 50


@needs_mpich
@pytest.mark.parametrize("transports", ["sm,self", "tcp,self"])
def test_disconnects_are_skipped_only_where_they_hang(transports):
    # On a host with an eth0, since UCX 1.20 cannot connect over loopback TCP.
    spied = preload(PROVIDER, shim("disconnect_spy"))
    command = cluster_job({"node-a": 2}, SCRIPT, "init", "talk", "finalize", env=spied)
    env = {"PVARIUM_MAP": "observe", "UCX_TLS": transports}
    out = on_cluster(["node-a"], command, env=env).stdout
    is_needed = MPI_NAME == "MPICH 4.0.2" and "tcp" in transports
    assert ("disconnect" not in out) == is_needed
