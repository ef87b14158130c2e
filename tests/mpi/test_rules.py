"""PVARIUM_COLL_RULES, and `pvarium bench --like`, which writes such rules for a job."""

import json
from pathlib import Path

import pytest
from dumps import SAMPLE
from harness import (
    IS_MPICH,
    PROVIDER,
    PVARIUM,
    any_mpi,
    any_version,
    compile_program,
    job,
    launch_of,
    named,
    on_cluster,
    preload,
    program,
    read_dump,
    record,
    run,
    shim,
    validated,
)
from maps import cluster_job

LOOP = program("collective_loop")
RULES = """\
# Für den Löser
allreduce 4 1 0-15 star  # the dot product
MPI_Allreduce\t3-  *  16-  Tree

alltoall * * 128 hierarchical
allgather 2 1 * hierarchical
scan 4 * * hierarchical
"""
CHOSEN = {
    "coll_allreduce_star": 8,
    "coll_allreduce_tree": 8,
    "coll_alltoall_hierarchical": 8,
    "coll_allgather_hierarchical": 8,
    "coll_scan_flat": 8,
    "coll_barrier_host": 8,
}
pytestmark = any_version


def choices(dump):
    return {pvar["name"]: pvar["sum"] for pvar in dump["pvars"] if pvar["name"].startswith("coll_")}


def rules_in(path):
    lines = Path(path).read_text().splitlines()
    return [tuple(line.split()) for line in lines if not line.startswith("#")]


@pytest.mark.parametrize(
    "saved",
    [
        pytest.param(RULES.encode(), id="plain"),
        pytest.param(RULES.replace("\n", "\r\n").encode("utf-8-sig"), id="windows", marks=any_mpi),
        pytest.param(RULES.replace(" ", "\xa0").rstrip().encode("utf-16"), id="16", marks=any_mpi),
    ],
)
def test_rules_choose_by_size_and_shape(saved):
    Path("job.rules").write_bytes(saved)
    dump = record(4, "--set", "PVARIUM_COLL_RULES=job.rules", LOOP, 2)
    assert choices(dump) == CHOSEN and "differs" not in named(dump["cvars"])["PVARIUM_COLL_RULES"]


def test_the_first_ranks_rules_hold_for_all():
    Path("many.rules").write_text("bcast 99 * * host\n" * 200 + RULES)
    Path("other.rules").write_text("allreduce * * * butterfly")
    common = ["env", f"LD_PRELOAD={PROVIDER}:{shim('yield')}", "PVARIUM_OUTPUT=pvarium.json"]
    names = ["many.rules", "other.rules", "missing.rules", ""]
    run(*launch_of(*([*common, f"PVARIUM_COLL_RULES={name}", LOOP, 2] for name in names)))
    assert choices(read_dump()) == CHOSEN


@any_mpi
@pytest.mark.parametrize(
    "content, message",
    [
        (RULES + "allreduce 2 1 star", "line 8: a rule has 5 fields, not 4"),
        ("\r\nsend * * * host", "line 2: 'send' is no blocking collective"),
        ("bcast * * * star", "line 1: bcast has no algorithm 'star', but host, hierarchical, root"),
        ("bcast * * 8K host", "line 1: the bytes must be like 8, 8-15, 8- or *, not '8K'"),
        ("bcast 9-3 * * host", "line 1: the ranks must be"),
        ("bcast * -1 * host", "line 1: the nodes must be"),
        ("bcast * * 99999999999999999999 host", "line 1: the bytes must be"),
        ("bcast * * * host\n" * 257, "line 257: there may be at most 256 rules"),
        ("#" * 200000, "File too large"),
        (None, "No such file"),
    ],
    ids=range(10),
)
def test_a_bad_file_is_refused_with_its_line(content, message):
    if content:
        Path("bad.rules").write_text(content)
    result = run(PVARIUM, "run", "touch", "ran", env={"PVARIUM_COLL_RULES": "bad.rules"}, status=2)
    assert message in result.stderr and "bad.rules" in result.stderr and not Path("ran").exists()


def test_under_a_preload_a_bad_file_costs_one_line_and_not_the_job():
    Path("bad.rules").write_text(RULES + "nonsense")
    env = {**preload(PROVIDER, shim("yield")), "PVARIUM_COLL_RULES": "bad.rules"}
    (line,) = job(4, LOOP, 2, env=env).stderr.splitlines()
    assert line.startswith("pvarium: ignoring PVARIUM_COLL_RULES: bad.rules, line 8: ")


