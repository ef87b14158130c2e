"""What a running job publishes, where, and what is left of it."""

import json
import re
import time
from pathlib import Path

import pytest
from harness import (
    OF_MACHINE,
    IS_MPICH,
    POOL,
    PVARIUM,
    SCRIPT,
    any_mpi,
    job,
    job_command,
    named,
    needs_open_mpi,
    on_cluster,
    read_dump,
    shell,
    validated,
)
from installs import needs_serve, needs_top
from lives import (
    PID_AT,
    STEERED,
    calls,
    eventually,
    foreign_directory,
    get,
    jobs,
    live_directory,
    live_job,
    on_host,
    pvarium,
    snapshot,
    until_running,
    value_of,
)
from maps import TWO_HOSTS, cluster_job

pytestmark = pytest.mark.any_version

WAITS = [SCRIPT, "init", "await=stop", "finalize"]


@pytest.mark.parametrize("init", ["init", "init-threads"])
@pytest.mark.lengthy
def test_a_stuck_rank_goes_on_publishing(init):
    script = [init, f"load={POOL}", "pool=100", "1:send=3", "3:receive=1", "receive-backwards=1"]
    with live_job(4, SCRIPT, *script, "1:sum", "2:await=stop", "3:finalize") as live:
        expected = {0: ("MPI_Recv", 2), 1: ("MPI_Allreduce", None), 3: ("MPI_Finalize", None)}
        eventually(lambda: calls() == expected)
        eventually(lambda: min(call["seconds"] for call in snapshot()["snapshot"]["calls"]) > 1.5)
        dump = snapshot()
    assert dump["job"]["complete"] is False and dump["job"]["ranks"] == 4
    assert (dump["snapshot"]["job"], dump["snapshot"]["state"]) == (live.id, "running")
    assert dump["traffic"]["messages"] == [{"from": 1, "to": 3, "count": 1, "bytes": 1}]
    assert [host["ranks"] for host in dump["connections"]["hosts"]] == ["0-3"]
    pvars = named(dump["pvars"])
    assert pvars["mpi_send_calls"]["per_rank"] == [0, 1, 0, 0] and "mpi_bsend_calls" not in pvars
    assert pvars["pool_peak"]["per_rank"] == [100] * 4
    assert pvars["pool_share"]["per_rank"][:3] == [0] * 3
    assert named(dump["cvars"])["POOL_FILL"]["value"] == "zeros"


def test_a_snapshot_of_a_job_at_rest_equals_its_dump():
    script = ["init", "sum", "window", "comms=2", "0:send=1", "1:receive=0"]
    with live_job(2, SCRIPT, *script, "await=stop", "finalize") as live:
        eventually(lambda: sum(value_of("mpi_recv_calls") + value_of("mpi_send_calls")) == 2)
        eventually(lambda: calls() == {})
        time.sleep(1.2)  # for the next sample
        early = snapshot()
        live.end()
    dump = read_dump()
    then, at_end = (named(d["pvars"])["time_since_init"]["per_rank"][0] for d in [early, dump])
    assert 0 < then < at_end == pytest.approx(dump["job"]["wall_seconds"], abs=0.5)
    noise = {"mpi_ft_verbose": None, "time_since_init": None}
    noise |= {
        name: None
        for name in named(early["pvars"]) | named(dump["pvars"])
        if OF_MACHINE.match(name)
    }
    for key in ["pvars", "cvars"]:
        assert named(early[key]) | noise == named(dump[key]) | noise
    for key in ["traffic", "communicators", "connections", "changes"]:
        assert early[key] == dump[key]
    assert list(live_directory().iterdir()) == []


@pytest.mark.parametrize(
    "death",
    ["abort=3", *(pytest.param(end, marks=any_mpi) for end in ["raise=9", "raise=11", "exit=4"])],
)
def test_the_figures_outlive_the_job(death):
    script = ["init", "0:send=1", "1:receive=0", "0:receive=1", "await=stop", death]
    with live_job(2, SCRIPT, *script, env={"UCX_HANDLE_ERRORS": "none"}) as live:
        eventually(lambda: calls() == {0: ("MPI_Recv", 1)} and value_of("mpi_recv_calls")[1])
        live.end(status=None)
    eventually(lambda: [entry["state"] for entry in jobs()] == ["dead"])
    assert "is dead" in pvarium("snapshot", "-o", "last.json").stderr
    dump = read_dump("last.json")
    assert not dump["job"]["complete"] and dump["snapshot"]["state"] == "dead"
    assert named(dump["pvars"])["mpi_recv_calls"]["per_rank"] == [1, 1]
    assert calls()[0] == ("MPI_Recv", 1)


