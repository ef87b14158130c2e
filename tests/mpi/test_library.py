"""pvarium.h as a library's author meets it, and the examples."""

import json
import re
import shutil

import pytest
from harness import (
    BUILD,
    IS_MPICH,
    POOL,
    PROVIDER,
    PVARIUM,
    RING,
    SCRIPT,
    SOURCE,
    any_mpi,
    job,
    named,
    preload,
    program,
    read_dump,
    record,
    run,
)

pytestmark = pytest.mark.any_version

C99, CXX11 = "gcc -std=c99 -Wstrict-prototypes", "g++ -x c++ -std=c++11 -Wold-style-cast"
STRICT = "-Wall -Wextra -Wconversion -Wshadow -Wcast-qual -Wundef -pedantic -Werror"
LOAD = f"load={POOL}"


def compile_rows(compiler, *flags, status=0):
    source = SOURCE / "tests/mpi/programs/every_row.c"
    return run(
        *compiler.split(), *flags, f"-I{SOURCE}/src/include", "-o", "rows", source, status=status
    )


@pytest.mark.parametrize(
    "compiler",
    [
        C99,
        CXX11,
        "gcc -std=c17 -O2",
        "g++ -x c++ -std=c++20 -O2",
        "clang -std=c99",
        "clang++ -x c++ -std=c++11",
    ],
)
def test_the_header_is_clean_and_works_with_and_without_pvarium(compiler):
    if not shutil.which(compiler.split()[0]):
        pytest.skip("no-clang: it is not installed")
    compile_rows(compiler, *STRICT.split())
    env = {"EVERY_LIMIT": "32", "EVERY_RATIO": "1.25"}
    assert (
        run("./rows", env=env).stdout == "status 1, 2 jobs, work 0.5, level 2, limit 8, ratio 0\n"
    )
    result = run("./rows", env={**env, **preload(PROVIDER)})
    assert (result.stdout, result.stderr) == (
        "status 0, 2 jobs, work 0.5, level 2, limit 32, ratio 1.25\n",
        "",
    )


@any_mpi
@pytest.mark.parametrize("compiler", [C99, CXX11])
@pytest.mark.parametrize(
    "row, wrong, right",
    [
        ('PVARIUM_PVAR(PVARIUM_SIZE, "x", {}, NULL, "D.")', "jobs", "&jobs"),
        ('PVARIUM_PVAR(PVARIUM_SIZE, "x", {}, NULL, "D.")', "&stepped", "&level"),
        (
            'PVARIUM_PVAR_CALLBACK(PVARIUM_SIZE, "x", {}, NULL, NULL, NULL, "D.")',
            "on_change",
            "read_peers",
        ),
        ('PVARIUM_CVAR_DOUBLE(PVARIUM_SCOPE_LOCAL, "X", {}, 0, 1, NULL, "D.")', "&mode", "&work"),
        (
            'PVARIUM_CVAR_BOOL(PVARIUM_SCOPE_LOCAL, "X", &mode, {}, "D.")',
            "count_peers",
            "on_change",
        ),
        (
            'PVARIUM_CVAR_STRING(PVARIUM_SCOPE_LOCAL, "X", {}, NULL, "D.")',
            "stdin->_IO_buf_base",
            "path",
        ),
        ('PVARIUM_CVAR_INT(PVARIUM_SCOPE_LOCAL, "X", {}, 0, 1, NULL, "D.")', "&jobs", "&mode"),
        ('PVARIUM_CVAR_BOOL(PVARIUM_SCOPE_LOCAL, "X", {}, NULL, "D.")', "&limit", "&mode"),
        ('PVARIUM_EVENT("x", {}, fields, "D.")', "&timer", "&stepped"),
    ],
)
def test_a_wrong_type_does_not_compile(compiler, row, wrong, right):
    compile_rows(compiler, "-fsyntax-only", "-w", f"-DEXTRA_ROW={row.format(right)}")
    compile_rows(compiler, "-fsyntax-only", "-w", f"-DEXTRA_ROW={row.format(wrong)}", status=1)


def test_a_refusal_and_bad_settings_are_reported():
    compile_rows(C99, '-DEXTRA_ROW=PVARIUM_PVAR(PVARIUM_COUNTER, "every_sum", &work, NULL, "D.")')
    result = run("./rows", env=preload(PROVIDER))
    assert result.stdout.startswith("status 2, 2 jobs")
    assert (
        result.stderr
        == "pvarium: cannot publish row 16 (every_sum) of every: a counter must be a uint64_t\n"
    )

    compile_rows(C99)
    bad = {"EVERY_LIMIT": "13", "EVERY_MODE": "1", "EVERY_RATIO": "0,5", "EVERY_PATH": "x" * 16}
    result = run("./rows", env={**preload(PROVIDER), **bad})
    assert result.stdout.endswith("limit 8, ratio 0\n")
    assert result.stderr.splitlines() == [
        "pvarium: ignoring EVERY_LIMIT='13': every refuses it",
        "pvarium: ignoring EVERY_MODE='1': it takes one of off, on",
        "pvarium: ignoring EVERY_RATIO='0,5': it takes a number from 0 to 1.5",
        f"pvarium: ignoring EVERY_PATH='{'x' * 16}': it takes at most 15 bytes",
    ]


