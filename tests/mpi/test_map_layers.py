"""Each transport layer under its settings, against the wire counters and Open MPI's own table."""

import re
from pathlib import Path

import pytest
from harness import (
    IS_MPICH,
    MPI_NAME,
    PROVIDER,
    PVARIUM,
    SCRIPT,
    SOURCE,
    STENCIL,
    compile_program,
    job,
    needs_mpich,
    needs_open_mpi,
    on_cluster,
    preload,
    program,
    read_dump,
    record,
    run,
    shim,
)
from maps import (
    BTL_TCP,
    LAYER,
    OFF_HOST,
    ON_HOST,
    OVER_UCX,
    OWN_SHM,
    SELF,
    THREE_HOSTS,
    TWO_HOSTS,
    UCX_TCP,
    UNKNOWN,
    UNUSED,
    cluster_job,
    cluster_map,
    method,
    methods_of_rank,
    pairs,
)

BULK_BYTES = 8 << 20
IS_DEBIANS_MPICH = MPI_NAME == "MPICH 4.0.2"
IS_OPEN_MPI_4 = MPI_NAME.startswith("Open MPI 4")

needs_later_mpich = pytest.mark.skipif(
    IS_DEBIANS_MPICH or not IS_MPICH,
    reason="only-ucx: it has no other layer" if IS_MPICH else "open-mpi: this is about MPICH",
)

# UCX's versions differ in the lanes that follow.
UCX_SYSV = method(r"ucx=sysv;memory,.*", "shared-memory", "observed")
UCX_LOCAL_TCP = method(r"ucx=tcp;(eth0|lo).*", "tcp", "observed")


def over_libfabric(provider):
    if IS_MPICH:
        return {"MPIR_CVAR_CH4_NETMOD": "ofi", "FI_PROVIDER": provider}
    include = "mtl_ofi_provider_include" if IS_OPEN_MPI_4 else "opal_common_ofi_provider_include"
    return {"OMPI_MCA_pml": "cm", "OMPI_MCA_mtl": "ofi", f"OMPI_MCA_{include}": provider}


def ofi(provider):
    return method(f"ofi={provider};eth0", "tcp", "observed")


def matches(found, expected):
    is_named = re.fullmatch(expected["method"], found["method"])
    return is_named and {**found, "method": ""} == {**expected, "method": ""}


def setting(name, marks, env, layer, local, remote):
    return pytest.param(env, layer, local, remote, id=name, marks=marks)


def mpich_ofi(name, provider, **env):
    env = {**over_libfabric(provider), **env}
    return setting(name, needs_later_mpich, env, "ofi", OWN_SHM, ofi(provider))


# Before 1.18 libfabric's tcp provider needs ofi_rxm on top.
CM_TCP = ofi("tcp;ofi_rxm" if IS_OPEN_MPI_4 else "tcp")
CM_SCALABLE = {
    **over_libfabric("sockets"),
    "OMPI_MCA_mtl_ofi_enable_sep": 1,
}
LOCAL_WITHOUT_SM = UCX_LOCAL_TCP if IS_DEBIANS_MPICH else OWN_SHM
SETTINGS = [
    setting("default", (), {}, LAYER, ON_HOST, OFF_HOST),
    setting("ucx-tcp", needs_mpich, {"UCX_TLS": "tcp,self"}, "ucx", LOCAL_WITHOUT_SM, UCX_TCP),
    setting("nolocal", needs_mpich, {"MPIR_CVAR_NOLOCAL": 1}, "ucx", UCX_SYSV, UCX_TCP),
    mpich_ofi("ofi-tcp", "tcp"),
    mpich_ofi("ofi-sockets", "sockets"),
    mpich_ofi("ofi-rxm", "tcp;ofi_rxm"),
    mpich_ofi("ofi-untagged", "tcp", MPIR_CVAR_CH4_OFI_ENABLE_TAGGED=0),
    mpich_ofi("ofi-two-interfaces", "tcp", MPIR_CVAR_CH4_NUM_VCIS=2),
    setting("btl-tcp", needs_open_mpi, {"OMPI_MCA_btl": "tcp,self"}, "ob1", BTL_TCP, BTL_TCP),
    setting("pml-ucx", needs_open_mpi, OVER_UCX, "ucx", UCX_SYSV, UCX_TCP),
    setting("cm-tcp", needs_open_mpi, over_libfabric("tcp"), "ofi", CM_TCP, CM_TCP),
    setting("cm-scalable", needs_open_mpi, CM_SCALABLE, "ofi", ofi("sockets"), ofi("sockets")),
]


