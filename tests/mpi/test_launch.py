"""pvarium run under each launcher, and before one."""
import os
import re
import shutil
from pathlib import Path

import pytest

from dumps import SAMPLE
from harness import (
    IS_MPICH,
    MPI_NAME,
    PVARIUM,
    SCRIPT,
    SOURCE,
    STENCIL,
    job,
    job_command,
    launch_of,
    launcher,
    needs_mpich,
    needs_open_mpi,
    on_cluster,
    read_dump,
    run,
    shell,
    shim,
)
from maps import TWO_HOSTS

IDLE = [SCRIPT, "init", "finalize"]
OWN_PRELOAD = shim("yield")
# Each rank prints its user's variable, and whether it has its user's preload.
TELLS = ["sh", "-c", 'echo "$MINE" $(grep -qs yield /proc/self/maps && echo yes); exec "$@"', "sh"]


def test_run_works_outside_the_launcher():
    result = run(PVARIUM, "run", "-o", "job.json", *launcher(4), STENCIL, 2)
    assert read_dump("job.json")["job"]["ranks"] == 4 and result.stderr.count("wrote") == 1


def check_launch_on_two_hosts(options, env=None):
    mpiexec, *rest = launcher(4, TWO_HOSTS)
    command = shell(PVARIUM, "run", "-o", "a;b.json", mpiexec, *options, *rest, *TELLS, *IDLE)
    result = on_cluster(TWO_HOSTS, command, env={"OMPI_MCA_btl": "^ofi", **(env or {})}, timeout=60)
    assert result.stdout == "a:b yes\n" * 4 and read_dump("a;b.json")["job"]["complete"]


@needs_open_mpi
@pytest.mark.parametrize("way", ["x", "flag", "environment", "file", "tune-x", "tune-list"])
def test_the_users_variables_and_preload_reach_open_mpis_ranks_beside_ours(way):
    listed = f"LD_PRELOAD={OWN_PRELOAD};MINE=a:b"
    options = ["-x", f"LD_PRELOAD={OWN_PRELOAD}", "-x", "MINE=a:b"]
    os.mkdir(".openmpi")
    Path(".openmpi/mca-params.conf").write_text(f"mca_base_env_list = {listed}\n")
    Path("tune-x").write_text(" ".join(options) + "\n")
    Path("tune-list").write_text(f'--mca mca_base_env_list "{listed}"\n')
    ways = {
        "x": (options, {}),
        "flag": (["--mca", "mca_base_env_list", listed], {}),
        "environment": ([], {"OMPI_MCA_mca_base_env_list": listed}),
        "file": ([], {"HOME": Path.cwd()}),
        "tune-x": (["--tune", "tune-x"], {}),
        "tune-list": (["--tune", "tune-list"], {}),
    }
    check_launch_on_two_hosts(*ways[way])


@needs_mpich
@pytest.mark.parametrize(
    "options", ["-genv LD_PRELOAD {}", "-env LD_PRELOAD={}", "-genvnone -genv LD_PRELOAD {}"]
)
def test_the_users_variables_and_preload_reach_hydras_ranks_beside_ours(options):
    check_launch_on_two_hosts(["-genv", "MINE", "a:b", *options.format(OWN_PRELOAD).split()])


def test_each_program_of_a_launch_keeps_its_own_preload():
    option = ["-x", f"LD_PRELOAD={OWN_PRELOAD}"]
    if IS_MPICH:
        option = ["-env", "LD_PRELOAD", OWN_PRELOAD]
    by_env = ["env", "MINE=2", f"LD_PRELOAD={OWN_PRELOAD}"]
    programs = [[*words, *TELLS, *IDLE] for words in [[], option, by_env]]
    said = run(PVARIUM, "run", *launch_of(*programs)).stdout.splitlines()
    assert sorted(said) == ["", " yes", "2 yes"] and read_dump()["job"]["ranks"] == 3


@needs_open_mpi
def test_hydra_gets_no_option_of_open_mpis():
    if not shutil.which("mpiexec.mpich"):
        pytest.skip("one-mpi: Debian's MPICH is not installed")
    run(PVARIUM, "run", "mpiexec.mpich", "-n", 1, *IDLE)
    assert read_dump()["job"]["complete"]


