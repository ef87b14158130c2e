"""The tables of pvarium report, against what the job was told to do."""

import re
import unicodedata
from pathlib import Path

import pytest
from dumps import HOSTILE, SAMPLE, hostile_sample, report, sample, saved, sections
from harness import (
    IS_MPICH,
    POOL,
    PVARIUM,
    SCRIPT,
    any_mpi,
    named,
    read_dump,
    record,
    run,
)
from lives import STEERED, live_job, pvarium

pytestmark = pytest.mark.any_version

TITLES = [
    "Top call sites",
    "Job",
    "Top MPI functions",
    "Spread over ranks",
    "Time in MPI over the run",
    "Message sizes",
    "Heaviest pairs",
    "Connections",
    "Machine",
    "Collective choices",
    "Phases of MPI_Dims_create",
    "Libraries' variables",
    "Changed cvars",
]


def by_first(rows):
    return {first: rest for first, *rest in rows}


@pytest.mark.parametrize("timers", ["off", "on"])
def test_the_tables_of_a_known_job(timers):
    hosts = "MPIR_CVAR_BCAST_MIN_PROCS" if IS_MPICH else "coll_tuned_priority"
    settings = ["--set", f"{hosts}=31", "--set", "PVARIUM_ALLREDUCE_ALGORITHM=tree"]
    actions = [f"load={POOL}", "1:pool=3072", "dims=36", "pass=3x1024", "1:bulk=0", "0:receive=1"]
    actions += ["window", "sum", "t-init", "on=POOL_FILL"]
    env = {"PVARIUM_INTEGER_TIMERS": timers}
    dump = record(2, *settings, SCRIPT, "init", *actions, "finalize", env=env)
    tables = sections(report())
    assert [title for title in tables if title in TITLES] == TITLES
    assert by_first(tables["Job"])["ranks"] == ["2 on 1 host"]
    assert by_first(tables["Job"])["MPI"] == [dump["job"]["mpi"]]

    pvars = named(dump["pvars"])
    times = {name: pvar["sum"] for name, pvar in pvars.items() if re.match("mpi_.+_time", name)}
    functions = tables["Top MPI functions"][1:11]
    longest = sorted(times, key=times.get, reverse=True)[:10]
    assert [f"{row[0].lower()}_time" for row in functions] == longest
    seconds = times[longest[0]] / (1e9 if timers == "on" else 1)
    figure, unit = functions[0][1].split()
    shown = float(figure) * {"s": 1, "ms": 1e-3, "us": 1e-6}[unit]
    assert shown == pytest.approx(seconds, rel=0.006)
    assert functions[0][2] == f"{100 * seconds / dump['job']['rank_seconds']:.1f}%"
    assert by_first(functions)["MPI_Send"][2::2] == ["1", "8.00 MiB"]

    spread = by_first(tables["Spread over ranks"])
    assert spread["messages sent"] == ["3", "0", "3.50", "4", "1"]
    assert [row[:4] for row in tables["Message sizes"][1:]] == [
        ["1 KiB", "2 KiB", "6", "85.7%"],
        ["8 MiB", "16 MiB", "1", "14.3%"],
    ]
    pairs = tables["Heaviest pairs"][1:]
    assert pairs[0][:6] == ["1", "0", "8.00 MiB", "100.0%", "4", "messages"]
    assert pairs[1][:3] == ["0", "1", "3.00 KiB"]
    assert {row[5] for row in pairs[2:]} == {"puts", "gets"}
    assert dump["connections"]["on_host"]["method"] in str(tables["Connections"])
    assert ["MPI_Allreduce", "tree", "2", "100.0%"] in tables["Collective choices"]
    assert tables["Phases of MPI_Dims_create"][-1][0].startswith("Calls: 2.")
    libraries = tables["Libraries' variables"]
    assert ["pool", "pool_peak", "0 B to 3.00 KiB per rank"] in libraries
    assert ["pool", "pool_taken", "0 to 1 buffers per rank, 1 in all"] in libraries

    changed = by_first(tables["Changed cvars"])
    assert changed[hosts] == ["31", "the environment"]
    assert changed["PVARIUM_ALLREDUCE_ALGORITHM"] == ["tree", "the environment"]
    assert changed["POOL_FILL"] == [named(dump["cvars"])["POOL_FILL"]["value"], "the program"]
    assert not [name for name in changed if re.match("PVARIUM_(COLL|OUTPUT|QUIET)|orte_", name)]


@any_mpi
def test_a_live_change_is_listed_once():
    with live_job(2, STEERED) as live:
        pvarium("set", "PVARIUM_COLL=select")
        live.end()
    assert read_dump()["changes"]
    (row,) = [row for row in sections(report())["Changed cvars"] if row[0] == "PVARIUM_COLL"]
    assert row[1] == "select" and row[2].startswith("pvarium set after ")


@any_mpi
def test_a_collective_is_not_taken_for_one_that_begins_alike():
    dump = sample()
    model = named(dump["pvars"])["coll_allreduce_host"]
    for name, calls in [("reduce_root_node_first", 1), ("reduce_scatter_block_host", 3)]:
        dump["pvars"].append({**model, "name": f"coll_{name}", "sum": calls})
    assert sections(report(saved(dump)))["Collective choices"][-2:] == [
        ["MPI_Reduce", "root_node_first", "1", "100.0%"],
        ["MPI_Reduce_scatter_block", "host", "3", "100.0%"],
    ]


def width(line):
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in line)


@any_mpi
@pytest.mark.parametrize("command", [["report"], ["diff", "--all", SAMPLE]])
@pytest.mark.parametrize("name", [HOSTILE, "\u8a08\u7b97" * 900, "x" * 5000, "a b " * 300], ids=len)
def test_any_text_stays_harmless_and_within_80_columns(command, name):
    dump = hostile_sample()
    dump["job"]["command"] = [name]
    dump["connections"]["hosts"][1]["name"] = dump["pvars"][-1]["name"] = name
    text = run(PVARIUM, *command, saved(dump)).stdout
    assert name[:4] in text and "\ufffd" not in text
    assert not [c for c in text if unicodedata.category(c) in ["Cc", "Cf"] and c != "\n"]
    assert max(map(width, text.splitlines())) <= 80


@any_mpi
def test_the_page_never_replaces_the_dump():
    before = Path(saved(sample())).read_text()
    refused = run(PVARIUM, "report", "--html", "./dump.json", "dump.json", status=2)
    assert "replace" in refused.stderr and Path("dump.json").read_text() == before
    failed = run(PVARIUM, "report", "--html", "none/page.html", "dump.json", status=1)
    assert "cannot write none/page.html: No such file" in failed.stderr
