"""The installed man pages render cleanly, and say what the command and the header say."""

import re
from pathlib import Path

import pytest
from harness import PVARIUM, SOURCE, compile_program, named, read_dump, run
from installs import help_of, subcommands

pytest_plugins = ["installs"]
pytestmark = pytest.mark.any_mpi


def page(installation, section):
    return installation.mandir / f"man{section}/{installation.name}.{section}"


def source_of(installation, section):
    return page(installation, section).read_text().replace("\\-", "-").replace("\\&", "")


@pytest.mark.parametrize("section", [1, 3, 7])
def test_a_page_renders_without_warnings(installed, section):
    result = run("groff", "-k", "-man", "-Tutf8", "-ww", "-P-cbou", page(installed, section))
    assert result.stderr == ""
    assert result.stdout.startswith(f"PVARIUM({section})")
    assert not re.search(r"@\w+@", result.stdout)


def test_every_subcommand_and_option_is_in_the_page_and_no_other(installed):
    parts = re.findall(r"^\.SS ((\w+) .*)((?:\n(?!\.S[HS]).*)*)", source_of(installed, 1), re.M)
    assert sorted(name for _, name, _ in parts) == sorted(subcommands())
    for usage, name, body in parts:
        if subcommands()[name]:
            assert (usage, set(re.findall(r"^\.TP\n\.B (.*)", body, re.M))) == help_of(name)


def test_the_settings_in_the_pages_exist(installed):
    cvars = set(re.findall(r"^cvar (\w+)", run(PVARIUM, "list", "PVARIUM_").stdout, re.M))
    settings = set(re.findall(r"PVARIUM_\w+", source_of(installed, 1) + source_of(installed, 7)))
    assert "PVARIUM_OUTPUT" in settings and settings - {"PVARIUM_MPI"} <= cvars


def test_the_headers_page_names_all_that_is_public(installed):
    header, text = (SOURCE / "src/include/pvarium.h").read_text(), source_of(installed, 3)
    pattern = r"\b(PVARIUM_\w*[A-Z]\b|pvarium_\w*[a-z](?=\())"
    callback_types = {"pvarium_length_function", "pvarium_change_function"}
    public = set(re.findall(pattern, header)) - callback_types - {"PVARIUM_H"}
    assert set(re.findall(pattern, text)) == public
    for name, parameters in re.findall(r"^#define (\w+[A-Za-z])(\(.*?\))", header, re.M):
        assert name + parameters.replace("class_", "class") in text


def test_the_headers_example_publishes_its_counter(installed):
    example = re.search(r"^\.EX\n(#include.*?)^\.EE", source_of(installed, 3), re.M | re.S)[1]
    Path("queue.c").write_text(
        f"{example}\n#include <mpi.h>\nint main(void) {{ MPI_Init(0, 0); queue_open();"
        " queue_take(); queue_close(); return MPI_Finalize(); }"
    )
    run(PVARIUM, "run", compile_program(f"-I{SOURCE}/src/include", "queue.c"))
    assert named(read_dump()["pvars"])["queue_jobs"]["per_rank"] == [1]
