"""The loader finds the runtime for a process's MPI, and no way of calling MPI passes it by."""

import os
import shutil
import sys
from pathlib import Path

import pytest
from harness import (
    BUILD,
    IS_MPICH,
    MPI_LIBRARY,
    MPIEXEC,
    POOL,
    PROVIDER,
    PVARIUM,
    RUNTIME,
    SCRIPT,
    SOURCE,
    SOURCES,
    any_mpi,
    compile_program,
    compile_without_mpi,
    has_runtime_for,
    job,
    launcher,
    named,
    preload,
    program,
    read_dump,
    run,
)

SUMS = ["init", "sum", "finalize"]
DUMPING = {"PVARIUM_OUTPUT": "pvarium.json", "PVARIUM_QUIET": "on"}


def counted(name):
    dump = read_dump()
    assert dump["job"]["complete"]
    return named(dump["pvars"])[name]["per_rank"]


@pytest.mark.parametrize("is_behind", [True, pytest.param(False, marks=any_mpi)])
@pytest.mark.parametrize("style", ["", '-DNEXT_PREFIX="P"', '-DNEXT_PREFIX="P" -DTWINS', "-DEARLY"])
def test_a_tool_that_chains_by_dlsym_and_pvarium_both_see_each_call(style, is_behind):
    flags = ["-D_GNU_SOURCE", "-shared", "-fPIC", *style.split()]
    tool = compile_program(*flags, SOURCES / "chaining_tool.c")
    env = {**DUMPING, **preload(*[tool, PROVIDER][:: -1 if is_behind else 1])}
    assert job(2, SCRIPT, *SUMS, env=env).stdout == "1 barriers\n" * 2
    assert counted("mpi_barrier_calls") == [1, 1]


@pytest.mark.parametrize("prefix", ["", "P"])
def test_calls_through_a_dlopen_handle(prefix):
    Path("main.py").write_text(
        f"""import ctypes
mpi = ctypes.CDLL("{MPI_LIBRARY}")
mpi.{prefix}MPI_Init(None, None)
mpi.{prefix}MPI_Dims_create(6, 2, (ctypes.c_int * 2)())
mpi.{prefix}MPI_Finalize()"""
    )
    job(2, PVARIUM, "run", sys.executable, "main.py")
    assert counted("dims_calls") == [1, 1]


@pytest.mark.parametrize("binding", ["RTLD_NOW", "RTLD_LAZY"])
@pytest.mark.parametrize("is_linked", [False, True])
def test_calls_from_a_plug_in_under_deepbind(binding, is_linked):
    Path("plug.c").write_text(
        """#include <mpi.h>
        int work(void) {
            MPI_Init(0, 0);
            MPI_Barrier(MPI_COMM_WORLD);
            PMPI_Barrier(MPI_COMM_WORLD);
            return MPI_Finalize();
        }"""
    )
    compile_program("-shared", "-fPIC", "-Wl,-z,lazy", "plug.c").rename("plug.so")
    Path("main.c").write_text(
        f"""#include <dlfcn.h>
        int main(void) {{
            return ((int (*)(void))dlsym(dlopen("./plug.so", {binding} | RTLD_DEEPBIND), "work"))();
        }}"""
    )
    arguments = ["-D_GNU_SOURCE", "main.c", "-Wl,--no-as-needed"]
    main = compile_program(*arguments) if is_linked else compile_without_mpi("main", *arguments)
    job(2, PVARIUM, "run", main)
    assert counted("mpi_barrier_calls") == [2, 2]


@any_mpi
def test_a_start_that_passes_pvarium_by_is_told():
    Path("main.c").write_text(
        f"""#include <dlfcn.h>
        int main(void) {{
            void *mpi = dlopen("{MPI_LIBRARY}", RTLD_NOW);
            ((int (*)(void *, void *))dlsym(mpi, "PMPI_Init"))(0, 0);
            return ((int (*)(void))dlsym(mpi, "PMPI_Finalize"))();
        }}"""
    )
    said = run(PVARIUM, "run", compile_program("main.c", "-Wl,--no-as-needed")).stderr
    assert said.count("no dump") == 1 and "passes pvarium by" in said


@any_mpi
@pytest.mark.parametrize("kind", ["plain", "script", "launched", "static", "setgid"])
def test_run_says_once_why_a_program_leaves_no_dump(kind):
    Path("idle.c").write_text("int main(void) { return 7; }")
    idle = compile_without_mpi("idle", "idle.c", *["-static"] * (kind == "static"))
    if kind == "setgid":
        if os.geteuid() != 0:
            pytest.skip("no-root: only root can give a file to another group")
        os.chown(idle, 0, 65534)
        idle.chmod(0o2755)
    command = {"script": ["sh", "-c", f"{idle}; {idle}"], "launched": [*launcher(3), idle]}
    said = run(PVARIUM, "run", *command.get(kind, [idle]), status=7).stderr
    reason = {"static": "is linked statically", "setgid": "is setgid"}.get(kind, "without starting")
    assert said.count("pvarium: ") == 1 and reason in said
    assert run(idle, env={**preload(PROVIDER), **DUMPING}, status=7).stderr == ""


def copy_of_the_library(*runtimes):
    """With the writer where a build tree has it."""
    Path("copy/lib/pvarium").mkdir(parents=True)
    shutil.copy(BUILD / "pvarium-writer", "copy")
    for runtime in runtimes:
        shutil.copy(runtime, "copy/lib/pvarium")
    return Path.cwd() / shutil.copy(PROVIDER, "copy/lib")


def test_of_two_copies_one_steps_aside():
    env = {**DUMPING, **preload(copy_of_the_library(RUNTIME), PROVIDER, POOL)}
    assert job(2, SCRIPT, *SUMS, env=env).stderr == ""
    assert counted("mpi_allreduce_calls") == [1, 1] and counted("pool_taken") == [0, 0]


