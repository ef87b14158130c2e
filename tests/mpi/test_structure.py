"""What the libraries link and export, the order of the folders, and that the docs are current."""

import re

from harness import HOST_LIBRARY, IS_MPICH, PROVIDER, PVARIUM, SOURCE, run, validated

RECORDER = PROVIDER.parent / "libpvarium-recorder.so"


def symbols(library, which):
    lines = run("nm", "-D", which, library).stdout.splitlines()
    return {line.split()[-1].split("@")[0] for line in lines}


def dependencies(binary):
    names = re.findall(r"\(NEEDED\).*\[lib(\w+)", run("readelf", "-d", binary).stdout)
    return set(names) - {"c", "dl", "pthread"}


def test_the_provider_exports_only_twins_hooks_and_one_entry_point():
    exported = symbols(PROVIDER, "--defined-only")
    plain = {name for name in exported if name.startswith(("MPI_", "MPIX_"))}
    hooks = {name for name in exported if name.startswith(("ucp_", "fi_fabric", "opal_output"))}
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


def test_a_folder_includes_only_those_above_it():
    order = re.findall(r"^\| `src/(\w+)`", (SOURCE / "docs/architecture.md").read_text(), re.M)
    assert sorted(order) == sorted(path.name for path in SOURCE.glob("src/*") if path.is_dir())
    for place, folder in enumerate(order):
        for path in SOURCE.glob(f"src/{folder}/*.[ch]"):
            included = set(re.findall(r'#include "(\w+)/', path.read_text()))
            assert included <= set(order[: place + 1]), path


def test_every_variable_is_documented():
    listing = validated("list", run(PVARIUM, "list", "--json").stdout)
    ours = {v["name"] for v in listing["pvars"] + listing["cvars"] if v["provider"] == "pvarium"}
    page = (SOURCE / "docs/variables.md").read_text().split("## Events")[0]
    cells = " ".join(re.findall(r"^\| (`.*?`) \|", page, re.M))
    rows = [re.sub(r"<\w+>", r"\\w+", name) for name in re.findall(r"`(\S+?)`", cells)]
    rows.append(r"mpi_\w+_(calls|bytes|time)")
    assert not [name for name in ours if not any(re.fullmatch(row, name) for row in rows)]
    assert not [row for row in rows if not any(re.fullmatch(row, name) for name in ours)]
    shared = [v for v in listing["cvars"] if v["name"] in ours and v["scope"] == "all_eq"]
    assert shared and all("equal on all ranks" in cvar["description"] for cvar in shared)