@pytest.mark.parametrize("env, layer, local, remote", SETTINGS)
def test_each_setting_agrees_with_the_wire(env, layer, local, remote):
    actions = "init 0:bulk=1 1:receive=0 0:bulk=3 3:receive=0 finalize".split()
    counters = (
        "$CLUSTER_RSH node-a cat /sys/class/net/lo/statistics/tx_bytes;"
        "cat /sys/class/net/node-a/statistics/rx_bytes"
    )
    command = cluster_job(TWO_HOSTS, PVARIUM, "run", SCRIPT, *actions, env=env)
    looped, crossed = map(int, on_cluster(TWO_HOSTS, f"{command} >&2; {counters}").stdout.split())
    dump = read_dump()
    own, neighbour, silent, other = methods_of_rank(dump, 0)
    assert (dump["connections"]["layer"], own, silent) == (layer, SELF, UNUSED)
    assert matches(neighbour, local) and matches(other, remote)
    assert (looped > BULK_BYTES) == (neighbour["kind"] == "tcp")
    assert BULK_BYTES < crossed < 2 * BULK_BYTES and other["kind"] == "tcp"
    assert neighbour in dump["connections"]["methods"] and other in dump["connections"]["methods"]


@pytest.mark.parametrize(
    "env",
    [
        pytest.param({}, id="default"),
        pytest.param(OVER_UCX, id="pml-ucx", marks=needs_open_mpi),
        pytest.param(over_libfabric("tcp"), id="ofi", marks=needs_later_mpich if IS_MPICH else ()),
    ],
)
def test_only_what_was_used_is_shown_unless_probed(env):
    actions = "init 1:send=5 5:receive=1 2:send=3 3:receive=2 finalize".split()
    connections = cluster_map(THREE_HOSTS, "run", SCRIPT, *actions, env=env)
    assert pairs(connections["unused"]) == {(0, "0-1"), (1, "0,2"), (2, "0-2")}
    probed = cluster_map(THREE_HOSTS, "run", "--probe", SCRIPT, *actions, env=env)
    assert probed["unused"] == probed["exceptions"] == []
    assert probed["methods"] == connections["methods"] and UNKNOWN not in probed["methods"]


@pytest.mark.parametrize("actions", ["talk", "pcontrol=0 0:send=1 1:receive=0"])
def test_messages_that_no_peer_counter_shows_are_on_the_map(actions):
    dump = record(2, SCRIPT, "init", *actions.split(), "finalize")
    assert dump["connections"]["on_host"] == ON_HOST


@pytest.mark.skipif(IS_DEBIANS_MPICH, reason="only-ucx: it has no other layer")
@pytest.mark.parametrize("name, ranks", [("traffic_collectives", 3), ("traffic_threads", 2)])
def test_programs_work_through_the_hooks_in_libfabric(name, ranks):
    hosts = {"node-a": ranks - 1, "node-b": 1}
    env = {**preload(PROVIDER), **over_libfabric("tcp"), "PVARIUM_MAP_DISPLAY": "finalize"}
    printed = on_cluster(hosts, cluster_job(hosts, program(name), env=env)).stderr
    assert "[  PASSED  ]" in printed and "all connections are ofi=tcp;" in printed


@needs_later_mpich
@pytest.mark.parametrize("provider", ["tcp", "sockets"])
def test_windows_work_through_the_hooks_in_libfabric(provider):
    actions = "init window window finalize".split()
    hosts = {"node-a": 1, "node-b": 1}
    connections = cluster_map(hosts, "run", SCRIPT, *actions, env=over_libfabric(provider))
    assert connections["off_host"] == ofi(provider)


@needs_later_mpich
def test_libfabrics_own_shared_memory():
    dump = record(2, STENCIL, 2, env={**over_libfabric("shm"), "MPIR_CVAR_NOLOCAL": 1})
    assert dump["connections"]["off_host"] == method("ofi=shm;shm", "shared-memory", "observed")


