"""What a site needs to turn pvarium on for all jobs: names, shared directories and its module."""

import gzip
import os
import pwd
import re
import shutil
import stat
import sys
import tempfile
import time
import urllib.request
from pathlib import Path

import pytest
from harness import PVARIUM, SCRIPT, SOURCES, any_mpi, job, read_dump, record, run, shell, validated
from installs import Installation, needs_serve
from lives import eventually, pvarium, started

pytest_plugins = ["installs"]
pytestmark = any_mpi

IDLE = [SCRIPT, "init", "finalize"]
USER = pwd.getpwuid(os.geteuid()).pw_name
NOBODY = ["setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"]
needs_root = pytest.mark.skipif(os.geteuid() != 0, reason="no-root: it acts as two users")


def mode_of(path):
    return stat.S_IMODE(Path(path).stat().st_mode)


def sticky_directory(path):
    Path(path).mkdir()
    Path(path).chmod(0o1777)
    return Path(path).resolve()


def test_the_dump_has_the_schedulers_facts_and_export_uses_its_id():
    env = {"SLURM_JOB_ID": 4711, "SLURM_STEP_ID": 2, "SLURM_JOB_ACCOUNT": "physics"}
    facts = record(1, *IDLE, env={**env, "SLURM_CPUS_PER_TASK": 8})["job"]
    assert [facts[key] for key in ["id", "user", "account"]] == ["4711.2", USER, "physics"]
    assert facts["cores_per_rank"] == 8
    assert 'job_id="4711.2"' in pvarium("export", "--format=prometheus", "pvarium.json").stdout


def test_names_take_the_user_the_program_and_the_date_and_directories_are_made():
    days = [time.strftime("%Y-%m-%d", time.gmtime())]
    job(2, PVARIUM, "run", "-o", "%u/%d/x/%e-%%u.json", *IDLE)
    days.append(time.strftime("%Y-%m-%d", time.gmtime()))
    (path,) = Path().glob("*/*/x/*")
    assert str(path) in [f"{USER}/{day}/x/script-%u.json" for day in days]
    assert {mode_of(directory) for directory in list(path.parents)[:-1]} == {0o700}


def test_a_compressed_dump_is_written_read_and_kept():
    for _ in range(2):
        job(1, PVARIUM, "run", "-o", "job-%u.json.gz", *IDLE)
    kept, newest = sorted(Path().iterdir())
    assert re.fullmatch(rf"job-{USER}\.\d+T\d+Z\.json\.gz", kept.name)
    Path("plain.json").write_bytes(gzip.decompress(newest.read_bytes()))
    assert pvarium("report", newest).stdout == pvarium("report", "plain.json").stdout
    assert run("sh", "-c", f"{PVARIUM} map - <{newest}").stdout == pvarium("map", kept).stdout
    newest.write_bytes(newest.read_bytes()[:-9])
    assert "damaged or cut short" in pvarium("report", newest, status=1).stderr


@pytest.fixture(scope="module")
def for_all_users():
    """An installation and a program that another user can reach."""
    with tempfile.TemporaryDirectory() as name:
        os.chmod(name, 0o755)
        installation = Installation(Path(name) / "stage")
        installation.script = shutil.copy(SCRIPT, name)
        yield installation


@needs_root
@needs_serve
def test_users_share_sticky_directories_and_root_exports_all_their_jobs(for_all_users):
    place = for_all_users.stage.parent
    dumps, live = sticky_directory(place / "dumps"), sticky_directory(place / "live")
    env = {"PVARIUM_LIVE_DIR": live, "SLURM_JOB_ID": 1}

    def waits(output):
        rest = [for_all_users.script, "init", f"await={dumps}/stop", "finalize"]
        return ["env", "-C", dumps, for_all_users.command, "run", "-o", output, *rest]

    with (
        started(*NOBODY, *waits("%u/job.json"), env=env) as theirs,
        started(*waits("flat.json"), env=env) as own,
        started(PVARIUM, "serve", "--all-users", "--listen", "0", env=env) as server,
    ):
        address = eventually(lambda: re.search(r"http://\S+", server.said()))[0]

        def exported_users():
            page = urllib.request.urlopen(address).read().decode()
            return set(re.findall(r'^pvarium_rank_info{job_id="1",user="(\w+)"', page, re.M))

        eventually(lambda: exported_users() == {"nobody", "root"})
        (dumps / "stop").touch()
        assert theirs.wait(30) == own.wait(30) == 0
    assert read_dump(dumps / "nobody/job.json")["job"]["user"] == "nobody"
    assert {mode_of(path) for path in [dumps / "nobody", *live.iterdir()]} == {0o700}
    assert mode_of(dumps / "flat.json") == 0o600
    refusal = run(*NOBODY, for_all_users.command, "serve", "--all-users", env=env, status=1)
    assert "only root" in refusal.stderr


