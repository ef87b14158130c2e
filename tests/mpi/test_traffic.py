"""What each MPI call counts, and that nothing else is counted."""

import os
import re
import shlex
import shutil
from collections import Counter
from pathlib import Path

import pytest
from harness import (
    BUILD,
    MPI_NAME,
    PROVIDER,
    PVARIUM,
    SCRIPT,
    SOURCE,
    SOURCES,
    compile_program,
    job,
    launcher,
    named,
    needs_mpich,
    needs_open_mpi,
    passes,
    preload,
    program,
    read_dump,
    record,
    run,
    shim,
    validated,
)

FAMILIES = ["p2p", "collectives", "rma", "io"]


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize("threads", ["serial", "threads"])
def test_each_function_counts_its_own_bytes(family, threads):
    passes(3, f"traffic_{family}", threads)


@needs_open_mpi
def test_reads_count_what_they_found_through_open_mpis_romio():
    passes(3, "traffic_io", "serial", "a_read_counts_*", env={"OMPI_MCA_io": "^ompio"})


@needs_mpich
@pytest.mark.parametrize("family", FAMILIES)
def test_large_forms_count_with_plain_ones(family):
    passes(3, f"traffic_{family}_large")


def test_every_counted_function_is_tested_beside_the_recorder():
    called = set()
    for family in FAMILIES:
        called |= {pvar["name"] for pvar in record(3, program(f"traffic_{family}"))["pvars"]}
    listing = validated("list", run(PVARIUM, "list", "--json", "mpi_*").stdout)["pvars"]
    missed = {pvar["name"].rsplit("_", 1)[0] for pvar in listing if pvar["name"] not in called}
    # They share their table's row with others, and few hosts can run them.
    joins = "comm_accept comm_connect comm_join comm_spawn comm_spawn_multiple"
    assert missed <= {f"mpi_{name}" for name in [*joins.split(), "intercomm_create_from_groups"]}


def test_every_wrapper_passes_its_arguments_in_order():
    Path("rows.c").write_text(
        '#include "mpi/pmpi.h"\n'
        "#define SYMBOL(name, parameters, arguments) @ parameters = arguments\n"
        '#include "runtime/wrappers/symbols.def"\n'
    )
    compiler = shlex.split(os.environ["TEST_CC"])
    rows = run(*compiler, "-E", "-P", f"-I{SOURCE}/src", f"-I{BUILD}", "rows.c").stdout.split("@")
    assert len(rows) > 200
    for row in rows[1:]:
        parameters, arguments = row.replace("(void)", "()").split("=")
        names = re.findall(r"(\w+)\s*(?:\[\])?\s*[,)]", parameters)
        assert names == re.findall(r"\w+", arguments), row


@pytest.mark.parametrize("mode", ["serial", "threads", "nested"])
def test_errors_callbacks_switches_timers_and_sizes(mode):
    passes(1, "traffic_rules", mode)


def test_counts_are_exact_among_threads():
    passes(2, "traffic_threads")


@pytest.mark.parametrize("threads", ["serial", "threads"])
def test_rank_maps(threads):
    passes(6, "comm_maps", threads)


@needs_open_mpi
def test_romio_as_a_plugin_is_not_counted():
    romio = "romio321" if MPI_NAME.startswith("Open MPI 4") else "romio341"
    dump = record(2, SCRIPT, "init", "write=data", "finalize", env={"OMPI_MCA_io": romio})
    assert calls_in(dump) == {"file_open": 2, "file_write_all": 2, "file_close": 2}


def calls_in(dump):
    names = ((re.fullmatch(r"mpi_(\w+)_calls", pvar["name"]), pvar) for pvar in dump["pvars"])
    return {match[1]: pvar["sum"] for match, pvar in names if match}


def test_pvariums_own_messages_are_not_counted():
    """A profiler still reads after the recorder has gathered."""
    actions = ["t-init", "watch=total_messages_sent", "init", "1:send=0", "0:receive=1"]
    result = job(2, PVARIUM, "run", "--probe", SCRIPT, *actions, "finalize", "print-watched")
    assert sorted(result.stdout.split()) == ["0", "1"]
    assert calls_in(read_dump()) == {"send": 1, "recv": 1}


def test_calls_in_the_destructors_of_finalize_are_counted():
    dump = record(2, SCRIPT, "init", "talk-in-finalize", "finalize")
    assert calls_in(dump) == {"alltoall": 2, "gather": 2}


