"""Watching changes nothing, and other tools keep working."""

import os
import re
import shutil
import signal
from pathlib import Path

import pytest
from harness import (
    BUILD,
    MPI_LIBRARY,
    IS_MPICH,
    MPI_NAME,
    PROVIDER,
    PVARIUM,
    SCRIPT,
    SOURCE,
    SOURCES,
    STENCIL,
    any_version,
    compile_program,
    compile_without_mpi,
    job,
    launcher,
    named,
    needs_mpich,
    preload,
    program,
    read_dump,
    record,
    run,
    shim,
)
from maps import ON_HOST, OVER_UCX, UCX_SHM

SCRIPT_SOURCE = SOURCE / "tests/mpi/programs/script.c"
DUMPING = {"PVARIUM_OUTPUT": "pvarium.json"}
ONE_GRID = ["init", "t-init", "dims=25", "finalize"]


def grid_calls():
    return named(read_dump()["pvars"])["dims_calls"]["per_rank"]


@pytest.mark.parametrize("init", ["init", "init-threads"])
def test_a_job_sees_no_difference(init):
    actions = [init, "surroundings", "dims=72", "finalize"]
    bare = job(2, SCRIPT, *actions)
    watched = job(2, PVARIUM, "run", "--probe", SCRIPT, *actions)
    assert sorted(watched.stdout.splitlines()) == sorted(bare.stdout.splitlines())


def test_a_bare_preload_on_some_ranks_is_silent_and_safe():
    talk = [SCRIPT, "init", "talk", "finalize"]
    result = run(*launcher(1), "env", f"LD_PRELOAD={PROVIDER}", *talk, ":", "-n", 1, *talk)
    assert result.stderr == "" and os.listdir() == []


def test_a_process_without_mpi_is_untouched():
    env = {**preload(PROVIDER), **DUMPING, "PVARIUM_MAP": "nonsense"}
    status = ["grep", "-E", "^(Sig(Cgt|Ign|Blk)|Threads)", "/proc/self/status"]
    watched = run(*status, env=env)
    assert (watched.stdout, watched.stderr) == (run(*status).stdout, "") and os.listdir() == []
    run("sh", "-c", "kill -HUP $$", env=env, status=-signal.SIGHUP)


def optional_mpi(arrival, *libraries):
    """A command whose code is there from the start, or is loaded later."""
    flags, loader = ([], []) if arrival == "linked" else (["-shared"], [program("late_loader")])
    paths = [f"-Wl,-rpath,{Path(library).parent}" for library in libraries]
    source = [SOURCES / "optional_mpi.c", "-Wl,--no-as-needed", *libraries, *paths]
    return [*loader, compile_without_mpi("optional", "-fPIC", *flags, *source)]


@any_version
@pytest.mark.parametrize("arrival", ["linked", "dlopen"])
def test_a_program_that_asks_for_mpi_finds_it_only_if_it_is_there(arrival):
    env = {**preload(PROVIDER), **DUMPING}
    without = run(*optional_mpi(arrival), env=env)
    assert (without.stdout, without.stderr) == ("0 0 0\n", "")
    assert run(*optional_mpi(arrival, MPI_LIBRARY), env=env).stdout == "1 1 1\n"
    assert read_dump()["job"]["complete"]


@any_version
@pytest.mark.parametrize("arrival, hashes", [("linked", "sysv"), ("dlopen", "gnu")])
def test_a_serial_stand_in_for_mpi_keeps_its_calls(arrival, hashes):
    flags = ["-fPIC", "-shared", f"-Wl,--hash-style={hashes}"]
    serial = compile_without_mpi("libserial.so", *flags, SOURCES / "serial_mpi.c")
    result = run(*optional_mpi(arrival, serial), env={**preload(PROVIDER), **DUMPING})
    assert (result.stdout, result.stderr) == ("1 0 1\nserial start\nserial end\n", "")


@any_version
@pytest.mark.parametrize("order", [1, pytest.param(-1, marks=needs_mpich)])
def test_a_serial_stand_in_and_mpi_each_keep_the_calls_of_their_own_plug_in(order):
    """Once Open MPI has started, it is in the global scope, and outranks a later stand-in."""
    serial = compile_without_mpi("libserial.so", "-fPIC", "-shared", SOURCES / "serial_mpi.c")
    loader, module = optional_mpi("dlopen", serial)
    parallel = [compile_program("-shared", "-fPIC", SCRIPT_SOURCE), *ONE_GRID]
    first, second = [[module], parallel][::order]
    said = job(1, loader, *first, "--then", *second, env=preload(PROVIDER)).stdout
    assert "serial start\nserial end\n" in said and "grid 5 x 5\n" in said


@pytest.mark.parametrize("place", ["before", "behind", "linked"])
def test_a_pmpi_profiler_and_pvarium_each_see_every_call_once(place):
    executable, libraries = SCRIPT, [shim("pmpi_profiler"), PROVIDER]
    if place == "behind":
        libraries.reverse()
    if place == "linked":
        executable = compile_program(SCRIPT_SOURCE, SOURCE / "tests/mpi/shims/pmpi_profiler.c")
        libraries = [PROVIDER]
    out = job(2, executable, *ONE_GRID, env={**preload(*libraries), **DUMPING}).stdout
    assert out.count("profiler: 1 init, 1 grid, 1 t-init, 0 send\n") == 2
    assert grid_calls() == [1, 1]


