"""What the libraries link and export, the order of the folders, and that the docs are current."""

import re
import sys
from pathlib import Path

import pytest

from harness import (
    BUILD,
    HOST_LIBRARY,
    IS_MPICH,
    PROVIDER,
    PVARIUM,
    SOURCE,
    any_host,
    run,
    validated,
)

RECORDER = PROVIDER.parent / "libpvarium-recorder.so"
VARIABLES = (SOURCE / "docs/variables.md").read_text()


def symbols(library, which):
    lines = run("nm", "-D", which, library).stdout.splitlines()
    return {line.split()[-1].split("@")[0] for line in lines}


def dependencies(binary):
    names = re.findall(r"\(NEEDED\).*\[lib(\w+)", run("readelf", "-d", binary).stdout)
    return set(names) - {"c", "dl", "pthread"}


def test_the_provider_exports_only_twins_hooks_and_one_entry_point():
    exported = symbols(PROVIDER, "--defined-only")
    plain = {name for name in exported if name.startswith(("MPI_", "MPIX_"))}
    hooks = {name for name in exported if name.startswith(("opal_output", "__asan_default_"))}
    assert exported == plain | {f"P{name}" for name in plain} | hooks | {"pvarium_api_v1"}
    hosts = symbols(HOST_LIBRARY, "--defined-only")
    assert {name for name in hosts if re.match("MPI_T_[a-z]", name)} <= plain


def test_no_released_symbol_is_missing():
    """The lists are what nm printed for a release on the oldest MPIs, less the PMPI twins."""
    released = SOURCE / "tests/data" / ("exports-mpich.txt" if IS_MPICH else "exports-openmpi.txt")
    assert set(released.read_text().split()) - symbols(PROVIDER, "--defined-only") == set()


def test_dependencies_are_minimal():
    assert dependencies(PROVIDER) == set()
    assert dependencies(RECORDER) == {"jansson"}
    assert dependencies(PVARIUM) <= {"jansson"}


def test_the_recorder_binds_jansson_privately():
    assert symbols(RECORDER, "--defined-only") == {"pvarium_recorder", "pvarium_live"}
    assert not [name for name in symbols(RECORDER, "--undefined-only") if name.startswith("json_")]


def upward_includes(source, order):
    """Tables and headers include too, and a path may lead anywhere."""
    found = []
    for place, folder in enumerate(order):
        for path in (source / folder).rglob("*"):
            text = path.read_text() if path.suffix in [".c", ".h", ".def"] else ""
            for name in re.findall(r'^\s*#\s*include\s*["<](.*)[">]', text, re.M):
                targets = [(base / name).resolve() for base in [path.parent, source]]
                target = next((target for target in targets if target.exists()), path)
                if not any(target.is_relative_to(source / above) for above in order[: place + 1]):
                    found.append(f"{path.relative_to(source)}: {name}")
    return found


def test_a_folder_includes_only_those_above_it():
    order = re.findall(r"^\| `src/(\w+)`", (SOURCE / "docs/architecture.md").read_text(), re.M)
    assert sorted(order) == sorted(path.name for path in SOURCE.glob("src/*") if path.is_dir())
    assert upward_includes(SOURCE / "src", order) == []


@any_host
@pytest.mark.parametrize(
    "name, line",
    [
        ("a.def", '#include "high/b.h"'),
        ("a.c", '#include "../high/b.h"'),
        ("a.h", "# include <high/b.h>"),
    ],
)
def test_an_include_from_below_is_found_in_any_form(name, line):
    for path, text in [(f"low/{name}", line), ("high/b.h", f'#include "low/{name}"')]:
        Path(path).parent.mkdir()
        Path(path).write_text(text)
    (found,) = upward_includes(Path.cwd(), ["low", "high"])
    assert found.startswith(f"low/{name}")


def regenerated(page, **options):
    Path("variables.md").write_text(page)
    script = SOURCE / "tools/docs/variables.py"
    errors = run(sys.executable, "-B", script, BUILD, "variables.md", **options).stderr
    return errors or Path("variables.md").read_text()


def test_the_page_of_variables_is_current():
    """Not any_host, since only the newest MPI has all the functions."""
    fresh = regenerated(VARIABLES, env={"PVARIUM_QUIET": "1"})
    assert VARIABLES.splitlines() == fresh.splitlines(), "docs/variables.md is stale: run make docs"


@any_host
def test_make_docs_mends_a_stale_page():
    stale = VARIABLES
    for old, new in [("| 12288 |", "| 1 |"), (" Irsend,", ""), (" Wait,", " Comm_rank, Wait,")]:
        assert old in stale
        stale = stale.replace(old, new)
    stale = re.sub(r"\| `dims_calls` .*\n", "", stale)
    assert regenerated(stale) == regenerated(VARIABLES)
    assert "no table has grid_of" in regenerated(VARIABLES.replace(" pvarium_grids", ""), status=1)


@any_host
def test_a_cvar_that_needs_agreement_says_so():
    cvars = validated("list", run(PVARIUM, "list", "--json", "PVARIUM_*").stdout)["cvars"]
    shared = [cvar for cvar in cvars if cvar["scope"] == "all_eq"]
    assert shared and all("equal on all ranks" in cvar["description"] for cvar in shared)
