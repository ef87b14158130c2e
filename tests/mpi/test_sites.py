"""Call sites and communicators, against the source, addr2line and known sleeps."""

import collections
import csv
import http.server
import os
import shutil
import sys
import threading
from pathlib import Path

import pytest
from dumps import report, saved
from harness import (
    MPI_NAME,
    MPIEXEC,
    PROVIDER,
    PVARIUM,
    any_mpi,
    any_version,
    compile_program,
    job,
    launch_of,
    named,
    preload,
    read_dump,
    record,
    run,
    shim,
    validated,
)
from lives import pvarium
from sites import SITES, about, build_sites, check_sums, line_of, site_at, sites_at


def test_lines_communicators_and_times():
    dump = record(2, SITES, "lines")
    check_sums(dump)
    waits = dump["call_sites"][0]
    assert waits == site_at(dump, "waits")
    assert (waits["function"], waits["caller"], waits["file"]) == (
        "MPI_Allreduce",
        "lines",
        "sites.c",
    )
    assert (waits["communicator"], waits["calls"], waits["bytes"]) == ("pair", 8, 64)
    assert waits["seconds"] == about(0.3) and waits["longest_seconds"] == about(0.15)
    spread = waits["spread"]["seconds"]
    assert (spread["max_rank"], spread["min_rank"], spread["max"]) == (0, 1, about(0.3))

    unnamed = f"MPI_Comm_split at sites.c:{line_of('split')}, 2 ranks"
    assert site_at(dump, "prompt")["communicator"] == unnamed
    comms = {comm["name"]: (comm["calls"], comm["bytes"]) for comm in dump["communicator_times"]}
    assert comms == {"pair": (8, 64), unnamed: (8, 3200), "MPI_COMM_WORLD": (102, 400)}
    assert dump["communicator_times"][0]["seconds"] == waits["seconds"]

    inlined = site_at(dump, "meet")
    assert (inlined["caller"], inlined["stack"][0]["line"]) == ("meet", line_of("inlined"))
    for site in dump["call_sites"]:
        said = run("addr2line", "-e", site["object"], hex(site["offset"])).stdout
        assert said.split()[0].endswith(f"sites.c:{site['line']}")

    text = report()
    assert text.index("Top call sites") < text.index("Top MPI functions")
    assert f"in lines (sites.c:{line_of('waits')}) on pair" in text


@pytest.mark.parametrize("level", [[], ["multiple"]], ids=["single", "multiple"])
def test_sizes_and_failures_against_the_programs_own_count(level):
    printed = job(2, PVARIUM, "run", SITES, "sizes", *level).stdout
    sent, dump = [int(size) for size in printed.split()], read_dump()
    check_sums(dump)
    arrived = [size for size in sent if size >= 0]
    assert site_at(dump, "sent")["calls"] == 3000 > len(sent) > len(arrived)
    for word, sizes in [("sent", [max(size, 0) for size in sent]), ("received", arrived)]:
        classes = collections.defaultdict(list)
        for size in sizes:
            classes[1 << size.bit_length() >> 1].append(size)
        assert {
            row["from"]: (row["calls"], row["bytes"]) for row in site_at(dump, word)["sizes"]
        } == {least: (len(members), sum(members)) for least, members in classes.items()}
    assert dump["traffic"]["messages"] == [
        {"from": 0, "to": 1, "count": len(arrived), "bytes": sum(arrived)}
    ]
    assert sum(named(dump["pvars"])["message_sizes"]["sum"]) == len(arrived)


def test_counts_are_exact_with_threads():
    dump = record(1, SITES, "threads", "multiple")
    check_sums(dump)
    site, (region,) = site_at(dump, "threaded"), dump["regions"]
    assert (site["calls"], site["bytes"]) == (8000, 32000)
    assert (region["calls"], region["mpi_calls"]) == (4, 24000)
    assert sum(dump["timeline"]["mpi_seconds"]) == pytest.approx(
        named(dump["pvars"])["mpi_time"]["sum"], rel=0.01
    )


@any_mpi
@pytest.mark.parametrize("options", ["-O0", "-O2 -no-pie -Wl,--build-id=none"])
def test_depth_tells_the_callers_of_a_helper(options):
    dump = record(2, build_sites("-g", *options.split()), "lines", env={"PVARIUM_CALL_DEPTH": 2})
    check_sums(dump)
    calls = {site["stack"][0]["line"]: site["calls"] for site in sites_at(dump, "helper")}
    assert calls == {line_of("first"): 80, line_of("second"): 20}