@any_version
@pytest.mark.parametrize("way", ["run", "launcher", "preload"])
def test_a_program_that_is_built_with_addresssanitizer_runs(way):
    """The MPIs leak. Under run, the program says so itself, and so has default options."""
    Path("own.c").write_text('char *__asan_default_options(void) { return "detect_leaks=0"; }')
    own = [] if way == "preload" else ["own.c"]
    command = [compile_program("-fsanitize=address", SCRIPT_SOURCE, *own), *ONE_GRID]
    # MPICH 5 reads past a buffer when it starts over UCX.
    env = {"MPIR_CVAR_CH4_NETMOD": "ofi"} if MPI_NAME.startswith("MPICH 5") else {}
    if way == "run":
        job(2, PVARIUM, "run", *command, env=env)
    elif way == "launcher":
        run(PVARIUM, "run", *launcher(2), *command, env=env)
    else:
        env |= {**preload(PROVIDER), **DUMPING, "ASAN_OPTIONS": "detect_leaks=0"}
        job(2, *command, env=env)
    assert grid_calls() == [1, 1]


def test_mpi_that_arrives_by_dlopen():
    module = compile_program("-shared", "-fPIC", SCRIPT_SOURCE)
    dump = record(2, program("late_loader"), module, "init", "dims=6", "talk", "finalize")
    assert grid_calls() == [1, 1]
    assert dump["connections"]["layer"] == ("ucx" if IS_MPICH else "ob1")


def users_of_two_copies_of_ucx():
    """The second has a private copy under other names, as the tools that repair wheels make it."""
    if not (Path("/usr/include/ucp").exists() and shutil.which("patchelf")):
        pytest.skip("no-ucx: UCX's headers or patchelf are not installed")
    beside_mpi = Path(MPI_LIBRARY).parent
    flags = ["-O2", "-fPIC", "-shared", f"-L{beside_mpi}", f"-Wl,-rpath,{beside_mpi}"]
    source = [SOURCES / "ucx_user.c", "-lucp"]
    users = [compile_without_mpi(name, *flags, *source) for name in ["system.so", "wheel.so"]]
    found = re.findall(r"(libuc[mpst]\S+) => (\S+)", run("ldd", users[0]).stdout)
    private = {name: name.replace(".so", "-private.so") for name, _ in found}
    for name, path in found:
        shutil.copy(path, private[name])
        run("patchelf", "--set-soname", private[name], private[name])
    renames = [word for pair in private.items() for word in ["--replace-needed", *pair]]
    for path in [users[1], *private.values()]:
        run("patchelf", *renames, path)
        run("patchelf", "--set-rpath", f"$ORIGIN:{beside_mpi}", path)
    return users


@any_version
def test_each_user_of_ucx_reaches_its_own_copy():
    system, wheel = users_of_two_copies_of_ucx()
    env = {**preload(PROVIDER), **DUMPING, **OVER_UCX}
    both = run(program("late_loader"), system, "--then", wheel, env=env)
    assert both.stdout == "received 42\n" * 2
    mpi = [compile_program("-shared", "-fPIC", SCRIPT_SOURCE), "init", "talk"]
    modules = [wheel, "--then", *mpi, "--then", wheel, "--then", mpi[0], "finalize"]
    assert job(2, program("late_loader"), *modules, env=env).stdout == "received 42\n" * 4
    assert read_dump()["connections"]["on_host"] == (ON_HOST if IS_MPICH else UCX_SHM)


@pytest.mark.parametrize("only_wrapped_calls", [False, True])
def test_linking_gives_a_dump(only_wrapped_calls):
    source = SCRIPT_SOURCE
    if only_wrapped_calls:
        # The linker then drops MPI itself from the program.
        source = Path("tiny.c")
        source.write_text(
            "#include <mpi.h>\n"
            "int main(void) { MPI_Init(0, 0); MPI_Dims_create(4, 1, &(int){0});"
            " return MPI_Finalize(); }"
        )
    flags = [f"-L{PROVIDER.parent}", f"-Wl,-rpath,{PROVIDER.parent}", "-Wl,--as-needed"]
    job(2, compile_program(source, *flags, "-lpvarium"), *ONE_GRID, env=DUMPING)
    assert grid_calls() == [1, 1]


@needs_mpich
def test_a_program_finds_no_function_that_its_mpi_lacks():
    if not shutil.which("mpicc.openmpi"):
        pytest.skip("one-mpi: Debian's Open MPI is not installed")
    source = SOURCE / "tests/mpi/programs/prober.c"
    run("mpicc.openmpi", "-fPIC", "-shared", "-Wl,-z,relro,-z,now", "-o", "prober", source)
    command = [program("late_loader"), "./prober"]
    assert run(PVARIUM, "run", *command).stdout.startswith("0 0, 1 ")


def test_debians_build_of_the_same_mpi_is_watched():
    """Under a conda-forge MPI, that is another library, perhaps under another name."""
    compiler = "mpicc.mpich" if IS_MPICH else "mpicc.openmpi"
    if not shutil.which(compiler):
        pytest.skip("one-mpi: Debian's build of this MPI is not installed")
    run(compiler, "-fPIC", "-shared", "-o", "kindred", SCRIPT_SOURCE)
    run(PVARIUM, "run", program("late_loader"), "./kindred", *ONE_GRID)
    assert grid_calls() == [1]


@any_version
def test_an_installation_works_wherever_it_is_moved():
    run("make", "-C", BUILD, "install", f"DESTDIR={Path.cwd()}/staged", env={"MAKEFLAGS": ""})
    os.rename("staged", "moved")
    (installed,) = (path for path in Path.cwd().rglob("pvarium") if path.is_file())
    assert run(installed, "run", "printenv", "LD_PRELOAD").stdout.startswith(f"{Path.cwd()}/moved")
    job(2, installed, "run", "--set", "PVARIUM_QUIET=no", STENCIL, 1)
    assert grid_calls() == [1, 1]