OTHER, OTHERS_NAME = ("openmpi", "Open MPI") if IS_MPICH else ("mpich", "MPICH")


def program_of_the_other_mpi(arrival):
    if not shutil.which(f"mpicc.{OTHER}"):
        pytest.skip("one-mpi: the other of Debian's two MPIs is not installed")
    flags, loader = ([], []) if arrival == "linked" else (["-shared"], [program("late_loader")])
    run(f"mpicc.{OTHER}", "-fPIC", *flags, "-o", "foreign", SOURCES / "script.c")
    return [*loader, "./foreign"]


@pytest.mark.parametrize("arrival", ["linked", "dlopen"])
def test_without_a_fitting_runtime_a_line_says_how_to_get_one(arrival):
    actions = ["init", "t-init", "dims=25", "talk", "comms=2", "write=data", "finalize"]
    env = {**DUMPING, **preload(copy_of_the_library(RUNTIME))}
    result = run(*program_of_the_other_mpi(arrival), *actions, env=env)
    (line,) = result.stderr.splitlines()
    assert result.stdout == "grid 5 x 5\n" and not Path("pvarium.json").exists()
    assert f"no runtime for its {OTHERS_NAME} " in line and "make install-runtimes" in line


def test_the_standard_abi():
    wrapper = Path(MPIEXEC).with_name("mpicc_abi")
    if not has_runtime_for("abi"):
        pytest.skip("no-abi: this build has no runtime for the standard ABI")
    flags = run(wrapper, "-show").stdout.split()[1:]
    paths = [f"-Wl,-rpath,{flag[2:]}" for flag in flags if flag.startswith("-L")]
    script = compile_without_mpi("script", SOURCES / "script.c", *flags, *paths)
    assert "libmpi_abi" in run("readelf", "-d", script).stdout
    job(2, PVARIUM, "run", script, "init", "0:bulk=1", "1:receive=0", "window", *SUMS[1:])
    assert counted("mpi_allreduce_calls") == [1, 1] and counted("mpi_send_bytes") == [8 << 20, 0]
    assert read_dump()["connections"]["on_host"]["kind"] == "shared-memory"


@any_mpi
def test_the_other_mpis_launcher_is_noticed():
    if not has_runtime_for(OTHER):
        pytest.skip("one-mpi: this build has no runtime for the other of Debian's two MPIs")
    wrong = [f"mpiexec.{OTHER}", *["--oversubscribe"] * IS_MPICH, "-n", 2]
    warning = "the launcher started 2 ranks, but each ran alone"
    assert run(*wrong, PVARIUM, "run", SCRIPT, *SUMS).stderr.count(warning) == 2
    assert "alone" not in job(1, PVARIUM, "run", SCRIPT, *SUMS).stderr
    assert run(PVARIUM, "dims", 12, 2, env={"PVARIUM_MPI": OTHER}).stderr == ""


FLEETING_ROWS = """
#include "pvarium.h"
#include <string.h>
static int mode;
static struct pvarium_table table;
__attribute__((constructor)) static void publish(void)
{
    static char texts[][8] = {"brief", "BRIEF", "Gone.", "modes", "quick"};
    struct pvarium_item items[] = {{texts[4], 0}};
    struct pvarium_enum modes = PVARIUM_ENUM(texts[3], items);
    struct pvarium_row rows[] = {
        PVARIUM_CVAR_ENUM(PVARIUM_SCOPE_LOCAL, texts[1], &mode, &modes, NULL, texts[2])};
    table = (struct pvarium_table)PVARIUM_TABLE(texts[0], rows);
    pvarium_publish(&table, NULL, 0);
    memset(texts, 0, sizeof texts);
}
__attribute__((destructor)) static void withdraw(void) { pvarium_withdraw(&table); }
"""


@any_mpi
def test_rows_need_not_outlast_their_publication_when_another_mpi_comes():
    if not has_runtime_for(OTHER):
        pytest.skip("one-mpi: this build has no runtime for the other of Debian's two MPIs")
    Path("brief.c").write_text(FLEETING_ROWS)
    run("cc", "-shared", "-fPIC", f"-I{SOURCE}/src/include", "-o", "brief.so", "brief.c")
    foreign = program_of_the_other_mpi("dlopen")
    run(PVARIUM, "run", *foreign, *SUMS, env=preload(Path.cwd() / "brief.so"))
    cvar = named(read_dump()["cvars"])["BRIEF"]
    assert (cvar["provider"], cvar["value"], cvar["description"]) == ("brief", "quick", "Gone.")


@any_mpi
@pytest.mark.parametrize("arrival", ["linked", "dlopen"])
def test_one_build_serves_the_other_mpi_too(arrival):
    if not has_runtime_for(OTHER):
        pytest.skip("one-mpi: this build has no runtime for the other of Debian's two MPIs")
    foreign = program_of_the_other_mpi(arrival)
    # The library publishes before the process has any MPI.
    run(PVARIUM, "run", *foreign, *SUMS, env={**preload(POOL), "POOL_FILL": "nothing"})
    assert read_dump()["job"]["mpi"].startswith(OTHERS_NAME) and counted("pool_taken") == [0]
    assert named(read_dump()["cvars"])["POOL_FILL"]["value"] == "nothing"
    listing = run(PVARIUM, "list", env={"PVARIUM_MPI": OTHER}).stdout
    assert ("btl_base_verbose" in listing) == IS_MPICH
    setting = "btl_base_verbose=0" if IS_MPICH else "MPIR_CVAR_NOLOCAL=0"
    run(PVARIUM, "run", "--set", setting, *foreign, *SUMS)
