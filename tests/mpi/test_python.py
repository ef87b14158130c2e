"""The Python package: its frames against the CSV export and the JSON, and its use in a job."""

import csv
import gzip
import io
import json
import os
import shutil
import sys
from pathlib import Path

import pytest
from bindings import PACKAGE, mpi4py_job
from dumps import DATA, SAMPLE
from harness import PVARIUM, SOURCE, STENCIL, job, named, read_dump, record, run
from planted import planted
from sites import SITES

FRAMES = "job pvars cvars call_sites communicators traffic waits regions files timeline".split()
sys.path.insert(0, str(PACKAGE))
import pvarium  # noqa: E402

pytest_plugins = ["installs"]
pytestmark = pytest.mark.any_mpi


def as_cell(value):
    """As the CSV export spells it, but for the ' that it puts before a formula."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, (int, float)):
        return f"{value:.12g}"
    return "" if str(value) in ("None", "<NA>", "nan") else value


def comparable(row):
    try:
        value = f"{float(row[-1]):.12g}"
    except ValueError:
        value = "".join(filter(str.isalnum, row[-1]))
    return (*row[:-1], value)


@pytest.mark.parametrize("path", sorted(DATA.glob("dump-*.json")), ids=lambda path: path.name)
def test_every_released_dump_gives_the_rows_of_the_csv_export(path):
    dump = pvarium.load(path)
    exported = run(PVARIUM, "export", "--format=csv", path).stdout
    heads, *rows = csv.reader(io.StringIO(exported))
    for kind, frame in [("pvar", dump.pvars), ("cvar", dump.cvars)]:
        assert list(frame.columns) == heads
        ours = [[as_cell(cell) for cell in row] for row in frame.astype(object).values.tolist()]
        theirs = [row for row in rows if row[0] == kind]
        assert ours and sorted(map(comparable, ours)) == sorted(map(comparable, theirs))
    assert all(len(getattr(dump, name).columns) > 3 for name in FRAMES)


def test_the_frames_of_a_real_job():
    document = planted("late_write", 2, "-o", "pvarium.json")
    dump = pvarium.load("pvarium.json")
    sites = dump.call_sites
    assert sites.seconds.sum() == pytest.approx(named(document["pvars"])["mpi_time"]["sum"])
    assert list(sites.line) == [site["line"] for site in document["call_sites"]]
    assert dump.files.bytes_written.item() == 8192 * dump.files.writes.item() > 0
    bins = dump.timeline
    assert set(bins.ranks) == {"0", "1"} and bins.mpi_share.between(0, 1).all()
    assert bins.end.max() >= dump.job.wall_seconds.item() > bins.start.max()
    assert dump.job.parallel.item() == document["efficiency"]["parallel"]

    document = planted("chain", 4)
    waits = pvarium.load("pvarium.json").waits
    assert waits.to_dict("records")[0] == document["waits"][0]

    document = record(2, SITES, "regions")
    regions = pvarium.load("pvarium.json").regions.set_index("name")
    assert regions.seconds.to_dict() == {row["name"]: row["seconds"] for row in document["regions"]}


def test_several_dumps_make_one_frame_whether_compressed_or_condensed():
    record(4, STENCIL, 2)
    Path("a.json.gz").write_bytes(gzip.compress(Path("pvarium.json").read_bytes()))
    record(4, "--set", "PVARIUM_DUMP_RANKS=0", STENCIL, 2)
    both = pvarium.load("a.json.gz", Path("pvarium.json"))
    sent = both.pvars[both.pvars.name == "total_bytes_sent"].groupby("dump").value.sum()
    assert sent.to_dict() == both.traffic.groupby("dump").bytes.sum().to_dict()
    assert sent["a.json.gz"] == sent["pvarium.json"] > 0
    assert set(both.traffic.between) == {"ranks", "hosts"}
    assert list(pvarium.load([SAMPLE]).pvars.columns[:2]) == ["dump", "kind"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_dump_that_an_editor_has_saved(encoding):
    Path("saved.json").write_bytes(SAMPLE.read_text().replace("\n", "\r\n").encode(encoding))
    assert pvarium.load("saved.json").pvars.equals(pvarium.load(SAMPLE).pvars)


@pytest.mark.parametrize(
    "content, reason",
    [
        (b"", "no JSON"),
        (gzip.compress(b"{}" * 99)[:-9], "cut"),
        (b"[]", "schema is None"),
        (b'{"schema": "pvarium-dump/2"}', "'pvarium-dump/2'"),
        (b'{"schema": "pvarium-dump/1"}', "no job"),
    ],
    ids=range(5),
)
def test_what_is_no_dump_is_refused_by_name(content, reason):
    Path("bad.json").write_bytes(content)
    with pytest.raises(pvarium.DumpError, match=f"bad.json: .*{reason}"):
        pvarium.load("bad.json")


IN_A_JOB = """
import json, pvarium
steps = pvarium.Counter("app_steps", "Steps taken.", unit="steps")
from mpi4py import MPI

