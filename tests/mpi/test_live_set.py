"""pvarium set: its checks, and that no change hangs a job or spoils a sum."""

import random
import re
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from harness import (
    IS_MPICH,
    MPI_NAME,
    POOL,
    PVARIUM,
    SCRIPT,
    SOURCE,
    any_mpi,
    key_paths,
    named,
    needs_mpich,
    needs_open_mpi,
    on_cluster,
    preload,
    read_dump,
    shim,
)
from installs import needs_top
from lives import (
    STEERED,
    calls,
    eventually,
    get,
    live_job,
    on_host,
    pvarium,
    snapshot,
    until_running,
    value_of,
)
from maps import TWO_HOSTS, cluster_job

pytestmark = pytest.mark.any_version

ALGORITHMS = {
    "PVARIUM_ALLREDUCE_ALGORITHM": "auto host flat hierarchical star tree butterfly",
    "PVARIUM_REDUCE_ALGORITHM": "auto host hierarchical star tree",
    "PVARIUM_BCAST_ALGORITHM": "auto host hierarchical root_node_first",
    "PVARIUM_BARRIER_ALGORITHM": "auto host hierarchical",
    "PVARIUM_SCAN_ALGORITHM": "auto host hierarchical",
    "PVARIUM_COLL": "host select",
    "PVARIUM_COLL_SHARED_MEMORY": "on off",
}
HOSTS_ALGORITHMS = (
    {
        "MPIR_CVAR_ALLREDUCE_INTRA_ALGORITHM": "auto nb smp recursive_doubling",
        "MPIR_CVAR_BCAST_INTRA_ALGORITHM": "auto binomial scatter_ring_allgather",
    }
    if IS_MPICH
    else {"coll_tuned_allreduce_algorithm": "ignore basic_linear recursive_doubling ring"}
)
HOSTS_ALLREDUCE = next(iter(HOSTS_ALGORITHMS))


def set_(*arguments, status=0):
    return pvarium("set", "--timeout=30", *arguments, status=status).stdout


@pytest.mark.lengthy
def test_200_random_changes_on_two_hosts():
    choices = {**ALGORITHMS, **HOSTS_ALGORITHMS}
    generator = random.Random(2026)
    names = generator.choices(list(choices), k=200)
    changes = [f"{name}={generator.choice(choices[name].split())}" for name in names]
    setters = ""
    for number, host in enumerate([*TWO_HOSTS] * 2):
        lots = [changes[first : first + 2] for first in range(2 * number, 200, 8)]  # noqa: E203
        commands = "; ".join(on_host(host, "set", "--timeout=60", *lot) for lot in lots)
        setters += f"({commands}) >set-{number} & setters+=($!)\n"
    watched = ["PVARIUM_ALLREDUCE_ALGORITHM", "PVARIUM_COLL", HOSTS_ALLREDUCE]
    env = {"PVARIUM_LIVE_DIR": "", "OMPI_MCA_coll_tuned_use_dynamic_rules": 1}
    script = f"""{cluster_job(TWO_HOSTS, PVARIUM, "run", STEERED, *watched, env=env)} & job=$!
        {until_running(*TWO_HOSTS)}
        {setters}
        for setter in "${{setters[@]}}"; do wait $setter; done
        {on_host("node-a", "set", "--timeout=60", "STEERED_LABEL=far")} >set-local
        touch stop; wait $job"""
    on_cluster(TWO_HOSTS, script, timeout=240)

    said = [line for path in Path().glob("set-*") for line in path.read_text().splitlines()]
    asked = [*changes, "STEERED_LABEL=far"]
    assert sorted(said) == sorted(f"{change} took effect on 4 of 4 ranks" for change in asked)
    dump = read_dump()
    assert sorted(change["name"] for change in dump["changes"]) == sorted([*names, "STEERED_LABEL"])
    assert {change["ranks"] for change in dump["changes"]} == {"0-3"}
    last = {}
    for change in dump["changes"]:
        assert change["previous"] == last.get(change["name"], change["previous"])
        last[change["name"]] = change["value"]
    cvars = named(dump["cvars"])
    assert all(cvars[name]["value"] == last[name] and "differs" not in cvars[name] for name in last)
    ran = {pvar["name"] for pvar in dump["pvars"] if pvar["name"].startswith("coll_allreduce_")}
    assert len(ran) >= 4