@any_mpi
@needs_top
def test_jobs_are_named_chosen_and_cleaned():
    slurm = {"SLURM_JOB_ID": "77"}
    for status in [3, 4]:
        said = job(1, PVARIUM, "run", SCRIPT, "init", f"exit={status}", env=slurm, status=None)
        assert f"exited with status {status}" in said.stderr
    assert snapshot()["job"]["command"][-1] == "exit=4"
    assert snapshot("--job", "77")["job"]["command"][-1] == "exit=3"
    assert "Job 77-2 is dead" in pvarium("get", "mpi_time", status=1).stderr
    assert "is dead" in pvarium("set", "--job=77", "PVARIUM_QUIET=1", status=1).stderr
    with live_job(1, *WAITS, env={"SLURM_JOB_ID": "8", "SLURM_STEP_ID": "0"}) as first:
        assert snapshot()["snapshot"]["job"] == "8.0"
        with live_job(2, *WAITS, "+", "\x1b[2J", env={"PBS_JOBID": "9[1].a/b"}) as second:
            listed = validated("jobs", pvarium("jobs", "--json").stdout)["jobs"]
            assert [(entry["id"], entry["state"], entry["seen"]) for entry in listed] == [
                ("8.0", "running", "0"),
                ("9_1_.a_b", "running", "0-1"),
                ("77", "dead", "0"),
                ("77-2", "dead", "0"),
            ]
            assert "8.0, 9_1_.a_b with --job" in pvarium("top", status=2).stderr
            assert len(value_of("mpi_time", "--job", "8")) == 1
            assert len(value_of("mpi_time", "--job", " 9[1].a/b\n")) == 2
            assert "no job 7 in" in pvarium("get", "x", "--job", "7", status=1).stderr
            (live_directory() / "job-notes").mkdir(0o700)
            table = pvarium("jobs", "--clean").stdout
            assert re.findall(r"(\S+) +(running|dead)", table) == [
                ("8.0", "running"),
                ("9_1_.a_b", "running"),
            ]
            assert "\x1b" not in table + pvarium("top", "--job", "9_1_").stdout
            second.end()
        first.end()
    assert [path.name for path in live_directory().iterdir()] == ["job-notes"]
    assert "no job is running" in pvarium("snapshot", status=1).stderr


@any_mpi
def test_get():
    script = ["init", "t-init", "2:send=0", "0:receive=2", "1:on=PVARIUM_DUMP_ALL"]
    with live_job(3, SCRIPT, *script, "await=stop"):
        eventually(lambda: value_of("mpi_send_calls") == [0, 0, 1])
        eventually(lambda: "differs" in get("PVARIUM_DUMP_ALL")["PVARIUM_DUMP_ALL"])
        assert pvarium("get", "MPI_Send_calls").stdout.splitlines() == [
            "mpi_send_calls (counter, unit: calls): sum 1, min 0, max 1",
            "    ranks 0-1: 0",
            "    rank 2: 1",
        ]
        assert pvarium("get", "dump_all").stdout.splitlines() == [
            "PVARIUM_DUMP_ALL differs",
            "    ranks 0,2: false",
            "    rank 1: true",
        ]
        assert pvarium("get", "pvarium_coll").stdout == 'PVARIUM_COLL = "host"\n'
        answer = validated("get", pvarium("get", "--json", "mpi_bsend_[bc]*").stdout)
        assert {pvar["name"]: pvar["sum"] for pvar in answer["pvars"]} == {
            "mpi_bsend_calls": 0,
            "mpi_bsend_bytes": 0,
        }
        assert "did you mean mpi_time?" in pvarium("get", "mpi_tmie", status=1).stderr