def test_our_view_of_libfabric_matches_its_headers():
    if not Path("/usr/include/rdma/fabric.h").exists():
        pytest.skip("no-libfabric-dev: its headers are not installed")
    run(compile_program(f"-I{SOURCE}/src", SOURCE / "tests/mpi/programs/ofi_abi.c"))
    tables = {"MSG": "endpoint", "RMA": "rma", "TAGGED": "tagged", "ATOMIC": "atomic"}
    rows = (SOURCE / "src/modules/transport/observers/ofi_sends.def").read_text()
    rows = re.findall(r"^OFI_SEND\(OFI_(\w+), (\d+), \w+, (\w+), (\d+)\)", rows, re.M)
    assert len(rows) > 20
    for table, slot, peer, words in rows:
        header = Path(f"/usr/include/rdma/fi_{tables[table]}.h").read_text()
        body = re.search(rf"struct fi_ops_{table.lower()} {{(.*?)}};", header, re.S)[1]
        parameters = re.findall(r"\)\((.*?)\);", body, re.S)[int(slot)].split(",")[1:]
        assert len(parameters) == int(words)
        if peer == "IN_MESSAGE":
            assert "struct fi_msg" in parameters[0]
        else:
            assert "fi_addr_t" in parameters[ord(peer) - ord("a")]


def test_a_layer_that_says_something_unexpected_is_unknown():
    order = [PROVIDER, shim("strange_ucx")] if IS_MPICH else [shim("silent_opal"), PROVIDER]
    env = {**preload(*order, shim("yield")), "PVARIUM_OUTPUT": "pvarium.json"}
    assert "total heat" in job(2, STENCIL, 2, env={**env, "MPIR_CVAR_NOLOCAL": 1}).stdout
    assert methods_of_rank(read_dump(), 0) == [SELF, UNKNOWN]


@needs_open_mpi
@pytest.mark.parametrize("verbosity", [0, 1])
def test_open_mpis_log_stays_as_it_is(verbosity):
    def log_of(*command):
        printed = job(2, *command, STENCIL, 2, env={"OMPI_MCA_btl_base_verbose": verbosity}).stderr
        return sorted(re.sub(r"\d+", "0", printed).splitlines())

    bare = log_of()
    assert any("bml: Using" in line for line in bare) == (verbosity > 0)
    assert log_of(PVARIUM, "run", "--quiet") == bare
    assert read_dump()["connections"]["on_host"] == ON_HOST


def cells_of(printed):
    """The table in Open MPI's output or in ours, with the lanes in place of each label."""
    printed = re.sub(r"ucx\[ *(\d+)\]", r"ucx[\1]", printed)
    legends = re.findall(r"^ *(ucx\[\d+\]):?\s+(\w+ +\w+ *(?:\n +\w+ +\w+ *$)*)", printed, re.M)
    lanes = {label: set(re.findall(r"(\w+) +(\w+)", text)) for label, text in legends}
    rows = re.findall(r"^ +\d+ : (.*)", printed, re.M)
    return [[lanes.get(cell, cell) for cell in row.split()] for row in rows]


@pytest.mark.skipif(
    IS_MPICH or IS_OPEN_MPI_4, reason="no-table: only Open MPI 5 prints a map of its own"
)
@pytest.mark.parametrize("env", [{}, {"OMPI_MCA_btl": "tcp,self"}, OVER_UCX])
def test_the_table_equals_open_mpis_own(env):
    hosts = {**THREE_HOSTS, "node-c": 3}
    idle = [SCRIPT, "init", "finalize"]
    own_table = {**env, "OMPI_MCA_hook_comm_method_display": "mpi_init"}
    theirs = cells_of(on_cluster(hosts, cluster_job(hosts, *idle, env=own_table)).stdout)
    cluster_map(hosts, "run", "--probe", *idle, env=env)
    assert len(theirs) == 3 and cells_of(run(PVARIUM, "map", "pvarium.json").stdout) == theirs


@needs_open_mpi
def test_our_first_messages_do_not_hang_over_libfabrics_sockets():
    """One rank is late, so that the others' messages come before it has heard of them."""
    env = {**over_libfabric("sockets"), **preload(PROVIDER, shim("late_start"))}
    env["PVARIUM_OUTPUT"] = "pvarium.json"
    on_cluster(TWO_HOSTS, cluster_job(TWO_HOSTS, SCRIPT, "init", "finalize", env=env), timeout=30)
    assert read_dump()["job"]["complete"]


@needs_open_mpi
@pytest.mark.parametrize("collectives", ["host", "select"])
def test_open_mpis_monitoring_survives_a_heap_that_is_not_zero(collectives):
    env = {"OMPI_MCA_pml_monitoring_enable": 1, "MALLOC_PERTURB_": 165, "PVARIUM_COLL": collectives}
    actions = ["init", "sum", "comms=2", "finalize"]
    on_cluster(TWO_HOSTS, cluster_job(TWO_HOSTS, PVARIUM, "run", SCRIPT, *actions, env=env))
    assert read_dump()["job"]["complete"]