def test_the_environment_turns_counting_off():
    actions = ["init", "talk", "1:on=PVARIUM_TRAFFIC", "talk", "finalize"]
    dump = record(2, "--set", "PVARIUM_TRAFFIC=off", SCRIPT, "t-init", *actions)
    assert named(dump["pvars"])["mpi_gather_calls"]["per_rank"] == [0, 1]


@pytest.mark.parametrize("place", ["before", "behind"])
def test_a_profiler_and_pvarium_both_see_sends(place):
    libraries = [shim("pmpi_profiler"), PROVIDER][:: 1 if place == "before" else -1]
    message = ["0:send=1", "1:receive=0"]
    actions = ["init", *message, "pcontrol=0", *message, "pcontrol=1", *message, "finalize"]
    out = job(
        2, SCRIPT, *actions, env={**preload(*libraries), "PVARIUM_OUTPUT": "dump.json"}
    ).stdout
    assert ", 3 send\n" in out and out.count("profiler: level 0 of region") == 2
    seen = 3 if place == "before" else 2  # one in front hides MPI_Pcontrol
    assert calls_in(read_dump("dump.json")) == {"send": seen, "recv": seen}


def matrix_of(dump):
    messages = dump["traffic"]["messages"]
    return {(pair["from"], pair["to"]): (pair["count"], pair["bytes"]) for pair in messages}


def test_the_matrix_equals_the_programs_own_ledger():
    dump = record(5, program("random_talk"))
    counts, sizes, buckets = Counter(), Counter(), [0] * 64
    for ledger in Path().glob("sent.*"):
        for line in ledger.read_text().splitlines():
            sender, receiver, size = map(int, line.split())
            counts[sender, receiver] += 1
            sizes[sender, receiver] += size
            buckets[size.bit_length()] += 1
    assert matrix_of(dump) == {pair: (counts[pair], sizes[pair]) for pair in counts}
    pvars = named(dump["pvars"])
    assert pvars["message_sizes"]["sum"] == buckets and sum(buckets) == 480
    assert pvars["total_bytes_sent"]["sum"] == sizes.total()
    assert pvars["peer_messages_sent"]["per_rank"][3] == [counts[3, peer] for peer in range(5)]


@needs_open_mpi
def test_the_matrix_equals_open_mpis_monitoring():
    settings = {"enable": 2, "enable_output": 3, "filename": "monitor"}
    env = {f"OMPI_MCA_pml_monitoring_{name}": value for name, value in settings.items()}
    # Not under pvarium, whose own messages it would count too.
    job(5, program("random_talk"), env=env)
    text = "".join(path.read_text() for path in Path().glob("monitor.*.prof"))
    rows = re.findall(r"^E\t(\d+)\t(\d+)\t(\d+) bytes\t(\d+) msgs", text, re.M)
    theirs = {(int(a), int(b)): (int(count), int(size)) for a, b, size, count in rows}
    assert len(theirs) > 10 and matrix_of(record(5, program("random_talk"))) == theirs


def packaged(name, family_matches):
    if not family_matches:
        pytest.skip(f"other-package: Debian built {name} for another MPI")
    if not shutil.which(name):
        pytest.skip(f"no-package: {name} is not installed")
    return name


def test_netpipe_passes_its_integrity_check():
    netpipe = packaged("NPmpich2", MPI_NAME == "MPICH 4.0.2")
    result = job(2, PVARIUM, "run", netpipe, "-i", "-n", 5, "-u", 100000)
    assert result.stderr.count("Integrity check passed") > 20 and "failed" not in result.stderr
    dump = read_dump()
    received = named(dump["pvars"])["mpi_recv_bytes"]["per_rank"]
    assert [matrix_of(dump)[pair][1] for pair in [(1, 0), (0, 1)]] == received


@pytest.mark.parametrize("mode, algorithm", [("host", "host"), ("select", "hierarchical")])
def test_hpcc_passes_its_own_checks(mode, algorithm):
    hpcc = packaged("hpcc", MPI_NAME == "Open MPI 4.1.4")
    Path("hpccinf.txt").write_text(hpcc_input(order=300, rows=1, columns=2))
    dump = record(2, "--set", f"PVARIUM_COLL={mode}", hpcc)
    report = Path("hpccoutf.txt").read_text()
    assert "Success=1" in report and "FAILED" not in report
    pvars = named(dump["pvars"])
    assert set(matrix_of(dump)) >= {(0, 1), (1, 0)} and pvars["mpi_alltoall_bytes"]["min"] > 0
    assert sum(count for count, _ in matrix_of(dump).values()) == sum(pvars["message_sizes"]["sum"])
    assert pvars[f"coll_allreduce_{algorithm}"]["min"] > 0