@pytest.mark.parametrize("delimiter", [";", pytest.param(",", marks=needs_open_mpi)])
def test_no_value_that_a_cvar_lists_for_the_environment_is_kept(delimiter):
    listed = delimiter.join(["API_TOKEN=hush=a" + ";hush" * (delimiter != ";"), "HOME", "B=hush"])
    command = "MPIR_CVAR_NAMESERV_FILE_PUBDIR" if IS_MPICH else "OMPI_MCA_mpi_show_mca_params_file"
    env = {"OMPI_MCA_mca_base_env_list": listed, "OMPI_MCA_mca_base_env_list_delimiter": delimiter}
    env |= {command: "env KEY=hush MONKEY=1 run", "KEY": "hush"}
    with live_job(1, *WAITS, env=env) as live:
        early = snapshot()
        assert not any(b"hush" in path.read_bytes() for path in live.directory.glob("[cr]*"))
        live.end()
    for dump in [early, read_dump()]:
        cvars = named(dump["cvars"])
        assert "hush" not in json.dumps(dump)
        assert cvars[command.removeprefix("OMPI_MCA_")]["value"] == "env KEY MONKEY=1 run"
        names = delimiter.join(["API_TOKEN", "HOME", "B"])
        assert IS_MPICH or cvars["mca_base_env_list"]["value"] == names


@needs_open_mpi
def test_no_value_that_a_cvar_lists_for_a_tune_file_is_kept():
    Path("tune").write_text("-x API_TOKEN=a,hush -x B=hush\n")
    env = {"OMPI_MCA_mca_base_env_list_delimiter": ","}
    env["OMPI_MCA_mca_base_envar_file_prefix"] = "tune"
    job(1, PVARIUM, "run", SCRIPT, "init", "finalize", env=env)
    listed = named(read_dump()["cvars"])["mca_base_env_list_internal"]["value"]
    assert sorted(listed.split(";")) == ["API_TOKEN", "B"] and "hush" not in json.dumps(read_dump())


@any_mpi
def test_a_job_is_live_on_all_ranks_or_on_none():
    rest = [SCRIPT, "init", "sum", "finalize"]
    other = [":", "-n", 1, PVARIUM, "run", "--no-live", *rest]
    said = job(1, PVARIUM, "run", "--quiet", *rest, *other, env={"PVARIUM_LIVE": ""}).stderr
    assert said == "pvarium: this job is not live: the ranks differ in PVARIUM_LIVE\n"
    assert read_dump()["job"]["complete"] and list(live_directory().iterdir()) == []


@any_mpi
@pytest.mark.parametrize("kind", ["foreign", "link", "file"])
@needs_serve
def test_a_directory_that_is_not_the_users_own_is_refused(kind):
    Path("target").mkdir()
    Path("link").symlink_to("target")
    Path("file").touch()
    root = foreign_directory() if kind == "foreign" else f"{kind}/"
    reason = {"foreign": "another user", "link": "symbolic link", "file": "Not a directory"}[kind]
    env = {"PVARIUM_LIVE_DIR": root}
    said = job(3, PVARIUM, "run", "--quiet", SCRIPT, "init", "sum", "finalize", env=env).stderr
    assert said.count("\n") == 1 and reason in said
    assert read_dump()["job"]["complete"] and list(Path("target").iterdir()) == []
    for command in [["jobs"], ["get", "x"], ["serve", "--listen", "0"]]:
        assert reason in pvarium(*command, env=env, status=1).stderr


@any_mpi
def test_a_planted_job_directory_is_neither_used_nor_read():
    Path("target").mkdir(0o700)
    Path("target/claim-1").touch()
    (live_directory() / "job-5").symlink_to(Path.cwd() / "target")
    (live_directory() / "job-6").mkdir()
    (live_directory() / "job-6").chmod(0o770)
    said = job(2, PVARIUM, "run", SCRIPT, "init", "finalize", env={"SLURM_JOB_ID": "5"}).stderr
    assert said.count("symbolic link") == 1
    said = pvarium("jobs", "--clean").stderr
    assert "job-5: it is a symbolic link" in said and "job-6: other users have access" in said
    assert [path.name for path in Path("target").iterdir()] == ["claim-1"]


@any_mpi
def test_a_vanished_directory_costs_one_warning():
    with live_job(3, STEERED) as live:
        eventually(lambda: min(value_of("steered_rounds")) > 0)
        for name in ["gone", "gone-again"]:
            live_directory().rename(name)
            eventually(lambda: [entry["seen"] for entry in jobs()] == ["0-2"])
        pvarium("set", "--timeout=30", "STEERED_MODE=1")
        said = live.end()
    assert len(re.findall("^pvarium", said, re.M)) == 1 and "removed" in said
    assert read_dump()["job"]["complete"] and jobs() == []


