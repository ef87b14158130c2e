"""What a dump holds, and how it reaches the disk."""

import os
import re
import stat
import time
from datetime import datetime
from pathlib import Path

import jsonschema
import pytest
from harness import (
    OF_MACHINE,
    MPI_LIBRARY,
    IS_MPICH,
    MPI_NAME,
    PROVIDER,
    PVARIUM,
    SCRIPT,
    SOURCE,
    STENCIL,
    any_mpi,
    any_version,
    job,
    key_paths,
    named,
    needs_mpich,
    preload,
    read_dump,
    record,
    run,
    shim,
    validated,
)

IDLE = [SCRIPT, "init", "finalize"]


def test_the_main_job():
    began = time.time()
    result = job(4, PVARIUM, "run", "-o", "job.json", STENCIL)
    assert result.stdout == "stencil: 2 x 2 ranks, 50 steps, total heat 1000.000\n"
    assert "4 ranks on 1 host" in result.stderr and f"{Path.cwd()}/job.json" in result.stderr
    assert os.listdir() == ["job.json"]

    dump = read_dump("job.json")
    facts = dump["job"]
    assert (facts["ranks"], facts["command"], facts["mpi"]) == (4, [str(STENCIL)], MPI_NAME)
    started = datetime.strptime(facts["started"], "%Y-%m-%dT%H:%M:%S%z").timestamp()
    assert (
        facts["complete"] and began - 2 <= started < started + facts["wall_seconds"] <= time.time()
    )

    pvars = named(dump["pvars"])
    assert pvars["dims_calls"]["per_rank"] == [1, 1, 1, 1]
    assert pvars["dims_optbalcalls"]["unit"] == "calls" and pvars["dims_bal"]["unit"] == "seconds"
    assert pvars["dims_bal"]["sum"] > 0
    for pvar in dump["pvars"]:
        assert len(pvar["per_rank"]) == 4 and "[provider" not in pvar["description"]
        assert pvar["description"] or pvar["provider"] == "host"

    cvars = named(dump["cvars"])
    assert cvars["PVARIUM_DIMS_VERBOSE"]["value"] is False
    assert cvars["PVARIUM_DIMS_VERBOSE"]["scope"] == "local"
    assert sum(cvar["provider"] == "host" for cvar in cvars.values()) > 300


@any_version
@pytest.mark.parametrize("ranks", [1, 3, 7])
def test_each_rank_keeps_its_place(ranks):
    calls = [f"{rank}:dims=6" for rank in range(ranks) for _ in range(rank + 1)]
    pvar = named(record(ranks, SCRIPT, "init", *calls, "finalize")["pvars"])["dims_calls"]
    assert pvar["per_rank"] == list(range(1, ranks + 1))
    assert (pvar["sum"], pvar["min"], pvar["max"]) == (len(calls), 1, ranks)


def test_cvars_that_differ_between_ranks():
    actions = "init t-init 1:on=PVARIUM_QUIET 3:on=PVARIUM_QUIET finalize".split()
    cvars = named(record(4, SCRIPT, *actions)["cvars"])
    assert cvars["PVARIUM_QUIET"]["differs"] == [
        {"ranks": "0,2", "value": False},
        {"ranks": "1,3", "value": True},
    ]
    assert "differs" not in cvars["PVARIUM_MAP"]


def test_awkward_mpi_pvars():
    dump = record(2, *IDLE, env=preload(PROVIDER, shim("fake_pvars")))
    pvars = named(dump["pvars"])
    assert pvars["fake_nan"]["per_rank"] == [None, None] and pvars["fake_nan"]["sum"] is None
    assert pvars["fake_huge"]["max"] == 2.0**64 and pvars["fake_huge"]["sum"] == 2.0**65
    assert pvars["fake_array\ufffd"]["sum"] == [2, 4, 6]
    assert pvars["fake_switches"]["per_rank"] == [1, 1]
    assert (pvars["fake_huge"]["provider"], pvars["fake_huge"]["unit"]) == ("host", "unknown")
    unreadable = named(dump["unreadable"])
    assert "fake_broken" not in pvars and unreadable["fake_broken"]["ranks"] == "0-1"
    assert "MPI_T_pvar_read returned MPI_T_ERR_INVALID" in unreadable["fake_broken"]["reason"]
    assert "after MPI_Init" in unreadable["fake_late"]["reason"]


def test_list_and_dump_get_through_every_variable_of_the_mpi():
    listing = validated("list", run(PVARIUM, "list", "--json").stdout)
    actions = ["init", f"count-mpi-variables={MPI_LIBRARY}", "finalize"]
    counted = map(int, job(1, PVARIUM, "run", SCRIPT, *actions).stdout.split())
    dump = read_dump()
    for kind, on_host in zip(["pvar", "cvar"], counted):
        read = {v["name"] for v in dump[f"{kind}s"] if v["provider"] == "host"}
        unread = {v["name"] for v in dump["unreadable"] if v["kind"] == kind}
        assert len(read | unread) == on_host
    assert sum(cvar["provider"] == "host" for cvar in listing["cvars"]) > 300


def test_arguments_and_paths_that_are_not_utf8():
    name = b"caf\xe9 \x1b[2J.json"
    result = job(1, PVARIUM, "run", "-o", name, *IDLE, "+", b'\xff"\n', "", "é")
    dump = read_dump(os.fsdecode(name))
    assert dump["job"]["command"][-3:] == ['\ufffd"\n', "", "é"]
    assert named(dump["cvars"])["PVARIUM_OUTPUT"]["value"].endswith("caf\ufffd \x1b[2J.json")
    assert "\x1b" not in result.stderr