def hpcc_input(order, rows, columns):
    """One value on each line, in the order that HPL and PTRANS read them."""
    problem = ["title", "title", "HPL.out", 8, 1, order, 1, 50, 0, 1, rows, columns, 16.0]
    factoring = [1, 2, 1, 4, 1, 2, 1, 1, 1, 1, 1, 1, 2, 64, 0, 0, 1, 8]
    return "".join(f"{value}\n" for value in [*problem, *factoring, "#", 0, 0, 0, 0])


@pytest.mark.skipif(not MPI_NAME.startswith("MPICH 5"), reason="no-threadcomm: this MPI has none")
@pytest.mark.parametrize("collectives", ["host", "select"])
def test_threads_that_are_ranks_count_for_their_processes(collectives):
    """World rank 1 has thread 0, and rank 3 the others. They are as many as the job's ranks."""
    executable = compile_program(SOURCES / "thread_ranks.c")
    assert job(4, executable, env=preload(PROVIDER, shim("yield"))).stdout == "sum 6\n" * 8
    out = job(4, PVARIUM, "run", executable, env={"PVARIUM_COLL": collectives}).stdout
    dump = read_dump()
    pairs = [(pair["from"], pair["to"], pair["count"]) for pair in dump["traffic"]["messages"]]
    assert out == "sum 6\n" * 8 and pairs == [(1, 3, 20), (3, 1, 20), (3, 3, 40)]
    assert named(dump["pvars"])["mpi_alltoall_bytes"]["per_rank"] == [0, 32, 0, 96]


@pytest.mark.skipif(MPI_NAME == "MPICH 4.0.2", reason="no-spawn: it cannot spawn over UCX")
class TestSpawning:
    # Over UCX, MPICH 4.3 and 5 often hang in this program, with or without pvarium.
    OVER_LIBFABRIC = {"MPIR_CVAR_CH4_NETMOD": "ofi"}

    def test_the_parent_keeps_its_dump_and_counts_outsiders(self):
        run(PVARIUM, "run", *launcher(2), program("spawner"), env=self.OVER_LIBFABRIC)
        parent = read_dump()
        (path,) = Path().glob("pvarium.spawned-*.json")
        assert not parent["job"]["spawned"] and read_dump(path)["job"]["spawned"]
        assert calls_in(read_dump(path))["recv"] == 2 and calls_in(parent)["comm_spawn"] == 2
        assert parent["traffic"]["messages"] == []
        assert named(parent["pvars"])["outside_bytes_sent"]["per_rank"] == [8, 0]
        shapes = {
            name: [comm[key] for key in ["inter", "size", "outside", "members"]]
            for name, comm in named(parent["communicators"]).items()
        }
        assert shapes["across"] == [True, 2, 2, ""] and shapes["merged"] == [False, 4, 2, "0-1"]

    def test_a_communicator_with_outsiders_keeps_the_mpis_algorithms(self):
        command = [PVARIUM, "run", "--set", "PVARIUM_COLL=select", *launcher(2)]
        run(*command, program("spawner"), env=self.OVER_LIBFABRIC)
        assert named(read_dump()["pvars"])["coll_barrier_flat"]["per_rank"] == [1, 1]

    def test_the_parents_stream_holds_one_document(self):
        command = [PVARIUM, "run", "--quiet", "-o", "-", *launcher(2), program("spawner")]
        result = run(*command, env=self.OVER_LIBFABRIC)
        assert not validated("dump", result.stdout)["job"]["spawned"]
        assert "no dump of this spawned job" in result.stderr and os.listdir() == []

    def test_a_spawned_job_prints_no_map(self):
        command = [PVARIUM, "run", "--set", "PVARIUM_MAP_DISPLAY=both", *launcher(2)]
        printed = run(*command, program("spawner"), env=self.OVER_LIBFABRIC).stderr
        assert printed.count("Connection summary") == 2 and "spawned ranks" in printed