@any_mpi
@pytest.mark.parametrize("depth", [0, 32])
def test_the_least_and_the_greatest_depth(depth):
    dump = record(2, SITES, "lines", env={"PVARIUM_CALL_DEPTH": depth})
    check_sums(dump)
    outermost = {site.get("stack", [{}])[-1].get("caller") for site in dump["call_sites"]}
    assert outermost == {"_start" if depth else None}


@any_mpi
def test_separate_missing_and_foreign_debug_information():
    asked = []

    class Server(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_error(404)

    build_sites("-g", "-O2")
    run("objcopy", "--only-keep-debug", "program", "program.debug")
    run("objcopy", "--strip-all", "--add-gnu-debuglink=program.debug", "program", "linked")
    run("objcopy", "--strip-debug", "program", "symbols")
    run("objcopy", "--strip-all", "program", "bare")
    with http.server.HTTPServer(("127.0.0.1", 0), Server) as server:
        threading.Thread(target=server.serve_forever).start()
        env = {
            "DEBUGINFOD_URLS": f"http://127.0.0.1:{server.server_port}",
            **preload(shim("yield")),
        }
        programs = [
            [PVARIUM, "run", f"./{name}", "pcontrol"] for name in ["linked", "symbols", "bare"]
        ]
        try:
            run(*launch_of(*programs), env=env)
        finally:
            server.shutdown()
    by_rank = {site["ranks"]: site for site in read_dump()["call_sites"]}
    assert (by_rank["0"]["caller"], by_rank["0"]["line"]) == ("meet", line_of("meet"))
    assert by_rank["1"]["caller"] == "pcontrol" and "line" not in by_rank["1"]
    assert by_rank["2"]["caller"] == f"bare+{by_rank['2']['offset']:#x}"
    assert "with -g" in report() and asked == []


@any_mpi
def test_libraries_that_were_unloaded_or_built_anew():
    for name, blank_lines in [("first", 0), ("second", 9), ("rebuilt", 20)]:
        code = "int done; void work(void) { done = MPI_Barrier(MPI_COMM_WORLD); }"
        Path(f"{name}.c").write_text("#include <mpi.h>\n" + "\n" * blank_lines + code)
        compile_program("-g", "-shared", "-fPIC", f"{name}.c").rename(f"{name}.so")
    dump = record(1, SITES, "plugins")
    found = {(site["file"], site["line"]): site["calls"] for site in dump["call_sites"]}
    assert found == {("first.c", 2): 4, ("second.c", 11): 6}

    Path("swap.c").write_text(
        '#include <mpi.h>\n#include <stdio.h>\nint MPI_Finalize(void) { rename("rebuilt.so", '
        '"first.so"); return PMPI_Finalize(); }'
    )
    swap = compile_program("-shared", "-fPIC", "swap.c")
    dump = record(1, SITES, "plugins", env=preload(swap))
    (stale,) = [site for site in dump["call_sites"] if site["calls"] == 4]
    assert stale["caller"].startswith("first.so+0x") and "line" not in stale


def wrapper(name):
    launcher = Path(shutil.which(MPIEXEC))
    return launcher.with_name(launcher.name.replace("mpiexec", name))


FORTRAN = """
module work
contains
  subroutine by_module(n)
    use mpi
    integer :: e, a(2)
    do i = 1, n
      call MPI_Bcast(a, 2, MPI_INTEGER, 0, MPI_COMM_WORLD, e) ! mpi
    end do
  end subroutine
  subroutine by_f08(n)
    use mpi_f08
    integer :: a(2)
    do i = 1, n
      call MPI_Bcast(a, 2, MPI_INTEGER, 0, MPI_COMM_WORLD) ! mpi_f08
    end do
  end subroutine
end module
program driver
  use work
  include 'mpif.h'
  integer :: e
  call MPI_Init(e)
  do j = 1, 30
    call usleep_a_little()
    call MPI_Barrier(MPI_COMM_WORLD, e) ! mpif.h
    call by_module(2)
    call by_f08(3)
  end do
  call MPI_Finalize(e)
contains
  subroutine usleep_a_little()
    double precision :: t
    t = MPI_Wtime()
    do while (MPI_Wtime() < t + 0.001)
    end do
  end subroutine
end program
"""


def test_fortrans_three_bindings():
    Path("a.f90").write_text(FORTRAN)
    env = {"PATH": f"{Path(MPIEXEC).parent}:{os.environ['PATH']}"}
    run(
        wrapper("mpifort"),
        "-g",
        "-O2",
        "a.f90",
        env={**env, "MPICH_FC": "gfortran", "OMPI_FC": "gfortran"},
    )
    dump = record(1, "./a.out")
    check_sums(dump)
    assert {(site["caller"], site["line"], site["calls"]) for site in dump["call_sites"]} == {
        ("driver", line_of("mpif.h", "a.f90"), 30),
        ("by_module", line_of("mpi", "a.f90"), 60),
        ("by_f08", line_of("mpi_f08", "a.f90"), 90),
    }


CXX = """#include <mpi.h>
namespace grid {
template <typename T> struct Halo {
    __attribute__((noinline)) int swap(T *data) const {
        MPI_Bcast(data, sizeof *data, MPI_BYTE, 0, MPI_COMM_WORLD); // member
        MPI::COMM_WORLD.Barrier(); // binding
        return 0;
    }
};
}
int main() { MPI_Init(0, 0); double x; grid::Halo<double>().swap(&x); return MPI_Finalize(); }
"""


@any_mpi
@pytest.mark.parametrize("compiler, level", [("g++", "-O0"), ("clang++", "-O2")])
def test_cxx_names_and_its_binding(compiler, level):
    if not shutil.which(compiler) or not MPI_NAME.startswith(("MPICH 4", "Open MPI 4")):
        pytest.skip(f"no-clang: this needs {compiler} and MPI's C++ binding")
    Path("a.cc").write_text(CXX)
    run(wrapper("mpicxx"), "-g", level, "a.cc", env={"MPICH_CXX": compiler, "OMPI_CXX": compiler})
    assert {(site["caller"], site["line"]) for site in record(1, "./a.out")["call_sites"]} == {
        ("grid::Halo<double>::swap", line_of(word, "a.cc")) for word in ["member", "binding"]
    }


@any_version
@pytest.mark.parametrize("form", ["preloaded", "linked"])
def test_a_profiler_in_front_is_not_the_site(form):
    Path("tool.c").write_text(
        "#include <mpi.h>\nint calls; int MPI_Bcast(void *data, int count, MPI_Datatype type, "
        "int root, MPI_Comm comm) { return PMPI_Bcast(data, count, type, root, comm) + !++calls; }"
    )
    if form == "linked":
        dump = record(1, build_sites("-g", "-O2", "tool.c"), "lines")
    else:
        tool = compile_program("-O2", "-shared", "-fPIC", "tool.c")
        job(1, SITES, "lines", env={**preload(tool, PROVIDER), "PVARIUM_OUTPUT": "pvarium.json"})
        dump = read_dump()
    assert site_at(dump, "helper")["calls"] == 50


PYTHON = """from mpi4py import MPI
import threading
def solve(comm):
    comm.Barrier() # barrier
def work(comm):
    for _ in range(50):
        solve(comm) # caller
comms = [MPI.COMM_SELF.Dup() for _ in range(2)] # dup
threads = [threading.Thread(target=work, args=[comm]) for comm in comms]
[thread.start() for thread in threads], [thread.join() for thread in threads]
MPI.COMM_WORLD.bcast({}) # pickled
"""


@any_version
def test_pythons_lines():
    if not MPI_NAME.startswith("Open MPI 4"):
        pytest.skip("other-package: Debian built mpi4py for another MPI")
    Path("a.py").write_text(PYTHON)
    dump = record(1, sys.executable, "a.py", env={"PVARIUM_CALL_DEPTH": 2})
    barrier = site_at(dump, "barrier", path="a.py")
    assert (barrier["caller"], barrier["file"], barrier["calls"]) == ("solve", "a.py", 100)
    assert [frame["line"] for frame in barrier["stack"]] == [line_of("caller", "a.py")]
    assert barrier["communicator"] == f"MPI_Comm_dup at a.py:{line_of('dup', 'a.py')}, 1 rank"
    assert site_at(dump, "pickled", path="a.py")["function"] == "MPI_Bcast"


@any_mpi
def test_what_has_no_room_goes_to_the_rest_and_totals_stay_exact():
    dump = record(1, SITES, "many", env={"PVARIUM_PROFILE_KIB": 128, "PVARIUM_CALL_DEPTH": 32})
    check_sums(dump)
    assert sum(comm["calls"] for comm in dump["communicator_times"]) == 6000
    assert sum(region["calls"] for region in dump["regions"]) == 3000
    for key in ["call_sites", "communicator_times", "regions"]:
        assert any(row.get("rest") for row in dump[key])
    assert "(other regions)" in report() and "(other sites)" in report()


def test_an_mpit_client_reads_them_with_their_labels():
    job(2, SITES, "client", env=preload(PROVIDER, shim("yield")))

    def table(prefix):
        labels = [line.split("\t") for line in Path(f"{prefix}_labels").read_text().splitlines()]
        calls, times = (Path(f"{prefix}_{end}").read_text().split() for end in ["calls", "time"])
        assert not any(map(float, calls[len(labels):]))
        return [(*row, float(n), float(time)) for row, n, time in zip(labels, calls, times)]

    sites = table("site")
    copies = [row for row in sites if row[2] == "pair"]  # of one line, by the compiler
    seconds = sum(row[-1] for row in copies)
    assert (sum(row[-2] for row in copies), seconds) == (4, about(0.3))
    for function, place, _, region, calls, _ in copies:
        assert (function, region) == ("MPI_Allreduce", "all")
        assert f"sites.c:{line_of('waits')}" in run("addr2line", "-e", *place.rsplit("+", 1)).stdout
    element = sites.index(copies[-1])
    assert f"{element}\t4\t{calls:.0f}" in Path("site_sizes").read_text().splitlines()
    assert ("pair", "2", 4, pytest.approx(seconds, abs=1e-5)) in table("comm")
    assert [row[:3] for row in table("region")] == [("all", "-1", 1)]
    assert ("MPI_File_write_at", str(Path.cwd() / "small.dat"), "all", 10000) in [
        row[:4] for row in table("file")
    ]
    binned = sum(map(float, Path("timeline_time").read_text().split())) / 1e9
    assert binned == pytest.approx(sum(row[-1] for row in sites), rel=0.01)


def made_up_site(line, seconds, caller="solve"):
    names = {"function": "MPI_Send", "caller": caller, "file": "cg.c", "line": line}
    return {**names, "communicator": "rows", "calls": 1, "bytes": 8, "seconds": seconds}


@any_mpi
def test_diff_matches_sites_by_name_though_their_lines_have_moved():
    dump = record(1, SITES, "pcontrol")
    before = [made_up_site(10, 1), made_up_site(20, 2), made_up_site(5, 1, "old")]
    after = [made_up_site(20, 1), made_up_site(30, 5), made_up_site(5, 2, "new")]
    paths = [
        saved({**dump, "call_sites": sites}, name) for name, sites in zip("ab", [before, after])
    ]
    changes = validated("diff", pvarium("diff", "--json", *paths).stdout)["call_sites"]
    assert [
        (
            row["caller"],
            row["line"],
            *((row[side] or {}).get("seconds") for side in ["before", "after"]),
        )
        for row in changes
    ] == [("solve", 30, 2, 5), ("new", 5, None, 2), ("old", 5, 1, None)]
    assert "+150" in pvarium("diff", *paths).stdout


@any_mpi
def test_reports_and_exports_are_bounded_unless_asked():
    dump = record(1, SITES, "pcontrol")
    dump["call_sites"] = [made_up_site(line, 1, '=a"\n\x1b') for line in range(1, 301)]
    path = saved(dump)
    assert "--all shows 290 more" in report(path)
    everything = pvarium("report", "--all", path).stdout
    assert everything.count("(cg.c:") == 300 and "\x1b" not in everything

    metrics = pvarium("export", "--format", "prometheus", path).stdout
    Path("metrics").write_text(metrics)
    run("sh", "-c", "promtool check metrics <metrics")
    series = [line for line in metrics.splitlines() if line.startswith("pvarium_call_site_seconds")]
    assert len(series) == 101 and sum(float(line.split()[-1]) for line in series) == 300
    rows = csv.DictReader(pvarium("export", "--format", "csv", path).stdout.splitlines(True))
    assert sum(row["kind"] == "call_site" and row["class"] == "bytes" for row in rows) == 300
