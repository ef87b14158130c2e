"""`pvarium bench`: what it runs, checks and reports. How fast anything is plays no part."""

import os
import re

import pytest

from harness import (
    PROVIDER,
    PVARIUM,
    any_mpi,
    job,
    named,
    on_cluster,
    preload,
    read_dump,
    run,
    shim,
    validated,
)
from maps import cluster_job

pytestmark = pytest.mark.any_version

RIVALS = {
    "barrier": ["host", "hierarchical"],
    "bcast": ["host", "hierarchical", "root_node_first"],
    "reduce": ["host", "hierarchical", "star", "tree"],
    "allreduce": ["host", "hierarchical", "star", "tree", "butterfly"],
}
QUICK = ["--repetitions", 2]


def key(case):
    return case["collective"], case["elements"], case["root"], case["algorithm"]


def all_cases(sizes, roots):
    return [
        (collective, size, root, algorithm)
        for collective, algorithms in RIVALS.items()
        for size in ([None] if collective == "barrier" else sizes)
        for root in (roots if collective in ["bcast", "reduce"] else [None])
        for algorithm in algorithms
    ]


def winners(algorithm="host", **others):
    return {f"PVARIUM_{name.upper()}_ALGORITHM": others.get(name, algorithm) for name in RIVALS}


@any_mpi
def test_16_of_17_ranks_run_the_default_cases():
    env = {"PVARIUM_OUTPUT": "pvarium.json", "PVARIUM_QUIET": "on"}
    result = job(17, PVARIUM, "bench", "--json", "--exclude", "0", *QUICK, env=env)
    report = validated("bench", result.stdout)
    assert [report[name] for name in ["ranks", "nodes", "excluded"]] == [16, 1, "0"]
    assert [key(case) for case in report["cases"]] == all_cases([1, 100000], [0, 1, 8])
    assert all(case["correct"] for case in report["cases"])
    assert report["settings"] == winners()  # two timings tell no noise

    pvars = named(read_dump()["pvars"])
    for collective, algorithms in RIVALS.items():
        for algorithm in algorithms:
            calls = [c["calls"] for c in report["cases"] if key(c)[::3] == (collective, algorithm)]
            left_out, *others = pvars[f"coll_{collective}_{algorithm}"]["per_rank"]
            assert left_out == 0 and min(others) > 2 * sum(calls)


@pytest.mark.parametrize(
    "ranks, element, op", [(1, "int", "sum"), (3, "INT", "Product"), (2, "double", "max")]
)
def test_types_and_operations(ranks, element, op):
    options = ["--type", element, "--op", op, "--sizes", "300, 2", "--roots", 0, "--quiet"]
    result = job(ranks, PVARIUM, "bench", "--json", *options)
    report = validated("bench", result.stdout)
    assert (report["type"], report["op"]) == (element.lower(), op.lower())
    assert [key(case) for case in report["cases"]] == all_cases([2, 300], [0])
    assert all(case["correct"] for case in report["cases"])
    assert report["short_of_cores"] == (ranks > len(os.sched_getaffinity(0)))
    assert ("more ranks than cores" in result.stderr) == report["short_of_cores"]
    assert report["repetitions"] == (3 if report["short_of_cores"] else 15)
    assert "warming up" not in result.stderr


def test_the_table_ends_in_settings_that_can_be_pasted():
    hosts = {"node-a": 2, "node-b": 1}
    result = on_cluster(hosts, cluster_job(hosts, PVARIUM, "bench", "--sizes", 100, *QUICK))
    assert "pvarium: warming up, case 1 of 21" in result.stderr
    table, settings = result.stdout.split("\n#")
    assert "3 ranks on 2 nodes, sum of double, 2 repetitions" in table
    rows = re.findall(r"^(\w+) +(\S+) +(\S+) +(\w+) +[\d.]+ +\d+% +[\d.]+x$", table, re.M)
    assert [" ".join(row).lower() for row in rows] == [
        " ".join(map(str, case)).replace("None", "-") for case in all_cases([100], [0, 1])
    ]
    listing = run("sh", "-c", f"#{settings}{PVARIUM} list --json 'PVARIUM_*_ALGORITHM'")
    cvars = validated("list", listing.stdout)["cvars"]
    in_force = {cvar["name"]: cvar["value"] for cvar in cvars if cvar["value"] != "auto"}
    assert len(in_force) == 4 and in_force == dict(re.findall(r"export (\w+)=(\w+)", settings))


@any_mpi
@pytest.mark.parametrize("jitter, barrier", [(0, "hierarchical"), (1, "host")])
def test_a_change_is_recommended_only_if_it_beats_the_noise(jitter, barrier):
    """The MPI library's barrier takes several times as long as any other, in the median."""
    env = {**preload(PROVIDER, shim("yield"), shim("slow_barrier")), "SLOW_BARRIER_JITTER": jitter}
    out = job(2, PVARIUM, "bench", "--sizes", 1, "--repetitions", 14, env=env).stdout
    assert float(re.search(r"^Barrier .* hierarchical .* ([\d.]+)x", out, re.M)[1]) > 10
    (line,) = re.findall(r"export PVARIUM_BARRIER_ALGORITHM=(.*)", out)
    assert line == barrier + "  # nothing beat it by more than the noise" * jitter


def test_a_wrong_result_and_the_slowest_rank_show_and_the_order_varies():
    env = preload(shim("yield"), shim("meddler"))
    options = ["--json", "--sizes", "1,1000", "--roots", 0, "--repetitions", 5]
    result = job(2, PVARIUM, "bench", *options, env=env, status=1)
    report = validated("bench", result.stdout)
    cases = report["cases"]
    assert [key(c) for c in cases if not c["correct"]] == [("allreduce", 1000, None, "tree")]
    assert "1 of 26 cases gave a wrong result" in result.stderr
    assert report["settings"]["PVARIUM_ALLREDUCE_ALGORITHM"] != "tree"
    assert all(case["min_seconds"] >= 0.005 for case in cases if case["collective"] == "reduce")
    for case in cases:
        assert case["min_seconds"] <= case["median_seconds"] <= case["max_seconds"]
        assert case["spread_seconds"] <= case["max_seconds"] - case["min_seconds"]

    order = re.findall(r"broadcast (\d+)", result.stderr)
    assert len(set(order)) == 6 and len(set(zip(order, order[1:]))) > 12


@any_mpi
@pytest.mark.parametrize(
    "arguments, message",
    [
        ("--type float", "--type takes double or int, not 'float'"),
        ("--op min", "--op takes sum, product or max"),
        ("--sizes 1k", "--sizes takes a list such as"),
        ("--sizes 100,000", "--sizes takes numbers from 1"),
        ("--sizes 1-2000000000", "--sizes takes 1 to 32 numbers"),
        ("--repetitions 0", "from 1 to 10000"),
        ("--exclude first", "--exclude takes a list"),
    ],
)
def test_bad_options_are_refused(arguments, message):
    assert message in run(PVARIUM, "bench", *arguments.split(), status=2).stderr


@any_mpi
@pytest.mark.parametrize(
    "arguments, message",
    [
        ("--exclude 2", "names rank 2, but the job's last is 1"),
        ("--exclude 0-1", "leaves no rank"),
        ("--exclude 0 --roots 1", "numbered 0 to 0"),
    ],
)
def test_options_that_do_not_fit_the_job_are_refused_once(arguments, message):
    result = job(2, PVARIUM, "bench", *arguments.split(), status=2)
    assert result.stderr.count(message) == 1
