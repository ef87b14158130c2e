"""Programs that do not reach MPI through MPI_Init in C: Fortran, Python and sessions."""

import os
import shutil
from pathlib import Path

import pytest
from harness import (
    IS_MPICH,
    MPI_NAME,
    MPIEXEC,
    PROVIDER,
    PVARIUM,
    SCRIPT,
    SOURCE,
    has_runtime_for,
    job,
    named,
    needs_sessions,
    preload,
    read_dump,
    run,
    shim,
)

GRID_OF_72 = "grid 9 x 8\n" if IS_MPICH else "grid 12 x 6\n"
DEBIANS_PYTHON = "/usr/bin/python3"
OTHER_MPI = "openmpi" if IS_MPICH else "mpich"


def compile_fortran(wrapper, binding):
    # A conda environment's modules are for its own compiler.
    path = f"{Path(wrapper).parent}:{os.environ['PATH']}"
    env = {"PATH": path, "MPICH_FC": "gfortran", "OMPI_FC": "gfortran"}
    run(
        wrapper,
        f"-DBINDING={binding}",
        "-o",
        "grid",
        SOURCE / "tests/mpi/programs/grid.F90",
        env=env,
    )


@pytest.mark.parametrize("binding", [1, 2, 3], ids=["mpif.h", "mpi", "mpi_f08"])
def test_fortran(binding):
    launcher = Path(shutil.which(MPIEXEC))
    compile_fortran(launcher.with_name(launcher.name.replace("mpiexec", "mpifort")), binding)
    assert job(2, PVARIUM, "run", "./grid").stdout == 2 * GRID_OF_72
    pvars = named(read_dump()["pvars"])
    assert pvars["dims_calls"]["per_rank"] == pvars["mpi_send_calls"]["per_rank"] == [1, 1]
    assert pvars["total_bytes_sent"]["per_rank"] == [8, 8]


def test_fortran_of_another_mpi():
    if not shutil.which(f"mpifort.{OTHER_MPI}"):
        pytest.skip("one-mpi: the other of Debian's two MPIs is not installed")
    compile_fortran(shutil.which(f"mpifort.{OTHER_MPI}"), 3)
    result = run(PVARIUM, "run", "./grid")
    assert result.stdout == run("./grid").stdout
    assert Path("pvarium.json").exists() == has_runtime_for(OTHER_MPI)
    assert ("no runtime for its" in result.stderr) != has_runtime_for(OTHER_MPI)


def test_debians_mpi4py():
    """It is built on Debian's Open MPI, so for MPICH it is a foreign program."""
    if run(DEBIANS_PYTHON, "-c", "import mpi4py", status=None).returncode != 0:
        pytest.skip("no-mpi4py: python3-mpi4py is not installed")
    code = "from mpi4py import MPI; MPI.COMM_WORLD.Dup().Free(); print(MPI.Compute_dims(72, 2))"
    command = [PVARIUM, "run", DEBIANS_PYTHON, "-c", code]
    if MPI_NAME.startswith("Open MPI 4"):
        assert job(2, *command).stdout.count("[12, 6]") == 2
        assert named(read_dump()["pvars"])["dims_calls"]["per_rank"] == [1, 1]
        return
    result = run(*command)
    assert result.stdout == "[12, 6]\n"
    if not has_runtime_for("openmpi"):
        assert "no runtime for its Open MPI" in result.stderr
    else:
        assert named(read_dump()["pvars"])["dims_calls"]["per_rank"] == [1]


@needs_sessions
@pytest.mark.parametrize(
    "actions",
    [
        "session dims=72 session-end",
        "t-init session read-cvars dims=72 session-end read-cvars t-finalize",
    ],
)
def test_a_program_of_sessions_only_is_unharmed(actions):
    for command, env in [([], preload(PROVIDER, shim("yield"))), ([PVARIUM, "run", "--quiet"], {})]:
        result = job(2, *command, SCRIPT, *actions.split(), env=env)
        assert (result.stdout, result.stderr) == (2 * GRID_OF_72, "")
        assert os.listdir() == ["pvarium.json"] * bool(command)