@needs_top
def test_a_change_takes_effect_and_is_recorded():
    with live_job(3, STEERED, "PVARIUM_ALLREDUCE_ALGORITHM") as live:
        assert value_of("coll_allreduce_star") == [0] * 3
        assert set_(" PVARIUM_ALLREDUCE_ALGORITHM = Star\r").endswith(" on 3 of 3 ranks\n")
        assert value_of("PVARIUM_ALLREDUCE_ALGORITHM") == "star"
        eventually(lambda: min(value_of("coll_allreduce_star")) > 0)
        set_("STEERED_GAIN=0.1", 'STEERED_LABEL=é ="', "PVARIUM_TRAFFIC=No")
        set_("STEERED_MODE=7")
        assert [value_of(f"STEERED_{name}") for name in ["GAIN", "LABEL"]] == [0.1, 'é ="']
        assert "(not counted)" in pvarium("top").stdout
        early = snapshot()["changes"]
        live.end()
    dump = read_dump()
    assert dump["changes"] == early
    assert [(c["name"], c["previous"], c["value"], c["ranks"]) for c in early] == [
        ("PVARIUM_ALLREDUCE_ALGORITHM", "auto", "star", "0-2"),
        ("STEERED_GAIN", 0, 0.1, "0-2"),
        ("STEERED_LABEL", "", 'é ="', "0-2"),
        ("PVARIUM_TRAFFIC", True, False, "0-2"),
        ("STEERED_MODE", 0, 7, "0-2"),
    ]
    assert all(0 < change["seconds"] < dump["job"]["wall_seconds"] for change in early)
    assert all(change["time"] >= dump["job"]["started"] for change in early)


@any_mpi
def test_two_commands_at_once_leave_the_ranks_agreed():
    with live_job(3, STEERED) as live, ThreadPoolExecutor(2) as pool:
        for name, values in [("STEERED_MODE", [1, 2]), ("STEERED_GAIN", [0.5, 1.0])] * 3:
            list(pool.map(set_, [f"{name}={value}" for value in values]))
            assert value_of(name) in values
        live.end()
    assert [change["name"] for change in read_dump()["changes"]].count("STEERED_MODE") == 6


@any_mpi
def test_what_cannot_be_set_is_refused_at_once():
    with live_job(2, STEERED) as live:
        for argument, reason in [
            ("STEERED_MODE", "takes NAME=VALUE"),
            ("=1", "takes NAME=VALUE"),
            ("steered_mod=1", "did you mean STEERED_MODE?"),
            ("STEERED_MODE=1001", "a whole number from 0 to 1000"),
            ("STEERED_MODE=1.5", "a whole number from 0 to 1000"),
            ("STEERED_MODE=", "a whole number from 0 to 1000"),
            ("STEERED_GAIN=2", "a number from 0 to 1.5"),
            ("STEERED_GAIN=nan", "a number from 0 to 1.5"),
            ("PVARIUM_QUIET=maybe", "yes/no"),
            ("PVARIUM_COLL=fast", "one of host, select"),
            ("PVARIUM_INTEGER_TIMERS=1", "read-only"),
            ("PVARIUM_OUTPUT=x", "cannot be set after MPI_Init"),
            ("STEERED_LABEL=" + "x" * 1000, "values of at most 911"),
            (b"STEERED_LABEL=\xff", "not UTF-8"),
        ]:
            assert reason in pvarium("set", "STEERED_MODE=5", argument, status=2).stderr
        assert "does not take that value" in set_("STEERED_LABEL=" + "x" * 16, status=1)
        assert set_("STEERED_MODE=13", status=1) == (
            "STEERED_MODE=13 took effect on 0 of 2 ranks; rank 1 refused it: "
            "the cvar's provider does not allow that at present\n"
        )
        assert value_of("STEERED_MODE") == 0
        live.end()
    assert read_dump()["changes"] == []


def test_the_mpis_cvars_are_checked_and_set():
    word, value = ("Smp", 2) if IS_MPICH else ("Ring", "ring")
    with live_job(2, STEERED, HOSTS_ALLREDUCE) as live:
        for wrong in ["mp", "99", "-1"]:
            pvarium("set", f"{HOSTS_ALLREDUCE}={wrong}", status=2)
        set_(f"{HOSTS_ALLREDUCE}={word}")
        assert value_of(HOSTS_ALLREDUCE) == value
        if MPI_NAME.startswith("Open MPI 5"):
            assert "does not take" in set_("mpi_ft_verbose=1", status=1)
        live.end()
    assert named(read_dump()["cvars"])[HOSTS_ALLREDUCE]["value"] == value


@any_mpi
def test_a_local_change_needs_no_collective_and_another_waits_for_one():
    script = ["init", f"load={POOL}", "await=go", "sum", "await=stop", "finalize"]
    with live_job(2, SCRIPT, *script) as live:
        eventually(lambda: pvarium("get", "POOL_FILL", status=None).returncode == 0)
        assert set_("POOL_FILL=nothing") == "POOL_FILL=nothing took effect on 2 of 2 ranks\n"
        said = pvarium("set", "--timeout=0.7", "PVARIUM_COLL=select", status=1).stdout
        assert "on 0 of 2 ranks; it is still pending" in said
        assert value_of("PVARIUM_COLL") == "host"
        eventually(lambda: b"PVARIUM_COLL\0" in (live.directory / "rank-1").read_bytes())
        Path("go").touch()
        eventually(lambda: get("PVARIUM_COLL")["PVARIUM_COLL"]["value"] == "select")
        live.end()
    assert [change["name"] for change in read_dump()["changes"]] == ["POOL_FILL", "PVARIUM_COLL"]


