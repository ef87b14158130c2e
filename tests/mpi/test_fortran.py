"""The Fortran module, with the example that uses all of it."""

import os

import pytest
from bindings import FORTRAN_MODULE, MPIFORT
from harness import PVARIUM, SOURCE, job, named, read_dump, run

pytestmark = pytest.mark.any_version


@pytest.fixture
def jacobi():
    strict = ["-std=f2008", "-Wall", "-Wextra", "-Werror", "-fopenmp", "-O2"]
    run("gfortran", *strict, "-c", FORTRAN_MODULE)
    run(
        MPIFORT, "-g", "-o", "jacobi", SOURCE / "tools/examples/jacobi.f90", "pvarium.o", "-fopenmp"
    )
    return "./jacobi"


def test_its_region_counter_timer_and_cvars_reach_the_dump(jacobi):
    env = {"JACOBI_SWEEPS": 40, "JACOBI_WEIGHT": 0.25, "JACOBI_PRINTS": "off"}
    assert job(2, PVARIUM, "run", jacobi, env=env).stdout == ""
    dump = read_dump()
    pvars, cvars = named(dump["pvars"]), named(dump["cvars"])
    updates = pvars["jacobi_updates"]
    assert (updates["per_rank"], updates["unit"]) == ([40 * 20000] * 2, "cells")
    assert 40 * 1e-6 < pvars["jacobi_sweeping"]["min"] < dump["job"]["wall_seconds"]
    assert [cvars[name]["value"] for name in env] == [40, 0.25, False]
    (region,) = dump["regions"]
    assert (region["name"], region["calls"], region["mpi_calls"]) == ("halo", 80, 160)
    assert {site["file"] for site in region["call_sites"]} == {"jacobi.f90"}


def test_a_value_out_of_range_is_ignored_and_without_pvarium_the_defaults_hold(jacobi):
    expected = "jacobi: total heat 20000.0 after 2000000 updates\n"
    before = os.listdir()
    assert job(2, jacobi, env={"JACOBI_SWEEPS": 40}).stdout == expected and os.listdir() == before
    result = job(2, PVARIUM, "run", "--quiet", jacobi, env={"JACOBI_SWEEPS": 0})
    assert result.stdout == expected and "ignoring JACOBI_SWEEPS='0'" in result.stderr
