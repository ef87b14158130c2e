"""The recorder shares nothing with the program whose process it is in."""

import os
import re
import shutil
import signal
import stat
import time
from pathlib import Path

import pytest
from harness import (
    MPI_LIBRARY,
    IS_MPICH,
    PROVIDER,
    PVARIUM,
    RUNTIME,
    SCRIPT,
    SOURCE,
    SOURCES,
    any_mpi,
    compile_program,
    compile_without_mpi,
    job,
    job_command,
    launcher,
    named,
    program,
    read_dump,
    run,
)
from lives import STEERED, eventually, get, live_directory, live_job, pvarium, started, value_of

pytestmark = pytest.mark.any_version

HABITS = program("habits")


@any_mpi
def test_a_program_may_give_jansson_its_own_allocator():
    own_json = compile_program(SOURCES / "own_json.c", "-ljansson")
    assert job(2, PVARIUM, "run", own_json).stdout == "1\n1\n"
    assert read_dump()["job"]["complete"]


def test_an_mpi_that_was_loaded_privately_stays_so():
    module = compile_program("-D_GNU_SOURCE", "-shared", "-fPIC", SOURCES / "habits.c")
    symbols = ["MPI_Type_vector", "ucp_context_print_info", "json_pack"]
    command = [program("late_loader"), module, "global", *symbols]
    assert job(1, PVARIUM, "run", *command).stdout == job(1, *command).stdout
    assert read_dump()["job"]["complete"]


@any_mpi
def test_a_program_that_keeps_switching_its_locale_has_sound_snapshots(decimal_comma):
    with live_job(1, HABITS, "locales", env=decimal_comma) as live:
        eventually(lambda: value_of("dims_calls") == [1])
        searches = set()
        for _ in range(25):
            searches.add(*value_of("dims_bal"))
            time.sleep(0.1)
        live.end()
    assert searches == set(named(read_dump()["pvars"])["dims_bal"]["per_rank"])


@any_mpi
def test_the_thread_takes_no_descriptor():
    with live_job(1, HABITS, "stdout") as live:
        for value in ["on", "off"] * 10:
            pvarium("set", f"PVARIUM_DUMP_ALL={value}")
        time.sleep(1.2)
        assert live.end() == "0 wrong\n"


@any_mpi
def test_the_thread_opens_nothing():
    """Not even for an instant, which the program above could miss."""
    if not shutil.which("strace"):
        pytest.skip("no-strace: strace is not installed")
    calls = "prctl,open,openat,openat2,creat,socket,pipe,pipe2,dup,eventfd2,memfd_create"
    trace = ["strace", "-ff", "-qq", "-o", "trace", f"--trace={calls}"]
    with live_job(1, *trace, STEERED) as live:
        pvarium("set", "--timeout=30", "STEERED_GAIN=1", "STEERED_MODE=1")
        eventually(lambda: value_of("time_since_init")[0] > 2.2 and get("steered_guarded"))
        live.end()
    traces = [path.read_text().splitlines() for path in Path().glob("trace.*")]
    ours = [lines for lines in traces if lines and 'PR_SET_NAME, "pvarium' in lines[0]]
    assert ours and all(len(lines) == 1 for lines in ours)


@pytest.mark.parametrize("stack_kib", [8192, 1048576])
@pytest.mark.lengthy
def test_the_address_space_grows_little_whatever_the_limit_of_the_stack(stack_kib):
    def kibibytes(*prefix):
        limited = ["sh", "-c", f'ulimit -s {stack_kib}; exec "$@"', "sh"]
        # Each of the MPI library's threads would get 64 MiB if it happened to allocate.
        env = {"MALLOC_ARENA_MAX": 1} if not IS_MPICH else {}
        return int(job(1, *limited, *prefix, HABITS, "address-space", env=env).stdout)

    # Open MPI loads all its plug-ins for MPI_T.
    assert kibibytes(PVARIUM, "run") - kibibytes() < (8192 if IS_MPICH else 16384)


def test_the_writer_is_no_child_that_the_program_could_see():
    assert job(1, PVARIUM, "run", HABITS, "children").stdout == "0 signals, 0 children\n"
    assert read_dump()["job"]["complete"]


