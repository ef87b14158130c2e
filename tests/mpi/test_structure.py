"""What the libraries link and export, the order of the folders, and that the docs are current."""

import collections
import graphlib
import re
import sys
from pathlib import Path

import pytest

from harness import (
    BUILD,
    MPI_LIBRARY,
    IS_MPICH,
    PROVIDER,
    PVARIUM,
    RUNTIME,
    SOURCE,
    any_mpi,
    run,
    validated,
)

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
    hooks = {name for name in exported if re.match("opal_output|__asan_default_|__gmon_", name)}
    assert exported == plain | {f"P{name}" for name in plain} | hooks | {"pvarium_api_v1"}
    hosts = symbols(MPI_LIBRARY, "--defined-only")
    assert {name for name in hosts if re.match("MPI_T_[a-z]", name)} <= plain


def test_no_released_symbol_is_missing():
    """The lists are what nm printed for a release on the oldest MPIs, less the PMPI twins."""
    released = SOURCE / "tests/data" / ("exports-mpich.txt" if IS_MPICH else "exports-openmpi.txt")
    assert set(released.read_text().split()) - symbols(PROVIDER, "--defined-only") == set()


def test_dependencies_are_minimal():
    assert dependencies(PROVIDER) == dependencies(RUNTIME) == set()
    assert symbols(RUNTIME, "--defined-only") == {"pvarium_runtime"}
    assert dependencies(PVARIUM) <= {"jansson", "z"}


def test_the_library_has_no_json():
    assert not re.findall(r" json_\w+", run("nm", PROVIDER, RUNTIME).stdout)


def includes_in(source):
    """For each file, those of `source` that it includes. Tables do too, and by any path."""
    found = {}
    for path in source.rglob("*"):
        text = path.read_text() if path.suffix in [".c", ".h", ".def"] else ""
        names = re.findall(r'^\s*#\s*include\s*["<](.*)[">]', text, re.M)
        targets = [(base / name).resolve() for name in names for base in [path.parent, source]]
        found[path.relative_to(source)] = [
            target.relative_to(source) for target in targets if target.is_file()
        ]
    return found


def upward_includes(source, order):
    return [
        f"{path}: {target}"
        for path, targets in includes_in(source).items()
        for target in targets
        if order.index(target.parts[0]) > order.index(path.parts[0])
    ]


def circle_in(source):
    """A source and its header count as one."""
    graph = collections.defaultdict(set)
    for path, targets in includes_in(source).items():
        unit = path.with_suffix("")
        graph[unit] |= {target.with_suffix("") for target in targets} - {unit}
    try:
        graphlib.TopologicalSorter(graph).prepare()
    except graphlib.CycleError as error:
        return error.args[1]
    return None


def test_no_files_include_each_other_in_a_circle():
    assert circle_in(SOURCE / "src") is None
    for name, other in ["ab", "ba"]:
        Path(f"{name}.c").write_text(f'#include "{other}.h"')
        Path(f"{name}.h").touch()
    assert set(circle_in(Path.cwd())) == {Path("a"), Path("b")}


def test_modules_do_not_include_each_other():
    def module_of(path):
        return path.parts[1] if path.parts[0] == "modules" and len(path.parts) > 2 else None

    pairs = {
        (module_of(path), module_of(target))
        for path, targets in includes_in(SOURCE / "src").items()
        for target in targets
    }
    listed = re.findall(r"^MODULE\w*\((\w+)", (SOURCE / "src/modules/list.def").read_text(), re.M)
    assert {pair for pair in pairs if all(pair)} == {(name, name) for name in listed}


def test_a_folder_includes_only_those_above_it():
    order = re.findall(r"^\| `src/(\w+)`", (SOURCE / "docs/architecture.md").read_text(), re.M)
    assert sorted(order) == sorted(path.name for path in SOURCE.glob("src/*") if path.is_dir())
    assert upward_includes(SOURCE / "src", order) == []


@any_mpi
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
    """Not any_mpi, since only the newest MPI has all the functions."""
    fresh = regenerated(VARIABLES, env={"PVARIUM_QUIET": "1"})
    assert VARIABLES.splitlines() == fresh.splitlines(), "docs/variables.md is stale: run make docs"


@any_mpi
def test_make_docs_mends_a_stale_page():
    stale = VARIABLES
    for old, new in [("| 12288 |", "| 1 |"), (" Irsend,", ""), (" Wait,", " Comm_rank, Wait,")]:
        assert old in stale
        stale = stale.replace(old, new)
    stale = re.sub(r"\| `dims_calls` .*\n", "", stale)
    assert regenerated(stale) == regenerated(VARIABLES)
    assert "no table has grid_of" in regenerated(VARIABLES.replace(" pvarium_grids", ""), status=1)


@any_mpi
def test_a_cvar_that_needs_agreement_says_so():
    cvars = validated("list", run(PVARIUM, "list", "--json", "PVARIUM_*").stdout)["cvars"]
    shared = [cvar for cvar in cvars if cvar["scope"] == "all_eq"]
    assert shared and all("equal on all ranks" in cvar["description"] for cvar in shared)