@any_mpi
def test_a_stuck_rank_takes_a_local_change_and_the_snapshot_keeps_its_released_keys():
    sample = read_dump(SOURCE / "tests/data/dump-1-live.json")
    with live_job(2, SCRIPT, "init", "0:receive=1", "await=stop"):
        eventually(calls)
        assert "on 2 of 2 ranks" in set_("PVARIUM_QUIET=off")
        fresh = snapshot()
    for section in ["job", "changes", "snapshot"]:
        assert key_paths(sample[section]) <= key_paths(fresh[section])


def test_collectives_from_several_threads_forbid_agreed_changes():
    with live_job(2, STEERED, "threads") as live:
        assert "refused it: several threads" in set_("PVARIUM_COLL=select", status=1)
        assert value_of("PVARIUM_COLL") == "host"
        set_("STEERED_GAIN=1")
        live.end()


@needs_mpich
def test_nonblocking_collectives_forbid_changes_of_their_algorithms():
    with live_job(2, STEERED, "nonblocking") as live:
        assert "nonblocking" in set_("MPIR_CVAR_IBARRIER_INTRA_ALGORITHM=1", status=1)
        set_(f"{HOSTS_ALLREDUCE}=smp", "PVARIUM_COLL=select", "PVARIUM_TRAFFIC=off")
        assert "has been off" in set_("MPIR_CVAR_IBARRIER_INTRA_ALGORITHM=1", status=1)
        live.end()


@any_mpi
def test_a_library_that_holds_its_lock_holds_nothing_up_even_if_the_clock_is_set_back():
    env = preload(shim("yield"), shim("clock_step"), POOL)
    with live_job(2, STEERED, "locked", env=env) as live:
        eventually(lambda: min(value_of("steered_rounds")) > 0)
        eventually(lambda: get("pool_share").get("pool_share", {}).get("per_rank") == [0, 0])
        assert "pending" in pvarium("set", "--timeout=1", "STEERED_GAIN=1", status=1).stdout
        assert "has not answered" in pvarium("get", "steered_guarded").stdout
        assert "callback blocks" in set_("STEERED_MODE=1", status=1)
        set_("PVARIUM_COLL=select")
        live.end()
    dump = read_dump()
    assert named(dump["pvars"])["steered_guarded"]["per_rank"] == [40, 41]
    assert named(dump["cvars"])["STEERED_MODE"]["value"] == 0


@needs_open_mpi
def test_a_job_that_has_spawned_keeps_the_mpis_cvars():
    with live_job(2, STEERED, "spawn") as live:
        assert "spawned or connected" in set_(f"{HOSTS_ALLREDUCE}=ring", status=1)
        set_("PVARIUM_COLL=select")
        live.end()


@any_mpi
def test_a_job_may_finalize_in_an_exit_handler():
    with live_job(2, SCRIPT, "finalize-at-exit", "init", "await=leave") as live:
        set_("PVARIUM_DUMP_ALL=on")
        Path("leave").touch()
        eventually(lambda: not live.directory.exists())
        assert live.end() == ""
    assert [change["name"] for change in read_dump()["changes"]] == ["PVARIUM_DUMP_ALL"]


def test_a_change_during_finalize_is_refused():
    with live_job(2, SCRIPT, "init", "0:await=stop", "finalize") as live:
        eventually(lambda: calls() == {1: ("MPI_Finalize", None)})
        assert "in MPI_Finalize" in pvarium("set", "PVARIUM_COLL=select", status=1).stderr
        live.end()
    assert read_dump()["changes"] == []


@any_mpi
@pytest.mark.parametrize("delay", [0, 0.2])
def test_changes_that_race_with_the_end_leave_nothing_behind(delay):
    with live_job(3, STEERED) as live, ThreadPoolExecutor(2) as pool:

        def keep_setting(name):
            for value in range(1000):
                result = pvarium("set", "--timeout=30", f"{name}={value % 2}", status=None)
                if result.returncode != 0:
                    return value, result

        setters = [pool.submit(keep_setting, name) for name in ["STEERED_MODE", "STEERED_GAIN"]]
        eventually(lambda: len(snapshot()["changes"]) > 1)
        time.sleep(delay)
        live.end()
        for setter, name in zip(setters, ["STEERED_MODE", "STEERED_GAIN"]):
            confirmed, last = setter.result()
            said = last.stdout + last.stderr
            assert last.returncode == 1 and re.search("ended|Finalize|no job|no snap|dead", said)
            recorded = [change for change in read_dump()["changes"] if change["name"] == name]
            assert confirmed <= len(recorded) <= confirmed + 1
    assert not live.directory.exists()