@any_mpi
def test_without_its_writer_a_job_ends_well_and_its_figures_are_kept():
    lonely = shutil.copy(PROVIDER, Path.cwd())
    shutil.copytree(RUNTIME.parent, "pvarium")
    env = {"PVARIUM_OUTPUT": "job.json", "TMPDIR": Path.cwd()}
    command = ["env", f"LD_PRELOAD={lonely}", SCRIPT, "init", "sum", "finalize"]
    said = run(*launcher(2), *command, env=env).stderr
    (saved,) = Path.cwd().glob("*.profile")
    assert "no dump: cannot run" in said and str(saved) in said
    run("sh", "-c", f"{PVARIUM}-writer dump job.json <{saved}")
    assert named(read_dump("job.json")["pvars"])["mpi_allreduce_calls"]["per_rank"] == [1, 1]


def sockets(pid):
    return sum(fd.is_socket() for fd in Path(f"/proc/{pid}/fd").iterdir())


def test_the_recorder_keeps_to_itself():
    pid_file = ["sh", "-c", 'echo $$ >pid.new; mv pid.new pid; exec "$@"', "sh"]
    script = [*pid_file, SCRIPT, "init", "fork", "dims=4", "await=stop", "sum", "finalize"]
    with started(*job_command(1, PVARIUM, "run", "--no-live", *script)) as process:
        eventually(lambda: "grid" in process.said())
        without = sockets(Path("pid").read_text().strip())
        assert list(live_directory().iterdir()) == []
    with live_job(1, *script) as live:
        eventually(lambda: value_of("dims_calls") == [1])
        assert sockets(live.pid(0)) == without
        threads = [path.read_text() for path in Path(f"/proc/{live.pid(0)}/task").glob("*/status")]
        ours = next(text for text in threads if text.startswith("Name:\tpvarium\n"))
        blocked = int(re.search(r"SigBlk:\t(\w+)", ours)[1], 16)
        catchable = signal.valid_signals() - {signal.SIGKILL, signal.SIGSTOP}
        assert all(blocked >> (number - 1) & 1 for number in catchable)
        for path in [live.directory, *live.directory.glob("[!.]*")]:
            assert stat.S_IMODE(path.stat().st_mode) & 0o077 == 0
        assert live.end() == "grid 2 x 2\n"


def test_only_the_applications_thread_uses_the_mpi_library():
    """The spy stands before every function that the library can reach."""
    table = (SOURCE / "src/mpi/functions.def").read_text()
    imports = run("nm", "-D", PROVIDER).stdout
    names = set(re.findall(r"^BOUND_FUNCTION\((\w+)", table, re.M))
    names |= set(re.findall(r" PMPI_(\w+)", imports))
    names &= set(re.findall(r" PMPI_(\w+)", run("nm", "-D", MPI_LIBRARY).stdout))
    for_any_thread = re.compile("Initialized|Finalized|Query_thread|Get_library_version")
    spies = " ".join(f"SPY(PMPI_{name})" for name in names if not for_any_thread.fullmatch(name))
    flags = ["-shared", "-fPIC", "-D_GNU_SOURCE", f"-DSPIED_FUNCTIONS={spies}"]
    spy = compile_without_mpi("spy.so", *flags, SOURCES / "thread_spy.c")

    def callers(*arguments):
        spied = ["sh", "-c", f'LD_PRELOAD=$LD_PRELOAD:{spy} exec "$@"', "sh", STEERED, *arguments]
        with live_job(2, *spied) as live:
            pvarium("set", "--timeout=30", "STEERED_GAIN=1", *["STEERED_MODE=1"] * (not arguments))
            eventually(lambda: get("steered_guarded"))
            live.end()
        noted = set(Path("spied").read_text().splitlines())
        for path in ["spied", "stop"]:
            os.remove(path)
        return noted

    noted = callers()
    assert "first PMPI_Sendrecv" in noted and not [call for call in noted if "side" in call]
    assert "side PMPI_Barrier" in callers("threads")