def test_publishing_does_not_load_mpi():
    maps = run("cat", "/proc/self/maps", env=preload(PROVIDER, POOL)).stdout
    assert "libpool" in maps and not re.search(r"/libmpi(ch)?\.so", maps)


def test_the_example_library_in_a_dump():
    assert job(2, RING).stdout == "ring: 2 ranks, messages up to 1048576 bytes\n"
    dump = record(2, RING, env={"POOL_LIMIT": "70000"})
    pvars = named(dump["pvars"])
    # 64, 256, 1024, 4096, 16384 and 65536 bytes
    assert pvars["pool_taken"]["per_rank"] == [6, 6] and pvars["pool_taken_by_size"]["sum"] == [
        4,
        6,
        2,
    ]
    assert pvars["pool_peak"]["max"] == 65536 and pvars["pool_in_use"]["max"] == 0
    assert (pvars["pool_peak"]["provider"], pvars["pool_peak"]["unit"]) == ("pool", "bytes")
    assert pvars["pool_fill_time"]["min"] > 0
    cvars = named(dump["cvars"])
    assert (cvars["POOL_LIMIT"]["value"], cvars["POOL_FILL"]["value"]) == (70000, "zeros")


@pytest.mark.parametrize("place", ["before", "behind"])
def test_the_example_profiler(place):
    libraries = [BUILD / "tools/examples/.libs/libprofiler.so", PROVIDER]
    env = {**preload(*libraries[:: 1 if place == "before" else -1]), "PROFILER_PREFIX": "pool_"}
    lines = job(2, RING, env=env).stdout.splitlines()
    assert {"profile: pool_taken_by_size = 2 3 3", "profile: pool_peak = 1048576"} <= set(lines)
    assert ("profile: event pool_refused x 1" in lines) == IS_MPICH


@pytest.mark.parametrize(
    "actions, taken, peak",
    [
        ("init LOAD pool=10 pool=20 finalize", 2, 20),
        ("init LOAD pool=30 unload finalize", 1, 30),
        ("LOAD init pool=30 unload LOAD unload LOAD pool=10 pool=10 finalize", 3, 30),
        ("LOAD unload init LOAD pool=5 unload LOAD pool=7 unload finalize", 2, 7),
    ],
)
def test_the_dump_follows_libraries_that_come_and_go(actions, taken, peak):
    dump = record(2, SCRIPT, *(LOAD if action == "LOAD" else action for action in actions.split()))
    pvars = named(dump["pvars"])
    assert (pvars["pool_taken"]["per_rank"], pvars["pool_peak"]["max"]) == ([taken] * 2, peak)
    assert (
        pvars["pool_taken_by_size"]["sum"] == [2 * taken, 0, 0] and pvars["pool_in_use"]["sum"] == 0
    )
    assert named(dump["cvars"])["POOL_FILL"]["value"] == "zeros"
    lost = [name for name in named(dump["unreadable"]) if name.lower().startswith("pool")]
    assert lost == (["pool_share"] if actions.endswith("unload finalize") else [])


@pytest.mark.parametrize("ending, status", [("finalize", 0), ("withdraw", 0), ("exit", 3)])
def test_the_recorder_calls_back_only_in_finalize(ending, status):
    run(PVARIUM, "run", program("locking_library"), ending, status=status, timeout=30)
    if ending == "finalize":
        assert named(read_dump()["pvars"])["keys"]["per_rank"] == [[5, 6, 7]]
    if ending == "withdraw":
        assert "MPI_Finalize" in named(read_dump()["unreadable"])["keys"]["reason"]


def test_a_library_on_some_ranks_only():
    dump = record(3, SCRIPT, "init", f"1:{LOAD}", "1:pool=1", "1:fork", "finalize")
    assert named(dump["pvars"])["pool_taken"]["per_rank"] == [None, 1, None]
    assert named(dump["unreadable"])["pool_taken"]["ranks"] == "0,2"


def test_the_command_knows_a_preloaded_librarys_variables():
    listing = json.loads(run(PVARIUM, "list", "--json", "POOL_*", env=preload(POOL)).stdout)
    assert named(listing["cvars"])["POOL_FILL"]["choices"] == {"nothing": 0, "zeros": 1}
    job(1, PVARIUM, "run", "--set", "POOL_FILL=Nothing", RING, env=preload(POOL))
    assert named(read_dump()["cvars"])["POOL_FILL"]["value"] == "nothing"
