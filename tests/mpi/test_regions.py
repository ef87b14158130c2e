"""Regions, stretches of a running job, the timeline and files, against known sleeps and counts."""

import os
import re
import signal
from pathlib import Path

import pytest
from dumps import report, saved
from harness import PVARIUM, any_mpi, any_version, job, named, read_dump, record
from installs import needs_top
from lives import calls, eventually, live_job, pvarium, snapshot
from sites import SITES, about, check_sums, line_of, site_at


def words_of(*arguments):
    return " ".join(pvarium("report", *arguments).stdout.split())


@any_version
def test_nested_regions():
    assert "region" not in job(2, PVARIUM, "run", "--quiet", SITES, "regions").stderr
    dump = read_dump()
    check_sums(dump)
    regions = named(dump["regions"])
    for name, begun, barriers, slept in [
        ("loop", 4, 4, 0.3),
        ("halo", 3, 3, 0.3),
        ("solve", 2, 2, 0.1),
    ]:
        region = regions[name]
        assert (region["calls"], region["mpi_calls"]) == (2 * begun, 2 * barriers)
        assert (region["seconds"], region["mpi_seconds"]) == (about(2 * slept), about(slept))
        assert sum(site["seconds"] for site in region["call_sites"]) == pytest.approx(
            region["mpi_seconds"]
        )
    assert regions["main"]["seconds"] <= dump["job"]["rank_seconds"]
    assert {row["name"]: row["calls"] for row in regions["loop"]["regions"]} == {
        "halo": 4,
        "solve": 4,
    }
    assert '=a\tb"<i>\ufffd' in regions

    solve = words_of("--region", "solve", "pvarium.json")
    assert re.search(
        r"region .solve. alone.* Top call sites .* MPI_Barrier \S+ m?s \S+ \S+ m?s 4 ", solve
    )
    assert "halo" not in solve
    said = pvarium("report", "--region", "hallo", "pvarium.json", status=1).stderr
    assert "did you mean 'halo'" in said


@any_mpi
def test_regions_are_harmless_without_pvarium():
    assert job(2, SITES, "unbalanced").stderr == ""


@any_mpi
def test_unbalanced_regions_get_one_warning_and_lose_nothing_else():
    (warning,) = job(2, PVARIUM, "run", "--quiet", SITES, "unbalanced").stderr.splitlines()
    assert "region" in warning and "2 more are unbalanced" in warning
    regions = named(read_dump()["regions"])
    assert (regions["stray"]["stray_ends"], regions["forgotten"]["calls"]) == (2, 2000)
    assert regions["forgotten"]["left_open"] == regions["(unnamed)"]["left_open"] == 2
    assert regions["after"]["mpi_seconds"] == about(0.1) and regions["outer"]["mpi_calls"] == 0


@any_version
def test_pcontrol_marks_regions_only_if_asked():
    assert record(1, SITES, "pcontrol")["regions"] == []
    said = job(1, PVARIUM, "run", SITES, "pcontrol", env={"PVARIUM_PCONTROL": "regions"}).stderr
    assert "came without the name" in said
    assert [(row["name"], row["mpi_calls"]) for row in read_dump()["regions"]] == [("phase", 1)]


@any_version
def test_a_long_call_is_spread_over_its_bins():
    dump = record(2, SITES, "phases")
    timeline = dump["timeline"]
    step, waiting, computing = timeline["step_seconds"], *timeline["rows"]
    assert 64 <= len(timeline["mpi_share"]) <= 128
    assert len(timeline["mpi_share"]) == dump["job"]["wall_seconds"] // step + 1
    in_mpi = named(dump["pvars"])["mpi_time"]
    assert sum(timeline["mpi_seconds"]) == pytest.approx(in_mpi["sum"], abs=1e-6)
    busy = [index for index, share in enumerate(waiting["mpi_share"]) if share > 0]
    assert busy[0] * step == about(0.3) and len(busy) * step == about(0.4)
    assert set(waiting["mpi_share"][busy[1]:busy[-1]]) == {1}
    assert sum(computing["mpi_share"]) * step == pytest.approx(in_mpi["per_rank"][1], abs=1e-3)
    assert sum(waiting["bytes"]) == sum(waiting["bytes"][busy[-1]:]) == 1000
    assert re.search(r"^  _+\S?[-=]{9,}\S{1,9}_+$", report(), re.M)


