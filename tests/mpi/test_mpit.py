"""MPI_T as a profiler meets it."""

import json
import re
from pathlib import Path

import pytest
from harness import (
    IS_MPICH,
    MPI_NAME,
    MPIEXEC,
    POOL,
    OF_ITEMS,
    OF_MACHINE,
    PROVIDER,
    PVARIUM,
    SCRIPT,
    job,
    named,
    needs_mpi_4,
    needs_mpich,
    needs_sessions,
    passes,
    preload,
    program,
    read_dump,
    run,
    shim,
)


@pytest.mark.parametrize(
    "name",
    [
        "catalog",
        "handles",
        "library_pvars",
        "library_cvars",
        pytest.param("events", marks=needs_mpi_4),
    ],
)
@pytest.mark.parametrize("output", ["", "pvarium.json"], ids=["bare", "beside-the-recorder"])
def test_rules_hold_before_during_and_after_mpi(name, output):
    env = {
        **preload(PROVIDER),
        "PVARIUM_OUTPUT": output,
        "PVARIUM_DIMS_ENGINE": "own",
        "MPIR_CVAR_NAMESERV_FILE_PUBDIR": "from the environment",
    }
    assert job(1, program(f"mpit_{name}"), env=env).stderr.count("[  PASSED  ]") == 3


@pytest.mark.parametrize("seed", range(4))
def test_random_calls_equal_a_model(seed):
    passes(1, "mpit_model", seed)


def test_threads_and_signal_handlers():
    # UCX's hook on madvise crashes ThreadSanitizer when a thread ends.
    env = {**preload(PROVIDER), "UCX_MEM_MMAP_HOOK_MODE": "none"}
    result = run(program("mpit_concurrency"), env=env, timeout=300)
    assert "[  PASSED  ]" in result.stderr


def test_libraries_may_go_away():
    passes(1, "mpit_withdrawal", POOL)


def test_handles_end_with_their_communicators():
    passes(3, "mpit_objects")


@needs_sessions
def test_handles_end_with_their_session():
    passes(3, "mpit_objects", "session")


@pytest.mark.parametrize("start", ["early", "late"])
def test_a_careless_client_gets_through_every_variable(start):
    passes(2, "mpit_sweep", start)


def test_integer_timers():
    env = {"PVARIUM_INTEGER_TIMERS": "1"}
    passes(1, "mpit_library_pvars", env=env)
    summary = job(1, PVARIUM, "run", SCRIPT, "init", "dims=720720", "finalize", env=env).stderr
    pvars = named(read_dump()["pvars"])
    assert pvars["dims_bal"]["unit"] == "nanoseconds" and type(pvars["dims_bal"]["sum"]) is int
    total = sum(
        pvars[f"dims_{name}"]["sum"] for name in ["fact", "basefact", "getdivs", "sort", "bal"]
    )
    assert float(re.search(r"([\d.]+) us of search", summary)[1]) == pytest.approx(
        total / 1e3, abs=0.06
    )


def test_the_mpis_pvars_are_merged():
    passes(1, "mpit_pmpi_pvars", behind=[shim("fake_pvars")])


@needs_mpi_4
def test_the_mpis_events_are_merged():
    passes(1, "mpit_pmpi_events", behind=[shim("fake_events")])


def test_the_mpis_mpit_starts_only_when_a_client_asks_for_its_variables():
    def lines(*actions):
        env = preload(PROVIDER, shim("t_init_spy"))
        return job(1, SCRIPT, *actions, env=env).stdout.splitlines()

    start = "the MPI library's MPI_T starts"
    level = lines("init-threads", "surroundings", "finalize")[0]
    own = [f"load={POOL}", "t-init", "init-threads", "find-cvar=POOL_FILL", "find-cvar=PVARIUM_MAP"]
    # A start after MPI_Finalize would crash these hosts, or get the job killed.
    at_the_end = [] if MPI_NAME.startswith(("MPICH 4.3", "Open MPI 5")) else [start]
    assert lines(*own, "surroundings", "finalize") == [level, *at_the_end]
    assert lines(*own, "read-cvars", "surroundings", "finalize") == [start, level]
    closed = lines(*own, "t-finalize", "surroundings", "finalize")
    assert closed == [level, *at_the_end * IS_MPICH]


def test_an_open_mpit_can_first_be_used_after_finalize():
    actions = ["t-init", "init", "finalize", "fill-heap", "read-cvars"]
    job(1, SCRIPT, *actions, env=preload(PROVIDER))


@needs_mpich
def test_mpivars_lists_our_variables():
    mpivars = Path(MPIEXEC).with_name("mpivars")
    listing = json.loads(run(PVARIUM, "list", "--json", env=preload(POOL)).stdout)
    ours = {v["name"] for v in listing["pvars"] + listing["cvars"] if v["provider"] != "host"}
    shown = set(
        re.findall(r"^\s+(\w+)\s*[=\t]", job(1, mpivars, env=preload(PROVIDER, POOL)).stdout, re.M)
    )
    assert {"dims_calls", "PVARIUM_MAP", "pool_peak", "POOL_LIMIT"} <= ours <= shown


