"""Fails pvarium's allocations in real jobs, with one job for each. TEST_ALLOCATIONS says which:

sites    the first from each place in the code, on one of two ranks (the default)
stacks   the first and the last with each call stack, on two of four ranks in turn
all      every one, likewise, which takes days
"""

import collections
import json
import os
import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import jsonschema
import pytest
from harness import (
    OF_MACHINE,
    PROVIDER,
    RUNTIME,
    any_mpi,
    launch_of,
    preload,
    program,
    run,
    shim,
    validated,
)

EXTENT = os.environ.get("TEST_ALLOCATIONS", "sites")
RANKS = 2 if EXTENT == "sites" else 4
VICTIMS = [0, RANKS // 2]  # of four, rank 2 also merges
VARYING = re.compile("PVARIUM_(OUTPUT|LIVE_DIR)|calls_under_way")

Failure = collections.namedtuple("Failure", "rank stack nth is_for_good")


def starve(name, victim, plan, settings=None):
    """Gives the job's outcome, the text of its dump if it has one, and the shim's log."""
    directory = Path.cwd() / name
    directory.mkdir()
    dump, log = directory / "job.json", directory / "log"
    env = {"PVARIUM_OUTPUT": dump, "PVARIUM_LIVE": "on", "PVARIUM_LIVE_DIR": directory / "live"}
    env.update(plan, PVARIUM_MAP_DISPLAY="finalize", STARVE_LOG=log, **(settings or {}))
    ranks = []
    for rank in range(RANKS):
        libraries = preload(*[shim("starve")] * (rank == victim), shim("yield"), PROVIDER)
        ranks.append(["env", f"LD_PRELOAD={libraries['LD_PRELOAD']}", program("workload")])
    result = run(*launch_of(*ranks), status=None, timeout=20, env={**env})
    outcome = result, dump.read_text() if dump.exists() else None, log.read_text().splitlines()
    shutil.rmtree(directory)
    return outcome


def locate(stacks):
    """The function and the line of each frame of pvarium's."""
    own = list({frame for stack in stacks for frame in stack.split() if frame[0] == "p"})
    calls = [hex(int(frame[2:], 16) - 1) for frame in own]
    lines = run("addr2line", "-f", "-s", "-p", "-e", RUNTIME, *calls).stdout.splitlines()
    places = dict(zip(own, (line.split(" (")[0] for line in lines)))
    shortage = ("__wrap_", "print_or_note", "buffer_", "arena_")
    return {frame: place for frame, place in places.items() if not place.startswith(shortage)}


def trace_of(stack, places):
    return " < ".join(places[frame] for frame in stack.split() if frame in places)


def site_of(stack, places):
    return next(frame for frame in stack.split() if frame in places)


def choose(logs, places):
    counts = {rank: collections.Counter(log) for rank, log in logs.items()}
    if EXTENT != "sites":
        return [
            Failure(rank, stack, nth, is_for_good)
            for rank in VICTIMS
            for stack, count in counts[rank].items()
            for nth in (range(1, count + 1) if EXTENT == "all" else {1, count})
            for is_for_good in [False, True]
        ]
    sites = collections.defaultdict(dict)
    for rank in VICTIMS:
        for stack in counts[rank]:
            # The first calls bear on the start, and those in MPI_Finalize on the dump.
            stacks = sites[site_of(stack, places)]
            if rank not in stacks or "dump_finish" in trace_of(stack, places):
                stacks[rank] = stack
    chosen = []
    for turn, stacks in enumerate(sites.values()):
        rank = list(stacks)[turn % len(stacks)]
        chosen.append(Failure(rank, stacks[rank], 1, is_for_good=turn % 3 == 2))
    return chosen


def facts_in(dump):
    """What is the same in each run, by section and name. Communicators are in no fixed order."""
    facts = {("job", key): dump["job"][key] for key in ["ranks", "command", "mpi", "spawned"]}
    for section in ["pvars", "cvars"]:
        for variable in dump[section]:
            fact = variable
            varies = VARYING.fullmatch(variable["name"]) or OF_MACHINE.match(variable["name"])
            if varies or variable.get("unit") == "seconds":
                fact = variable["description"]
            elif variable["name"] == "comm_list":
                fact = [sorted((text or "").splitlines()) for text in variable.get("per_rank", [])]
            facts[section, variable["name"]] = fact
    for key in ["connections", "traffic", "traffic_by_host", "changes"]:
        facts[key, key] = dump.get(key)
    return {**facts, ("communicators",) * 2: sorted(dump["communicators"], key=str)}


def admits(dump, section, name, fact):
    """Whether the dump itself says that this fact is lacking."""
    if section == "communicators":
        return not dump["communicators_complete"]
    if section == "traffic_by_host":
        return not (fact and fact["complete"])
    if re.match("connections|map_|peer_method", name) and re.search("unknown|=\\?", str(fact)):
        return True
    return any((f"{gap['kind']}s", gap["name"]) == (section, name) for gap in dump["unreadable"])


def fault_in(text, right):
    try:
        dump = json.loads(text)
        facts, right_facts = facts_in(dump), facts_in(right)
        # The schema would take longer than the job over the variables that have passed before.
        news = {key: [v for v in dump[key] if v not in right[key]] for key in ["pvars", "cvars"]}
        validated("dump", json.dumps({**dump, **news}))
    except (ValueError, KeyError, jsonschema.ValidationError) as error:
        return f"its dump is invalid: {repr(error)[:200]}"
    if ("condensed" in dump) != ("condensed" in right):
        return None  # rank 0 could not read the limit, and took the default
    wrong = [
        key[1]
        for key in sorted(facts.keys() | right_facts.keys())
        if facts.get(key) != right_facts.get(key) and not admits(dump, *key, facts.get(key))
    ]
    return f"its dump is wrong in {wrong[:5]}" if wrong and dump["job"]["complete"] else None


def judge(name, failure, right, settings=None):
    """Whether the allocation was reached, and what went wrong or None."""
    plan = {"STARVE_AT": f"{failure.nth} {failure.stack}"}
    if failure.is_for_good:
        plan["STARVE_FOR_GOOD"] = "yes"
    try:
        result, text, log = starve(name, failure.rank, plan, settings)
    except pytest.fail.Exception:
        return True, "the job hangs"
    if (result.returncode, result.stdout) != (0, "done\n"):
        return True, f"the job ends with {result.returncode}: {result.stderr[-300:]}"
    if text is None:
        return bool(log), None if "no dump" in result.stderr else "no dump, and no word of that"
    return bool(log), fault_in(text, right)


def sweep(failures, places, right, settings=None):
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        verdicts = list(
            pool.map(lambda i: judge(str(i), failures[i], right, settings), range(len(failures)))
        )
    faults = []
    for (rank, stack, nth, is_for_good), (_, fault) in zip(failures, verdicts):
        callers = trace_of(stack, places)
        if fault:
            faults.append(f"{fault}\n  rank {rank}, {'from ' * is_for_good}call {nth}: {callers}")
    if faults:
        pytest.fail("\n".join(faults), pytrace=False)
    # A thread of the recorder's makes some allocations only in a slow run.
    assert sum(is_reached for is_reached, _ in verdicts) > 0.8 * len(failures)


def survey(settings=None):
    listings = {rank: starve("survey", rank, {}, settings) for rank in VICTIMS}
    right, again = (text for _, text, _ in listings.values())
    assert json.loads(right)["job"]["complete"] and not fault_in(again, validated("dump", right))
    logs = {rank: log for rank, (_, _, log) in listings.items()}
    return logs, locate(set().union(*logs.values())), json.loads(right)


@any_mpi
@pytest.mark.lengthy
def test_a_job_outlives_each_failed_allocation():
    logs, places, right = survey()
    failures = choose(logs, places)
    assert len(failures) > 50
    sweep(failures, places, right)
    miscounted = json.dumps(right).replace('"count": 2', '"count": 1')
    assert "traffic" in fault_in(miscounted, right)


@any_mpi
def test_and_each_that_a_condensed_dump_makes():
    settings = {"PVARIUM_DUMP_RANKS": 1}
    logs, places, right = survey(settings)
    failures = [one for one in choose(logs, places) if "dump_finish" in trace_of(one.stack, places)]
    assert failures
    sweep(failures, places, right, settings)


@any_mpi
def test_a_rank_that_is_short_in_mpi_init_takes_all_back_to_the_mpis_collectives():
    settings = {"PVARIUM_COLL": "select"}
    logs, places, right = survey(settings)
    stacks = list(dict.fromkeys(logs[0]))
    mapping = {frame for frame, place in places.items() if re.search("members[._]", place)}
    chosen = [stacks[0], next(stack for stack in stacks if mapping.intersection(stack.split()))]
    failures = [Failure(rank, stack, 1, True) for rank in VICTIMS for stack in chosen]
    sweep(failures, places, right, settings)


@any_mpi
def test_a_rank_without_a_communicators_map_takes_all_to_the_mpis_collective():
    settings = {"PVARIUM_COLL": "select"}
    logs, places, right = survey(settings)
    stack = next(
        stack
        for stack in dict.fromkeys(logs[0])
        if re.search("members[._].*comm_item_of", trace_of(stack, places))
    )
    sweep([Failure(rank, stack, 1, True) for rank in VICTIMS], places, right, settings)


def test_the_provider_learns_of_each_kind_of_failure():
    """Each allocating function that it calls has a wrapper in shortage.c."""
    symbols = run("nm", RUNTIME).stdout
    wrapped = set(re.findall(r" __wrap_(\w+)", symbols))
    allocating = r"\w*alloc\w*|\w*align|strn?dup|_*v?asprintf\w*|tsearch|open_memstream|getdelim"
    called = set(re.findall(rf" U ({allocating})(?:@.*)?$", symbols, re.M))
    assert "calloc" in called
    assert called - wrapped <= {"vasprintf", "__vasprintf_chk", "posix_fallocate"}