def test_a_script_that_is_named_like_a_launcher_runs_once_with_its_own_arguments():
    Path("mpirun_job.sh").write_text('#!/bin/sh\necho "$@" >>calls\n')
    os.chmod("mpirun_job.sh", 0o755)
    run(PVARIUM, "run", "./mpirun_job.sh", "input")
    assert Path("calls").read_text() == "input\n"


@needs_open_mpi
def test_a_vendors_open_mpi_gets_the_settings():
    banner = "mpirun (Vendor MPI) 10.4\\n\\nReport bugs to the vendor"
    script = f'#!/bin/sh\n[ "$1" = --version ] && printf "{banner}" || echo "$@"\n'
    Path("mpirun").write_text(script)
    os.chmod("mpirun", 0o755)
    assert "-x PVARIUM_OUTPUT=" in run(PVARIUM, "run", "./mpirun", "app").stdout


def test_a_refusal_by_all_ranks_starts_none():
    result = job(3, PVARIUM, "run", "--set=PVARIUM_MAP=x", "touch", "started", status=2)
    assert "PVARIUM_MAP cannot be 'x'" in result.stderr and os.listdir() == []


def with_refusal(refuser):
    """The commands of two ranks."""
    refused = ["-o", "absent/x"] if refuser == 0 else ["--bogus"]
    return [[PVARIUM, "run", *refused * (rank == refuser), *IDLE] for rank in range(2)]


@pytest.mark.parametrize("options", ["", pytest.param("-pmi-port", marks=needs_mpich)])
@pytest.mark.parametrize("refuser, reason", [(0, "cannot write absent/x"), (1, "--bogus")])
def test_a_refusal_by_one_rank_ends_the_job(options, refuser, reason):
    mpiexec, *rest = launch_of(*with_refusal(refuser))
    assert reason in run(mpiexec, *options.split(), *rest, status=1 + refuser, timeout=30).stderr


@pytest.mark.skipif(MPI_NAME.startswith("Open MPI 5"), reason="no-slurm: its PMIx is too new")
@pytest.mark.skipif(os.geteuid() != 0, reason="no-root: Slurm's daemons need it")
@pytest.mark.lengthy
def test_a_refusal_by_one_task_ends_slurms_step():
    if not all(map(shutil.which, ["/usr/sbin/slurmctld", "/usr/sbin/slurmd", "srun"])):
        pytest.skip("no-slurm: slurmctld, slurmd or srun is not installed")
    ranks = [*with_refusal(0), *with_refusal(1), *with_refusal(None)]
    steps = []
    for step in range(3):
        lines = [f"{rank} {shell(*ranks[2 * step + rank])}\n" for rank in [0, 1]]
        Path(f"{step}.conf").write_text("".join(lines))
        mpi = "pmi2" if IS_MPICH else "pmix"
        steps += [f"timeout 30 srun --mpi={mpi} -n 2 --multi-prog {step}.conf; echo $?"]
    result = run(SOURCE / "tests/slurm.sh", "salloc", "-n", 2, "sh", "-c", "\n".join(steps))
    assert result.stdout.split() == ["137", "137", "0"] and read_dump()["job"]["complete"]
    assert "cannot write absent/x" in result.stderr and "--bogus" in result.stderr


def test_a_rank_that_writes_no_dump_needs_no_directory():
    first, second = ([PVARIUM, "run", "-o", name, *IDLE] for name in ["job.json", "absent/x"])
    run(*launch_of(first, second))
    assert read_dump("job.json")["job"]["complete"]


@pytest.mark.parametrize("env", [{}, {"PVARIUM_OUTPUT": "job-%j.json"}])
def test_a_job_in_a_read_only_directory_runs_and_its_dump_is_saved_elsewhere(env):
    env = {**env, "TMPDIR": Path.cwd(), "UCX_TLS": "sm,self"}
    command = shell(*job_command(2, PVARIUM, "run", *IDLE, env=env))
    older = shell("cp", SAMPLE, "locked/pvarium.json")
    locking = f"mount -t tmpfs tmpfs locked; {older}; mount -o remount,ro locked"
    said = on_cluster(["node-a"], f"mkdir locked; {locking}; cd locked; {command}").stderr
    assert "Read-only file system" in said
    assert ("pvarium.json is another job's dump" in said) == ("PVARIUM_OUTPUT" not in env)
    assert read_dump(re.search(r"saved the dump as (.*) instead", said)[1])["job"]["complete"]