@pytest.mark.parametrize(
    "sequence",
    [
        "t-init t-finalize init talk finalize",
        "t-init t-finalize t-init read-cvars t-finalize",
        "init finalize t-init read-cvars t-finalize",
        "init t-init t-finalize talk finalize",
        "t-init init read-cvars finalize read-cvars t-finalize",
        "t-init read-cvars t-finalize init talk finalize",
        "t-init read-cvars t-finalize t-init read-cvars t-finalize",
        "init t-init read-cvars t-finalize talk finalize",
        "t-init init finalize read-cvars t-finalize",
        pytest.param("session session-end t-init read-cvars t-finalize", marks=needs_sessions),
    ],
)
def test_sequences_that_crash_bare_hosts(sequence):
    job(2, SCRIPT, *sequence.split(), env=preload(PROVIDER))


@pytest.mark.parametrize(
    "sequence",
    [
        "init finalize t-init",
        "t-init init finalize",
        pytest.param("session session-end t-init", marks=needs_sessions),
        pytest.param("t-init session session-end", marks=needs_sessions),
    ],
)
def test_mpit_after_the_end_does_not_get_the_job_killed(sequence):
    actions = f"{sequence} read-cvars t-finalize 1:outlive".split()
    assert job(2, SCRIPT, *actions, env=preload(PROVIDER)).stdout == "outlived\n"


INIT_OPENS_MPIT = MPI_NAME.startswith("MPICH 5")


def test_a_program_that_omits_t_init_fares_as_it_does_with_the_mpi():
    actions = ["init", "read-cvars", "finalize"]
    alone = job(1, SCRIPT, *actions, status=None)
    watched = job(1, SCRIPT, *actions, env=preload(PROVIDER), status=None)
    assert (alone.returncode == 0) == (watched.returncode == 0) == INIT_OPENS_MPIT


def test_the_application_cannot_close_the_recorders_mpit():
    surplus = "t-finalize" if INIT_OPENS_MPIT else "t-finalize-refused"
    actions = f"init {surplus} t-init t-finalize dims=72 finalize".split()
    job(1, PVARIUM, "run", SCRIPT, *actions)
    assert named(read_dump()["pvars"])["dims_calls"]["sum"] == 1


def test_a_tool_can_ask_for_the_dump_through_mpit():
    job(2, SCRIPT, "t-init", "output=asked.json", "init", "finalize", env=preload(PROVIDER))
    assert read_dump("asked.json")["job"]["ranks"] == 2


@needs_mpich
def test_a_profiler_sees_what_the_dump_holds():
    out = job(2, PVARIUM, "run", "--all", program("profiler")).stdout
    lines = out.splitlines()
    # A string's further lines have tabs.
    seen = dict(re.findall(r"^pvar (\S+) (.*(?:\n(?!pvar ).*\t.*)*)", out, re.M))
    dump = read_dump()
    unbound = [pvar for pvar in dump["pvars"] if pvar["bind"] == "none"]
    assert [name for name in seen if not OF_ITEMS.match(name)] == [pvar["name"] for pvar in unbound]
    for pvar in unbound:
        value = pvar["per_rank"][0]
        if OF_MACHINE.match(pvar["name"]):
            assert float(seen[pvar["name"]]) >= 0
        elif pvar["class"] == "timer":
            assert float(seen[pvar["name"]]) == pytest.approx(value, rel=1e-5)
            assert value > 0 or pvar["name"].startswith(("mpi_", "polling_", "sampled_"))
        elif pvar["name"].startswith("time_"):
            assert (float(seen[pvar["name"]]) > 0) == (pvar["name"] == "time_since_init")
        else:
            first = value[0] if isinstance(value, list) else value
            assert seen[pvar["name"]] == str(first).rstrip("\n")
    assert float(seen["mpi_alltoall_time"]) > 0
    cvars = [line.split()[1] for line in lines if line.startswith("cvar ")]
    assert cvars == [cvar["name"] for cvar in dump["cvars"]]


@needs_mpich
@pytest.mark.parametrize("mode, hosts, ranks", [("auto", 0, ""), ("observe", 1, "0-1")])
def test_a_profiler_reads_the_map_without_a_dump(mode, hosts, ranks):
    out = job(2, program("profiler"), env={**preload(PROVIDER), "PVARIUM_MAP": mode}).stdout
    assert f"pvar map_hosts {hosts}\n" in out and f"pvar map_host_ranks {ranks}\n" in out
    links = re.search("^pvar map_links (.*)", out, re.M)[1]
    assert ("shared-memory\tobserved" in links) == (hosts == 1 and MPI_NAME == "MPICH 4.0.2")


def test_bad_environment_is_reported_once_and_the_job_goes_on():
    env = {
        **preload(PROVIDER),
        "PVARIUM_MAP": "always",
        "PVARIUM_QUIT": "1",
        "PVARIUM_INSTALL_ROOT": "/somewhere",
    }
    assert job(3, SCRIPT, "init", "finalize", env=env).stderr.splitlines() == [
        "pvarium: ignoring PVARIUM_MAP='always': it takes one of auto, observe, probe",
        "pvarium: ignoring PVARIUM_QUIT in the environment: did you mean PVARIUM_QUIET?",
    ]