@needs_mpich
def test_host_names_and_cvars_that_are_not_utf8():
    env = {**preload(shim("odd_hostname")), "MPIR_CVAR_NAMESERV_FILE_PUBDIR": b"/\xe9"}
    dump = record(2, *IDLE, env=env)
    assert dump["connections"]["hosts"][0]["name"] == "n\ufffd\x1b-de"
    assert named(dump["cvars"])["MPIR_CVAR_NAMESERV_FILE_PUBDIR"]["value"] == "/\ufffd"


def without_measurements(dump):
    of_program = [pvar for pvar in dump["pvars"] if not OF_MACHINE.match(pvar["name"])]
    timeless = [pvar for pvar in of_program if pvar["unit"] != "seconds"]
    ours = [cvar for cvar in dump["cvars"] if IS_MPICH or cvar["provider"] == "pvarium"]
    assert named(dump["pvars"])["dims_bal"]["min"] > 0
    return timeless, ours, dump["connections"], dump["unreadable"]


def test_a_bare_preload_gives_the_same_dump():
    by_command = record(2, "--no-live", STENCIL, 2)
    os.remove("pvarium.json")
    settings = {"PVARIUM_OUTPUT": Path.cwd() / "pvarium.json", "PVARIUM_LIVE": "false"}
    job(2, STENCIL, 2, env={**preload(PROVIDER), **settings})
    assert without_measurements(read_dump()) == without_measurements(by_command)


@any_mpi
def test_a_relative_path_survives_chdir():
    env = {**preload(PROVIDER), "PVARIUM_OUTPUT": "bare.json"}
    os.mkdir("inner")
    job(1, SCRIPT, "init", "chdir=inner", "finalize", env=env)
    job(1, PVARIUM, "run", SCRIPT, "chdir=inner", "init", "finalize")
    assert sorted(os.listdir()) == ["bare.json", "inner", "pvarium.json"]


@any_mpi
def test_links_modes_and_devices_are_kept():
    os.symlink("target.json", "pvarium.json")
    record(1, *IDLE)
    os.chmod("target.json", 0o640)
    record(1, *IDLE)
    assert os.path.islink("pvarium.json") and stat.S_IMODE(os.stat("target.json").st_mode) == 0o640

    os.mkfifo("pipe")
    result = job(1, PVARIUM, "run", "-o", "pipe", *IDLE, env={"TMPDIR": Path.cwd()})
    assert stat.S_ISFIFO(os.stat("pipe").st_mode) and "saved the dump as" in result.stderr


@any_version
@pytest.mark.parametrize("path, fd", [("/dev/stderr", 2), ("/dev/fd/1", 1), ("/proc/self/fd/7", 7)])
def test_a_redirected_log_is_appended_to(path, fd):
    Path("log").write_text("precious\n")
    run("sh", "-c", f'exec "$@" {fd}>>log', "sh", PVARIUM, "run", "--quiet", "-o", path, *IDLE)
    earlier, dump = Path("log").read_text().split("\n", 1)
    assert earlier == "precious" and validated("dump", dump)["job"]["ranks"] == 1


@any_mpi
def test_a_failed_write_is_saved_in_the_temporary_directory():
    os.mkdir("doomed")
    os.mkdir("spare")
    actions = ["init", "0:rmdir=doomed", "finalize"]
    env = {"TMPDIR": Path.cwd() / "spare"}
    result = job(2, PVARIUM, "run", "--quiet", "-o", "doomed/job.json", SCRIPT, *actions, env=env)
    assert "doomed/job.json: No such file or directory" in result.stderr
    saved = Path(re.search(r"saved the dump as (.*) instead", result.stderr)[1])
    assert saved.parent == env["TMPDIR"] and read_dump(saved)["job"]["ranks"] == 2


@any_mpi
def test_a_write_that_is_cut_short_leaves_the_old_file():
    Path("pvarium.json").write_text("old")
    os.mkdir("spare")
    actions = ["init", "file-limit=5000", "finalize"]
    result = job(1, PVARIUM, "run", SCRIPT, *actions, env={"TMPDIR": Path.cwd() / "spare"})
    assert result.stderr.count("File too large") == 2
    assert Path("pvarium.json").read_text() == "old"
    assert sorted(os.listdir()) == ["pvarium.json", "spare"] and not list(
        Path().glob("spare/*.json")
    )


def test_the_applications_json_library_is_left_alone():
    assert record(2, *IDLE, env=preload(shim("rival_json")))["job"]["complete"]


SAMPLES = pytest.mark.parametrize(
    "name", [f"dump-1{part}.json" for part in ["", "-traffic", "-map", "-report"]]
)


@SAMPLES
def test_the_sample_of_format_1_is_still_valid(name):
    sample = SOURCE / "tests/data" / name
    assert read_dump(sample)["connections"]["off_host"]["kind"] == "tcp"
    with pytest.raises(jsonschema.ValidationError):
        validated("dump", sample.read_text().replace('"tcp"', '"carrier pigeon"'))


@SAMPLES
def test_no_key_of_format_1_has_gone(name):
    sample = read_dump(SOURCE / "tests/data" / name)
    actions = "init t-init 1:on=PVARIUM_QUIET 0:send=1 1:receive=0 finalize".split()
    fresh = record(2, "--all", SCRIPT, *actions)
    # One host has no exceptions; test_map.py checks the keys of links.
    links = re.compile(r"\.connections\.(exceptions|unused)\.")
    assert {key for key in key_paths(sample) if not links.match(key)} <= key_paths(fresh)
    for section in ["pvars", "cvars"]:
        ours = {item["name"] for item in sample[section] if item["provider"] == "pvarium"}
        assert ours <= set(named(fresh[section]))
