"""What the tests of the Python package and the Fortran module have in common."""

from pathlib import Path

import pytest
from harness import MPIEXEC, SOURCE, has_runtime_for, run

PACKAGE = SOURCE / "src/bindings/python"
FORTRAN_MODULE = SOURCE / "src/bindings/fortran/pvarium.f90"
MPIFORT = Path(MPIEXEC).with_name(Path(MPIEXEC).name.replace("mpiexec", "mpifort"))
DEBIANS_PYTHON = "/usr/bin/python3"


def mpi4py_job(script, *wrapper):
    """On two ranks of Open MPI, for which Debian builds mpi4py."""
    if run(DEBIANS_PYTHON, "-c", "import mpi4py", status=None).returncode != 0:
        pytest.skip("no-mpi4py: python3-mpi4py is not installed")
    if not has_runtime_for("openmpi"):
        pytest.skip("no-mpi4py: mpi4py needs Open MPI, which this build lacks")
    launch = ["mpiexec.openmpi", "--oversubscribe", "-n", 2, "env", f"PYTHONPATH={PACKAGE}"]
    return run(*launch, *wrapper, DEBIANS_PYTHON, "-B", "-c", script)