@any_mpi
def test_a_full_directory_costs_one_warning():
    command = shell(*job_command(3, PVARIUM, "run", "--quiet", *WAITS, env={"UCX_TLS": "sm,self"}))
    script = f"""mkdir small; mount -t tmpfs -o size=64k,mode=700 tmpfs small
        (sleep 2.5; touch stop) &
        PVARIUM_LIVE_DIR=small {command}; ls -A small"""
    result = on_cluster(["node-a"], script)
    assert result.stderr.count("\n") == 1 and "No space left" in result.stderr
    assert result.stdout == "" and read_dump()["job"]["complete"]


@any_mpi
def test_dead_jobs_take_an_eighth_of_the_room_and_the_oldest_go_first():
    """The running job is older than all, and stays though its ranks are stopped."""
    env = {"UCX_TLS": "sm,self"}
    waits = shell(*job_command(1, PVARIUM, "run", *WAITS, env={**env, "SLURM_JOB_ID": 0}))
    aborts = shell(*job_command(1, PVARIUM, "run", SCRIPT, "init", "abort=1", env=env))
    script = f"""mkdir small; mount -t tmpfs -o size=8m,mode=700 tmpfs small
        export PVARIUM_LIVE_DIR=small
        {waits} & until [ -e small/job-0/rank-0 ]; do sleep 0.05; done
        rank=$(od -An -td8 -j{PID_AT} -N8 small/job-0/rank-0); kill -STOP $rank
        touch -hd yesterday small/job-0/*
        for id in $(seq 10); do SLURM_JOB_ID=$id {aborts} 2>/dev/null || true; done
        {PVARIUM} jobs --json; du -sk small/job-10 >size
        kill -CONT $rank; touch stop; wait $!"""
    listed = json.loads(on_cluster(["node-a"], script).stdout)["jobs"]
    running, *dead = [int(entry["id"]) for entry in listed]
    size = int(Path("size").read_text().split()[0])
    # Each has made room for itself before it died.
    assert running == 0 and dead == list(range(11 - len(dead), 11))
    assert len(dead) == max((8192 - size) // 8 // size, 1) + 1 < 10


@pytest.mark.parametrize("is_shared", [False, True])
def test_commands_say_which_ranks_they_see(is_shared):
    directory = live_directory() if is_shared else ""
    command = cluster_job(TWO_HOSTS, PVARIUM, "run", *WAITS, env={"PVARIUM_LIVE_DIR": directory})
    if is_shared:
        look = f"""until [[ $({PVARIUM} jobs 2>&1) == *0-3* ]]; do sleep 0.1; done
            {PVARIUM} snapshot -o seen.json 2>said"""
    else:
        look = f"""{until_running("node-b")}
            {on_host("node-b", "snapshot", "-o", "seen.json")} 2>said
            {on_host("node-b", "set", "--timeout=1", "PVARIUM_QUIET=1")} >set || true
            $CLUSTER_RSH node-b 'stat -c %a /dev/shm/pvarium-*' >mode"""
    on_cluster(TWO_HOSTS, f"{command} &\n{look}\ntouch stop; wait $!")
    dump = read_dump("seen.json")
    assert dump["snapshot"]["seen"] == ("0-3" if is_shared else "2-3")
    assert named(dump["pvars"])["map_host"]["per_rank"] == [*[0 if is_shared else None] * 2, 1, 1]
    assert dump["snapshot"]["state"] == "running"
    if is_shared:
        assert Path("said").read_text() == "" and list(live_directory().iterdir()) == []
    else:
        assert "only ranks 2-3 of 4" in Path("said").read_text()
        assert re.search("at least [0-2] of 4 ranks; it is still pending", Path("set").read_text())
        assert Path("mode").read_text() == "700\n"


@any_mpi
def test_a_call_under_way_leaves_its_sites_mean_size_alone():
    with live_job(2, SCRIPT, "init", "1:send=0", "0:receive=1", "0:receive=1", "await=stop"):
        eventually(lambda: value_of("mpi_recv_calls") == [2, 0])
        pvarium("snapshot", "-o", "job.json")
    assert re.search(r"MPI_Recv .* 2 +1 B ", pvarium("report", "job.json").stdout)
