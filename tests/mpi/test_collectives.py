"""The choice of collectives' algorithms, and pvarium's own beside the MPI library's."""

import itertools

import pytest

from harness import (
    IS_MPICH,
    PROVIDER,
    PVARIUM,
    SCRIPT,
    any_mpi,
    any_version,
    compile_without_mpi,
    job,
    launcher,
    named,
    needs_sessions,
    on_cluster,
    passes,
    preload,
    program,
    read_dump,
    record,
    run,
    shim,
    validated,
)
from maps import cluster_job

SELECT = {"PVARIUM_COLL": "select"}
# A letter for each rank names its node.
LAYOUTS = {
    "one-node": ["a", "aa", "aaaaa", "a" * 17],
    "block": ["ab", "aab", "aaabb", "aaaabbbb", "aaaaaabbbbbbccccc"],
    "round-robin": ["aba", "ababa", "abababab", "abcabcabcabcabcab"],
    "uneven": ["abb", "abbbc", "aaaaabcc", "abbbbbbbbbbccdeee"],
}
MARKS_BY_SIZE = {5: any_version, 8: any_mpi, 17: any_mpi}


def passes_on(nodes, layout, name, *arguments, behind=()):
    """MPICH itself is told of the nodes. For Open MPI a shim pretends."""
    command = launcher(len(nodes))
    libraries, settings = [PROVIDER, shim("yield"), *behind], {}
    if not IS_MPICH:
        libraries.append(shim("fake_nodes"))
        settings = {"FAKE_NODES": nodes}
    elif layout == "uneven":
        runs = enumerate(len(list(ranks)) for _, ranks in itertools.groupby(nodes))
        hosts = ",".join(f"127.0.0.{number + 1}:{ranks}" for number, ranks in runs)
        command += ["-launcher", "fork", "-iface", "lo", "-hosts", hosts]
    elif layout != "one-node":
        settings = {
            "MPIR_CVAR_NUM_CLIQUES": len(set(nodes)),
            "MPIR_CVAR_CLIQUES_BY_BLOCK": int(layout == "block"),
        }
    assignments = [f"{key}={value}" for key, value in {**preload(*libraries), **settings}.items()]
    assert "[  PASSED  ]" in run(*command, "env", *assignments, program(name), *arguments).stderr


@pytest.mark.parametrize(
    "layout, nodes",
    [
        pytest.param(layout, nodes, marks=MARKS_BY_SIZE.get(len(nodes), ()))
        for layout in LAYOUTS
        for nodes in LAYOUTS[layout]
    ],
)
@pytest.mark.lengthy
def test_every_algorithm_agrees_with_the_mpi(layout, nodes):
    passes_on(nodes, layout, "coll_compare", nodes)


def test_every_algorithm_agrees_with_the_mpi_across_real_hosts():
    hosts = {"node-a": 2, "node-b": 1, "node-c": 2}
    env = {**preload(PROVIDER, shim("yield")), **SELECT}
    script = cluster_job(hosts, program("coll_compare"), "aabcc", env=env)
    assert "[  PASSED  ]" in on_cluster(hosts, script).stderr


@any_version
@pytest.mark.parametrize(
    "nodes, algorithms",
    [("aa", "hierarchical,star,tree,butterfly"), ("ab", "hierarchical,root_node_first")],
)
@pytest.mark.lengthy
def test_more_than_2_gib(nodes, algorithms):
    passes_on(nodes, "one-node" if nodes == "aa" else "block", "coll_huge", algorithms)


@pytest.mark.parametrize("level", ["single", "threads"])
def test_cvars_steer_and_counters_and_events_show(level):
    passes(8, "coll_steering", level)


def test_errors_reach_the_users_handler():
    passes(3, "coll_errors")


@pytest.mark.parametrize("nodes, level", [("aa", "single"), ("aab", "single"), ("aab", "threads")])
def test_communicators_come_and_go(nodes, level):
    passes_on(nodes, "one-node" if nodes == "aa" else "block", "coll_lifetime", level)