@needs_root
@pytest.mark.parametrize("output", ["%u/job.json", "root"])
def test_what_another_user_has_planted_is_not_followed(output):
    dumps, bait = sticky_directory("dumps"), sticky_directory("bait")
    (dumps / "root").symlink_to(bait if "/" in output else bait / "job.json")
    os.lchown(dumps / "root", 65534, 65534)
    env = {"PVARIUM_OUTPUT": dumps / output, "TMPDIR": sticky_directory("elsewhere")}
    job(1, PVARIUM, "run", *IDLE, env=env)
    (saved,) = Path("elsewhere").iterdir()
    assert read_dump(saved)["job"]["complete"] and list(bait.iterdir()) == []


def module_command(kind):
    command = os.getenv("LMOD_CMD") if kind == "lmod" else shutil.which("modulecmd")
    if not command:
        pytest.skip(f"no-modules: {kind} is not installed")
    return f'module() {{ eval "$({command} bash "$@")"; }}'


def site_environment(installed):
    """The modulefiles name the final place, which the stage stands in for."""
    shutil.copytree(installed.modulefiledir, "modules")
    for path in Path("modules").glob("*/*"):
        path.write_text(path.read_text().replace("{/", f"{{{installed.stage}/"))
    places = {"MODULEPATH": Path.cwd() / "modules", "PVARIUM_SITE_DUMPS": sticky_directory("dumps")}
    return {**places, "LC_ALL": "C.UTF-8", "HOME": Path.cwd()}


@pytest.mark.parametrize("kind", ["environment-modules", "lmod"])
def test_the_sites_module_can_be_taken_back(for_all_users, kind):
    script = f"""{module_command(kind)}
        module load pvarium-site; {shell(*IDLE)}; module unload pvarium-site; {shell(*IDLE)}
        [[ -z $LD_PRELOAD$PVARIUM_OUTPUT ]]"""
    assert run("bash", "-ec", script, env=site_environment(for_all_users)).stderr == ""
    (path,) = Path("dumps").glob(f"{USER}/*/script-*.json.gz")
    assert read_dump(path)["job"]["complete"]


def test_a_mixed_batch_ends_as_without_pvarium_and_each_mpi_job_is_in_the_summary(installed):
    tools = ["mpicc.mpich", "mpicc.openmpi", "mpifort.mpich"]
    has_mpi4py = run(sys.executable, "-c", "import mpi4py", status=None).returncode == 0
    if not (all(map(shutil.which, tools)) and has_mpi4py):
        pytest.skip("one-mpi: this needs both of Debian's MPIs, and mpi4py")
    if len(list(installed.providerexecdir.glob("pvarium/*.so"))) < 2:
        pytest.skip("one-mpi: this build has one runtime")
    for name, mpi, source in [
        ("on_mpich", "mpich", "script.c"),
        ("on_open_mpi", "openmpi", "script.c"),
        ("aborts", "openmpi", "endings.c"),
        ("hangs", "mpich", "endings.c"),
    ]:
        run(f"mpicc.{mpi}", "-D_GNU_SOURCE", "-o", name, SOURCES / source)
    shutil.copy("on_mpich", "partial")
    Path("sum.f90").write_text(
        "use mpi; call MPI_Init(i); call MPI_Barrier(MPI_COMM_WORLD, i); call MPI_Finalize(i); end"
    )
    run("mpifort.mpich", "-o", "fortran", "sum.f90")
    Path("snake.py").write_text("from mpi4py import MPI\nassert MPI.COMM_WORLD.allreduce(1) == 2\n")
    mpich, open_mpi = "mpiexec.mpich -n 2", "mpiexec.openmpi --oversubscribe -n 2"
    batch = f"""rm -f hanging
        {mpich} ./on_mpich init dims=12 sum finalize; echo $?
        {open_mpi} ./on_open_mpi init dims=12 sum finalize; echo $?
        {mpich} ./fortran; echo $?
        {open_mpi} {sys.executable} snake.py; echo $?
        mpiexec.mpich -n 1 env -u LD_PRELOAD ./partial init sum finalize : \\
            -n 1 ./partial init sum finalize; echo $?
        {open_mpi} ./aborts abort; echo $?
        {mpich} ./hangs hang >/dev/null & until [ -e hanging ]; do sleep 0.05; done
        kill $!; wait  # Hydra's status then varies
        expr 1 + 1; echo $?"""
    env = site_environment(installed)
    alone = run("bash", "-c", batch, env=env).stdout
    site = f"{module_command('environment-modules')}; module load pvarium-site"
    assert run("bash", "-c", f"{site}; {batch}", env=env).stdout == alone

    summary = validated("summary", pvarium("summary", "--json", "dumps").stdout)
    assert {row["name"]: row["jobs"] for row in summary["groups"]} == dict.fromkeys(
        ["on_mpich", "on_open_mpi", "fortran", "snake.py", "partial", "aborts", "hangs"], 1
    )
    assert {row["name"]: row["jobs"] for row in summary["endings"]} == {
        "finalize": 5,
        "abort": 1,
        "signal": 1,
    }
    assert sorted(row["jobs"] for row in summary["libraries"]) == [3, 4]