def test_files():
    dump = record(2, SITES, "files")
    check_sums(dump)
    files = {row["path"]: row for row in dump["files"]}
    big, small = (files.pop(str(Path.cwd() / name)) for name in ["big.dat", "small.dat"])
    assert files == {}
    keys = [
        "reads",
        "writes",
        "bytes_read",
        "bytes_written",
        "collective_calls",
        "independent_calls",
    ]
    assert [big[key] for key in keys] == [4, 2, 2016, 120000, 4, 2]
    assert [small[key] for key in keys] == [0, 20000, 0, 320000, 0, 20000]
    assert small["bytes_written"] == 2 * os.path.getsize("small.dat")
    assert [(size["from"], size["calls"]) for size in small["sizes"]] == [(16, 20000)]
    assert small["bytes_per_second"] == pytest.approx(320000 / small["spread"]["seconds"]["max"])
    assert "bytes_per_second" not in big
    timers = [pvar for pvar in dump["pvars"] if re.fullmatch(r"mpi_file_\w+_time", pvar["name"])]
    assert big["seconds"] + small["seconds"] == pytest.approx(sum(pvar["sum"] for pvar in timers))
    assert re.search(r"Files .* 0 20\.0k 16 B ", words_of("pvarium.json"))


def await_call(function):
    eventually(lambda: calls().get(0, [""])[0] == function)


@any_version
@needs_top
def test_a_running_job_shows_its_line_and_a_stretch_of_it_can_be_reported():
    with live_job(2, SITES, "stages") as running:
        await_call("MPI_Allreduce")
        eventually(lambda: snapshot()["snapshot"]["calls"][0]["seconds"] > 0.5)
        (row,) = [line for line in pvarium("top").stdout.splitlines() if "MPI_Allreduce" in line]
        assert row.split()[-2:] == ["all", f"sites.c:{line_of('stage one')}"]
        before = snapshot()
        (call,) = before["snapshot"]["calls"]
        assert (call["line"], call["regions"]) == (line_of("stage one"), ["stage"])
        Path("one").touch()
        await_call("MPI_Bcast")
        after = snapshot()
        running.end()
    check_sums(after)
    paths = saved(before, "before.json"), saved(after, "after.json")
    text = words_of("--all", "--since", *paths)
    assert "MPI_Barrier" not in text and re.search(
        r"MPI_Sendrecv \S+ \S+ \S+% \S+ \S+ 14 10 B", text
    )
    assert re.search(r"0 1 70 B", text) and "incomplete" not in text
    assert all(float(share) <= 100 for share in re.findall(r"([\d.]+)%", text))
    assert 40 < float(re.search(r"([\d.]+)% of it in MPI", text)[1]) < 75
    assert "MPI_Barrier" not in words_of("--region", "stage", "--since", paths[0], "pvarium.json")

    said = pvarium("report", "--since", *reversed(paths), status=1).stderr
    assert "not the earlier" in said
    before["job"]["run"] = "0"
    assert "another job" in pvarium("report", "--since", saved(before), paths[1], status=1).stderr


@any_mpi
def test_a_killed_job_keeps_its_sites():
    with live_job(2, SITES, "stages") as running:
        await_call("MPI_Allreduce")
        os.kill(running.pid(0), signal.SIGKILL)
        running.process.wait(60)
    eventually(lambda: Path("pvarium.json").exists())
    dump = read_dump()
    check_sums(dump)
    assert site_at(dump, "stage one")["ranks"] == "0" and "left_open" not in dump["regions"][0]
