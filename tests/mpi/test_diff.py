"""pvarium diff, on real jobs and on edited dumps."""

import json
import shutil

import pytest
from dumps import SAMPLE, library_pvar, sample, saved, sections
from harness import PVARIUM, SCRIPT, any_mpi, named, record, run, validated

pytestmark = pytest.mark.any_version


def diff(*arguments, **options):
    return validated("diff", run(PVARIUM, "diff", "--json", *arguments, **options).stdout)


def recorded(path, ranks, *actions, settings=()):
    record(ranks, *settings, SCRIPT, "init", "t-init", *actions, "finalize")
    return shutil.move("pvarium.json", path)


def changes(answer):
    return {
        (pvar["name"], pvar.get("index")): (pvar["before"], pvar["after"], pvar["percent"])
        for pvar in answer["pvars"]
    }


def test_two_runs_differ_by_what_was_changed_and_nothing_else():
    before = recorded("a.json", 2, "pass=10x100")
    after = recorded("b.json", 2, "pass=15x1000", "sum", settings=["--set", "PVARIUM_QUIET=1"])
    answer = diff(before, after)
    assert answer["basis"] == "sum" and answer["transports"] == []
    assert answer["cvars"] == [
        {"name": "PVARIUM_QUIET", "before": {"value": False}, "after": {"value": True}}
    ]
    assert 0 < answer["after"]["efficiency"]["parallel"] < 1
    pvars = changes(answer)
    assert ("process_id", None) not in pvars
    assert pvars["total_messages_sent", None] == (20, 30, 50)
    assert pvars["total_bytes_sent", None] == (2000, 30000, 1400)
    assert pvars["message_sizes", 7] == (20, 0, -100)
    assert pvars["message_sizes", 10] == (0, 30, None)
    assert pvars["mpi_barrier_calls", None] == (0, 2, None) and ("dims_calls", None) not in pvars
    factors = [min(a, b) / max(a, b) for a, b, _ in pvars.values()]
    assert factors == sorted(factors)

    tables = sections(run(PVARIUM, "diff", "--all", before, after).stdout)
    assert tables["Cvars"][1:] == [["PVARIUM_QUIET", "false", "true"]]
    others = tables["Other pvars, summed over the ranks"]
    assert ["total_bytes_sent", "1.95 KiB", "29.3 KiB", "x15"] in others
    assert ["total_messages_sent", "20", "30", "+50.0%"] in others


@any_mpi
def test_jobs_of_different_sizes_are_compared_per_rank():
    before = recorded("a.json", 2, "pass=10x8", "1:on=PVARIUM_QUIET")
    after = recorded("b.json", 3, "pass=10x16", "2:on=PVARIUM_QUIET")
    answer = diff("--fail-above", "total_messages_sent=0", before, after)
    assert answer["basis"] == "mean" and answer["cvars"] == []
    assert [answer[run]["ranks"] for run in ["before", "after"]] == [2, 3]
    assert changes(answer)["total_bytes_sent", None] == (80, 160, 100)
    assert ("total_messages_sent", None) not in changes(answer)


@any_mpi
def test_a_dump_equals_itself_even_with_other_timers():
    dump = sample()
    named(dump["pvars"])["mpi_time"].update(sum=1.5)
    before = saved(dump, "a.json")
    named(dump["pvars"])["mpi_time"].update(sum=1500000000, unit="nanoseconds")
    answer = diff(before, saved(dump))
    assert answer["pvars"] == answer["cvars"] == answer["transports"] == answer["limits"] == []


