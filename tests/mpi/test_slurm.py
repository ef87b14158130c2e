"""The manual's recipes for Slurm, on a private one."""

import os
import re
import shutil
from pathlib import Path

import pytest
from harness import (
    IS_MPICH,
    MPI_NAME,
    PVARIUM,
    SCRIPT,
    SOURCE,
    named,
    preload,
    program,
    read_dump,
    run,
    shell,
    shim,
)

pytestmark = [
    pytest.mark.skipif(MPI_NAME.startswith("Open MPI 5"), reason="no-slurm: its PMIx is too new"),
    pytest.mark.skipif(os.geteuid() != 0, reason="no-root: Slurm's daemons need it"),
    pytest.mark.skipif(
        not all(map(shutil.which, ["/usr/sbin/slurmctld", "/usr/sbin/slurmd", "srun"])),
        reason="no-slurm: slurmctld, slurmd or srun is not installed",
    ),
]

MPI_TYPE = "pmi2" if IS_MPICH else "pmix"


def recipe(first_line):
    """A block of the manual, for this MPI."""
    page = (SOURCE / "docs/site.md").read_text()
    block = re.search(rf"```\w*\n({re.escape(first_line)}.*?)```", page, re.S)[1]
    return block.replace("--mpi=pmix", f"--mpi={MPI_TYPE}")


def on_slurm(script):
    path = f"{PVARIUM.parent}:{os.environ['PATH']}"
    env = {**preload(shim("yield")), "PATH": path, "UCX_NET_DEVICES": "lo"}
    return run(SOURCE / "tests/slurm.sh", "bash", "-ec", script, env=env)


def write_program(name, *command):
    Path(name).write_text(f"#!/bin/sh\nexec {shell(*command)}\n")
    Path(name).chmod(0o755)


@pytest.mark.lengthy
def test_a_batch_with_several_steps_and_a_cancelled_job():
    for name in ["app", "prepare", "master", "worker"]:
        write_program(name, SCRIPT, "init", "sum", "finalize")
    write_program("hangs", program("endings"), "hang")
    Path("job.sh").write_text(recipe("#!/bin/sh\n#SBATCH"))
    Path("ranks.conf").write_text(recipe("0 ./master"))
    hanging = f"srun --mpi={MPI_TYPE} pvarium run -o app-%j.json ./hangs"
    on_slurm(
        f"""sbatch --wait --account=physics job.sh
        sbatch -n 2 --wrap '{hanging}'
        until [ -e hanging ]; do sleep 0.1; done
        scancel 2
        until [ -z "$(squeue -h)" ]; do sleep 0.1; done"""
    )
    for step, missing in enumerate(["", "", "0"]):
        facts = read_dump(f"app-1.{step}.json")["job"]
        assert (facts["id"], facts["account"]) == (f"1.{step}", "physics")
        assert (facts["ended"], facts["missing_ranks"]) == ("finalize", missing)
    assert read_dump("app-1.1.json")["connections"]["hosts"][0]["ranks"] == "0-3"
    cancelled = read_dump("app-2.0.json")
    assert (cancelled["job"]["ended"], cancelled["job"]["signal"]) == ("signal", 15)
    assert [call["function"] for call in cancelled["snapshot"]["calls"]] == ["MPI_Recv"]
    assert named(cancelled["pvars"])["mpi_barrier_calls"]["per_rank"] == [1, 1]