barriers, in_mpi = pvarium.Pvar("mpi_barrier_calls"), pvarium.Pvar("mpi_time")
pvarium.set_cvar("PVARIUM_BARRIER_ALGORITHM", "Hierarchical")
pvarium.set_cvar("PVARIUM_QUIET", True)
for step in range(3):
    with pvarium.region("l\\u00f6sen"):
        MPI.COMM_WORLD.Barrier()
    steps.add(2)
refusals = []
for attempt in [
    lambda: pvarium.Pvar("nonsense"),
    lambda: pvarium.set_cvar("PVARIUM_COLL", "fast"),
    lambda: pvarium.set_cvar("PVARIUM_DUMP_RANKS", 2**40),
    lambda: pvarium.set_cvar("PVARIUM_OUTPUT", "late.json"),
    lambda: pvarium.Counter("app_steps", "Again."),
]:
    try:
        attempt()
    except (KeyError, ValueError) as error:
        refusals.append(type(error).__name__)
cvars = [pvarium.get_cvar("PVARIUM_" + name) for name in ["BARRIER_ALGORITHM", "QUIET", "MAP_MAX"]]
peers = pvarium.Pvar("peer_bytes_sent").read()
if MPI.COMM_WORLD.rank == 0:
    print(json.dumps([barriers.read(), in_mpi.read(), steps.value, cvars, peers, refusals]))
"""


def in_a_job(*wrapper):
    result = mpi4py_job(IN_A_JOB, *wrapper)
    assert result.stderr == ""
    return json.loads(result.stdout)


def test_in_a_job_it_marks_regions_reads_pvars_sets_cvars_and_publishes():
    barriers, in_mpi, steps, cvars, peers, refusals = in_a_job(PVARIUM, "run")
    assert (barriers, steps, cvars, peers) == (3, 6, ["hierarchical", True, 12], [0, 0])
    assert in_mpi > 0 and refusals == ["KeyError"] + ["ValueError"] * 4
    dump = read_dump()
    pvars = named(dump["pvars"])
    assert (pvars["app_steps"]["per_rank"], pvars["app_steps"]["unit"]) == ([6, 6], "steps")
    assert pvars["coll_barrier_hierarchical"]["sum"] == 6
    (region,) = dump["regions"]
    assert (region["name"], region["calls"], region["mpi_calls"]) == ("lösen", 6, 6)


def test_without_the_library_it_does_nothing():
    assert in_a_job() == [None, None, 6, [None] * 3, None, []]
    assert not os.listdir()


def test_pip_and_make_install_give_the_same_typed_package(installed):
    shutil.copy(SOURCE / "pyproject.toml", ".")
    shutil.copytree(PACKAGE, "src/bindings/python")
    offline = ["--no-deps", "--no-build-isolation", "--no-index", "--no-compile"]
    run(sys.executable, "-m", "pip", "install", "-q", *offline, "--target", "by-pip", ".")
    by_pip, by_make = (
        {path.name for path in Path(root, "pvarium").iterdir()}
        for root in ["by-pip", installed.pythondir]
    )
    assert "py.typed" in by_pip and by_pip == by_make
    (version,) = (path.name for path in Path("by-pip").glob("*.dist-info"))
    assert version == "pvarium-%s.dist-info" % run(PVARIUM, "--version").stdout.split()[1]


def test_python_finds_the_package_from_its_site_directory(installed):
    script = (
        "import site, sys; site.addsitedir(sys.argv[1]); import pvarium; print(pvarium.__file__)"
    )
    found = run(sys.executable, "-B", "-c", script, installed.pythonsitedir).stdout
    assert Path(found.strip()).samefile(installed.pythondir / "pvarium/__init__.py")


def test_the_example_plots_a_scaling_study(installed):
    for ranks in [1, 2]:
        job(ranks, PVARIUM, "run", "-o", f"{ranks}.json", STENCIL, 5)
    script = installed.exampledir / "plot_scaling.py"
    env = {"PYTHONPATH": installed.pythondir, "MPLBACKEND": "svg"}
    run(sys.executable, "-B", script, "scaling.svg", "2.json", "1.json", env=env)
    assert all(word in Path("scaling.svg").read_text() for word in ["speedup", "load_balance"])