@any_mpi
def test_the_mpi_the_transports_and_lone_variables():
    dump = sample()
    dump["job"]["mpi"] = "MPICH 5.0.1"
    dump["connections"]["off_host"]["method"] = "ucx=tcp;eth1"
    dump["connections"]["exceptions"][0].update({"from": 2, "to": "2"})
    dump["cvars"] = [cvar for cvar in dump["cvars"] if cvar["name"] != "POOL_FILL"]
    dump["pvars"].append(library_pvar("fresh", [1] * 6))
    answer = diff(SAMPLE, saved(dump))
    within = f"{dump['connections']['exceptions'][0]['method']} within itself"
    assert answer["transports"] == [
        {"what": "off_host", "before": "ucx=tcp;eth0", "after": "ucx=tcp;eth1"},
        {"what": "exception", "host": "node-c", "before": None, "after": within},
        {"what": "exception", "host": "node-b", "before": within, "after": None},
    ]
    assert changes(answer) == {("fresh", None): (None, 6, None)}
    tables = sections(run(PVARIUM, "diff", SAMPLE, "dump.json").stdout)
    assert ["MPI", "MPICH 4.0.2", "MPICH 5.0.1", "changed"] in tables["Job"]
    assert ["node-b", within, "no exception"] in tables["Transports"]
    assert tables["Variables that only one run has"][1:] == [
        ["fresh", "pvar", "after"],
        ["POOL_FILL", "cvar", "before"],
    ]


@any_mpi
@pytest.mark.parametrize(
    "limits, status, said",
    [
        (["up=10"], 0, ""),
        (["up=9.99"], 1, "up rose from 100 to 110 things, by 10%, and the limit is 9.99%"),
        ([" UP = 9 % "], 1, "up rose"),
        (["down=0", "flat=0", "up=1e2"], 0, ""),
        (["down=0", "born=1000000"], 1, "born rose from 0 to 1 things, and"),
        (["[uf]*=5"], 1, "up rose"),
        (["wall_seconds=99"], 1, "wall_seconds rose from 1 to 2 seconds, by 100%"),
        (["upp=5"], 2, "did you mean up?"),
        (["*n*=5"], 2, "the second dump has no number for gone"),
        *[([bad], 2, "takes a name and a percentage") for bad in ["up", "=5", "up=-1", "up=1,5"]],
    ],
)
def test_limits(limits, status, said):
    runs = [dict(up=100, down=5, flat=3, born=0, gone=1), dict(up=110, down=1, flat=3, born=1)]
    paths = []
    for number, values in enumerate(runs):
        pvars = [library_pvar(name, [value]) for name, value in values.items()]
        job = {"ranks": 1, "wall_seconds": 1 + number}
        dump = {"schema": "pvarium-dump/1", "job": job, "pvars": pvars, "cvars": []}
        paths.append(saved(dump, f"{number}.json"))
    options = [f"--fail-above={limit}" for limit in limits]
    result = run(PVARIUM, "diff", "--json", *options, *paths, status=status)
    assert said in result.stderr and bool(result.stderr) == bool(said)
    if status < 2:
        verdicts = json.loads(result.stdout)["limits"]
        assert len(verdicts) >= len(limits) and sum(v["exceeded"] for v in verdicts) == status


@any_mpi
def test_a_run_that_counted_less_passes_no_limit():
    dump = sample()
    named(dump["cvars"])["PVARIUM_TRAFFIC"]["value"] = False
    limit = [PVARIUM, "diff", "--fail-above=mpi_time=5", SAMPLE]
    assert "off in the second job only" in run(*limit, saved(dump), status=2).stderr
    dump["job"]["complete"] = False
    assert "second dump's job is incomplete" in run(*limit, saved(dump), status=2).stderr


@any_mpi
def test_levels_are_not_summed():
    paths = []
    for share in [0.5, 0.25]:
        dump = sample()
        dump["pvars"].append(library_pvar("load", [share] * 6, "none", "percentage"))
        paths.append(saved(dump, f"{share}.json"))
    tables = sections(run(PVARIUM, "diff", *paths).stdout)
    (row,) = tables["Other pvars, summed over the ranks"][1:]
    assert row == ["load, per rank", "50.0%", "25.0%", "-50.0%"]


@any_mpi
@pytest.mark.parametrize("paths", [[], [SAMPLE], [SAMPLE] * 3, ["-", "-"]])
def test_it_takes_two_dumps(paths):
    assert "dump" in run(PVARIUM, "diff", *paths, status=2).stderr
