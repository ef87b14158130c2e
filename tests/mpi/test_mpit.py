"""MPI_T as a profiler meets it."""

import pytest
from harness import (
    MPI_NAME,
    PROVIDER,
    PVARIUM,
    SCRIPT,
    job,
    named,
    needs_mpich,
    preload,
    program,
    read_dump,
    shim,
)


@pytest.mark.parametrize("name", ["mpit_catalog", "mpit_handles"])
@pytest.mark.parametrize("output", ["", "pvarium.json"], ids=["bare", "beside-the-recorder"])
def test_rules_hold_before_during_and_after_mpi(name, output):
    env = {
        **preload(PROVIDER),
        "PVARIUM_OUTPUT": output,
        "PVARIUM_DIMS_ENGINE": "own",
        "MPIR_CVAR_NAMESERV_FILE_PUBDIR": "from the environment",
    }
    assert job(1, program(name), env=env).stderr.count("[  PASSED  ]") == 3


def test_host_pvars_are_merged():
    result = job(1, program("mpit_host_pvars"), env=preload(PROVIDER, shim("fake_pvars")))
    assert "[  PASSED  ] 3 test(s)" in result.stderr


@pytest.mark.parametrize(
    "sequence",
    [
        "t-init t-finalize init talk finalize",
        "t-init t-finalize t-init read-cvars t-finalize",
        "init finalize t-init read-cvars t-finalize",
        "init t-init t-finalize talk finalize",
        "t-init init read-cvars finalize read-cvars t-finalize",
    ],
)
def test_sequences_that_crash_bare_hosts(sequence):
    job(2, SCRIPT, *sequence.split(), env=preload(PROVIDER))


def test_the_application_cannot_close_the_recorders_mpit():
    actions = "init t-finalize-refused t-init t-finalize dims=72 finalize".split()
    job(1, PVARIUM, "run", SCRIPT, *actions)
    assert named(read_dump()["pvars"])["dims_calls"]["sum"] == 1


def test_a_tool_can_ask_for_the_dump_through_mpit():
    job(2, SCRIPT, "t-init", "output=asked.json", "init", "finalize", env=preload(PROVIDER))
    assert read_dump("asked.json")["job"]["ranks"] == 2


@needs_mpich
def test_a_profiler_sees_what_the_dump_holds():
    lines = job(2, PVARIUM, "run", program("profiler")).stdout.splitlines()
    seen = dict(line.split(" ", 2)[1:] for line in lines if line.startswith("pvar "))
    dump = read_dump()
    assert list(seen) == [pvar["name"] for pvar in dump["pvars"]]
    for pvar in dump["pvars"]:
        value = pvar["per_rank"][0]
        if pvar["class"] == "timer":
            assert float(seen[pvar["name"]]) == pytest.approx(value, rel=1e-5) and value > 0
        else:
            assert seen[pvar["name"]] == str(value).rstrip("\n")
    cvars = [line.split()[1] for line in lines if line.startswith("cvar ")]
    assert cvars == [cvar["name"] for cvar in dump["cvars"]]


@needs_mpich
@pytest.mark.parametrize("mode, hosts, ranks", [("auto", 0, ""), ("observe", 1, "0-1")])
def test_a_profiler_reads_the_map_without_a_dump(mode, hosts, ranks):
    out = job(2, program("profiler"), env={**preload(PROVIDER), "PVARIUM_MAP": mode}).stdout
    assert f"pvar map_hosts {hosts}\n" in out and f"pvar map_host_ranks {ranks}\n" in out
    assert ("shared-memory\tobserved" in out) == (hosts == 1 and MPI_NAME == "MPICH 4.0.2")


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