def test_bench_measures_what_the_job_did_and_its_rules_apply():
    """The shim makes the MPI library's barrier take 30 ms, so the gain is known."""
    slow = preload(PROVIDER, shim("yield"), shim("slow_barrier"))
    before = record(4, "-o", "pvarium.json", LOOP, 20, env=slow)
    for site in before["call_sites"]:  # so that none is too cheap to be measured
        for size in site.get("sizes", []):
            size["seconds"] = max(size["seconds"], 0.01)
    Path("job.json").write_text(json.dumps(before))
    arguments = ["--like", "job.json", "-o", "job.rules", "--json", "--repetitions", 5]
    tuning = validated("tuning", job(4, PVARIUM, "bench", *arguments, env=slow).stdout)
    cases = {(case["collective"], case["ranks"], case["bytes"]): case for case in tuning["cases"]}
    assert set(cases) == {
        ("barrier", 4, 0),
        ("allreduce", 4, 8),
        ("allreduce", 4, 8000),
        ("alltoall", 4, 128),
        ("allgather", 2, 16),
        ("scan", 2, 8),
    }
    assert {(case["calls"], case["nodes"]) for case in tuning["cases"]} == {(20, 1)}
    assert cases["barrier", 4, 0]["gain_seconds"] == pytest.approx(0.6, rel=0.3)
    rules = rules_in("job.rules")
    assert ("barrier", "4", "1", "*", "hierarchical") in rules
    assert {("allreduce", "4", "1", "4096-8191"), ("alltoall", "4", "1", "128-255")} <= {
        rule[:4] for rule in rules
    }
    after = record(4, "--set", "PVARIUM_COLL_RULES=job.rules", LOOP, 20, env=slow)
    names = {(case["collective"], case["algorithm"]) for case in tuning["cases"]}
    assert set(choices(after)) == {f"coll_{c}_{a.replace('host', 'flat')}" for c, a in names}


@any_mpi
def test_bench_writes_no_rule_that_would_gain_nothing():
    """pvarium's barrier wins in bench, where the shim slows the other, but the job's was quick."""
    dump = record(2, LOOP, 20)
    barriers = [site for site in dump["call_sites"] if site["function"] == "MPI_Barrier"]
    dump["call_sites"] = [{**site, "seconds": 1e-9} for site in barriers]
    Path("job.json").write_text(json.dumps(dump))
    slow = preload(PROVIDER, shim("yield"), shim("slow_barrier"))
    arguments = ["--like", "job.json", "-o", "job.rules", "--repetitions", 5]
    assert "Apply" not in job(2, PVARIUM, "bench", *arguments, env=slow).stderr
    assert rules_in("job.rules") == [("barrier", "2", "1", "*", "host")]


ACROSS_HOSTS = """
#include <mpi.h>
int main(void)
{
    static double in[32768], out[32768];
    MPI_Init(0, 0);
    MPI_Bcast(in, 1, MPI_DOUBLE, 0, MPI_COMM_WORLD);
    MPI_Scan(in, out, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
    MPI_Allreduce(in, out, 32768, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
    return MPI_Finalize();
}
"""


def test_between_hosts_selection_leaves_to_the_mpi_library_what_that_does_faster():
    Path("across.c").write_text(ACROSS_HOSTS)
    hosts = {"node-a": 2, "node-b": 2}
    selecting = [PVARIUM, "run", "--set", "PVARIUM_COLL=select", compile_program("across.c")]
    on_cluster(hosts, cluster_job(hosts, *selecting))
    short, others = ("flat", "hierarchical") if IS_MPICH else ("hierarchical", "flat")
    expected = [f"coll_bcast_{short}", f"coll_scan_{others}", f"coll_allreduce_{others}"]
    assert choices(read_dump()) == dict.fromkeys(expected, 4)


@any_mpi
def test_bench_keeps_the_hosts_of_a_communicator():
    hosts = {"node-a": 2, "node-b": 2}
    bench = ["bench", "--like", "pvarium.json", "-o", "job.rules", "--repetitions", 1]
    jobs = [cluster_job(hosts, PVARIUM, *words) for words in (["run", LOOP, 20], bench)]
    assert "No algorithm would make" in on_cluster(hosts, ";".join(jobs)).stdout
    assert {rule[1:3] for rule in rules_in("job.rules")} == {("4", "2"), ("2", "2")}


@any_mpi
def test_the_report_suggests_it_until_the_rules_are_in_use():
    def ids(*options):
        record(2, *options, LOOP, 60000, env=preload())
        report = validated("report", run(PVARIUM, "report", "--json", "pvarium.json").stdout)
        return {finding["id"]: finding["advice"] for finding in report["findings"]}

    advice = next(filter(None, (ids().get("collective-transfer") for _ in range(10))))
    assert "pvarium bench --like" in advice
    assert "collective-transfer" not in ids("--set", "PVARIUM_COLL=select")


@any_mpi
@pytest.mark.parametrize(
    "arguments, message",
    [
        (["--like", "missing.json"], "missing.json: No such file"),
        (["--like", SAMPLE], "has no call sites"),
        (["--like", "pvarium.json", "-o", "./pvarium.json"], "would replace the dump"),
        (["--like", "pvarium.json", "-o", "no/job.rules"], "cannot write no/job.rules"),
    ],
)
def test_bench_refuses_before_it_measures(arguments, message):
    record(2, LOOP, 1)
    result = job(2, PVARIUM, "bench", *arguments, status=1)
    assert result.stderr.count(message) == 1 and read_dump()