@any_version
@pytest.mark.parametrize("nodes, runtime", [("aaa", "libcuda.so.1"), ("aab", "libamdhip64.so.6")])
def test_buffers_on_a_gpu_are_left_to_the_mpi(nodes, runtime):
    """No GPU is at hand, so both it and its runtime are stand-ins."""
    library = compile_without_mpi(runtime, "-shared", "-fPIC", "-x", "c", "/dev/null")
    layout = "one-node" if nodes == "aaa" else "block"
    passes_on(nodes, layout, "coll_gpu", library, behind=[shim("gpu_aware")])


def choices(dump):
    return {pvar["name"]: pvar["sum"] for pvar in dump["pvars"] if pvar["name"].startswith("coll_")}


def test_a_dump_has_the_choices_that_were_made():
    command = [SCRIPT, "init", "sum", "talk", "finalize"]
    assert choices(record(3, *command)) == {
        f"coll_{name}_host": 3 for name in ["allreduce", "barrier", "alltoall", "gather"]
    }
    settings = ["--set", "PVARIUM_COLL=Select", "--set", "PVARIUM_ALLREDUCE_ALGORITHM=star"]
    dump = record(3, *settings, *command)
    assert choices(dump) == {
        "coll_allreduce_star": 3,
        "coll_barrier_hierarchical": 3,
        "coll_alltoall_hierarchical": 3,
        "coll_gather_flat": 3,
    }
    assert named(dump["pvars"])["total_messages_sent"]["sum"] == 0


@any_mpi
def test_an_algorithm_of_another_collective_is_refused():
    result = run(PVARIUM, "run", "--set", "PVARIUM_BCAST_ALGORITHM=star", "true", status=2)
    assert "one of auto, host, flat, hierarchical, root_node_first" in result.stderr


@any_version
@pytest.mark.parametrize(
    "setting, barrier",
    [
        ("PVARIUM_ALLREDUCE_ALGORITHM=tree", "hierarchical"),
        ("PVARIUM_COLL=host", "host"),
        ("PVARIUM_ALLREDUCE_HIERARCHY_MAX_BYTES=1", "host"),
        ("PVARIUM_BCAST_LONG_BYTES=4295491584", "host"),  # the default in its lower 32 bits
        ("PVARIUM_COLL_SHARED_MEMORY=off", "host"),
    ],
)
def test_ranks_that_differ_are_told_and_use_the_mpis(setting, barrier):
    def part(*settings):
        assignments = [f"LD_PRELOAD={shim('yield')}", "PVARIUM_COLL=select", *settings]
        return ["env", *assignments, PVARIUM, "run", "--quiet", SCRIPT, "init", "sum", "finalize"]

    result = run(*launcher(2), *part(), ":", "-n", 1, *part(setting))
    (line,) = result.stderr.splitlines()
    assert line.startswith(f"pvarium: the ranks differ in {setting.split('=')[0]}, so all use")
    assert choices(read_dump()) == {"coll_allreduce_host": 3, f"coll_barrier_{barrier}": 3}


def test_without_shared_memory_the_job_is_told_once_and_goes_on():
    actions = ["init", "0:file-limit=200000", "sum", "sum", "finalize"]
    result = job(3, PVARIUM, "run", "--quiet", "-o", "-", SCRIPT, *actions, env=SELECT)
    (line,) = result.stderr.splitlines()
    assert "collectives cannot share memory" in line and "File too large" in line
    pvars = named(validated("dump", result.stdout)["pvars"])
    assert pvars["node_stages_by_host"]["sum"] == 12 and pvars["node_stages_in_memory"]["sum"] == 0


@needs_sessions
def test_a_program_of_sessions_only_can_select():
    env = {**preload(PROVIDER, shim("yield")), **SELECT}
    counter = "coll_barrier_hierarchical" if IS_MPICH else "coll_barrier_flat"
    actions = ["t-init", f"watch={counter}", "session", "print-watched", "session-end"]
    result = job(2, SCRIPT, *actions, env=env)
    assert result.stdout == "1\n1\n"
    assert result.stderr.count("cannot reduce for pvarium in a session") == (0 if IS_MPICH else 2)
