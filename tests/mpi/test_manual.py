"""The manual's commands run and print what it shows, its examples work, and its links lead
somewhere. A new block is run unless it is listed in NOT_RUN."""

import contextlib
import json
import os
import re
import shutil
import sys
from pathlib import Path

import pytest
from bindings import FORTRAN_MODULE, MPIFORT, PACKAGE, mpi4py_job
from dumps import sample
from harness import (
    POOL,
    PROVIDER,
    PVARIUM,
    SCRIPT,
    SOURCE,
    STENCIL,
    compile_program,
    job,
    launcher,
    named,
    preload,
    read_dump,
    run,
    shell,
    shim,
)
from installs import Installation, help_of, needs_top, subcommands
from lives import STEERED, calls, eventually, jobs, live_job, pvarium
from manual import BLOCKS, FENCED, PAGES, shape_of

pytestmark = pytest.mark.any_mpi

# Here and in SCENES, a block goes by its page and the start of its first line.
NOT_RUN = {
    "README.md: tools/quickstart run": ".ci/run runs both lines",
    "README.md: mpiexec.openmpi": "it needs LAMMPS, and a core for each rank",
    "architecture.md: make check": "it is what runs this test",
    "install.md: autoreconf --install": ".ci/install builds and installs a clone",
    "install.md: mpicc -g -o stencil": ".ci/install and test_install.py run it",
    "install.md: ../configure --prefix=/opt": ".ci/install adds a runtime",
    "site.md: install -d": "test_site.py loads the module",
}


@contextlib.contextmanager
def dumps_of_a_straggler():
    job(3, PVARIUM, "run", "-o", "job.json", SCRIPT, "init", "0:send=2", "2:receive=0",
        "1:pause=700", "sum", "finalize")
    for name in ["main.json", "branch.json"]:
        shutil.copy("job.json", name)
    yield


@contextlib.contextmanager
def dump_of_an_odd_rank():
    """As the page invites: the keys of a real dump, edited."""
    shared = {"method": "ucx=sysv;memory,cma;memory", "kind": "shared-memory"}
    tcp, odd = ({"method": f"ucx=tcp;eth0{more}", "kind": "tcp"} for more in ["", ",tcp;lo"])
    hosts = {"node-a": "0-1", "node-b": "2-4", "node-c": "5"}
    connections = {
        "layer": "ucx",
        "hosts": [{"name": name, "ranks": ranks} for name, ranks in hosts.items()],
        "on_host": shared,
        "off_host": tcp,
        "exceptions": [{"from": 1, "to": "1", **odd, "mixed": "1", "odd_ranks": "3"}],
    }
    Path("job.json").write_text(json.dumps({**sample(), "connections": connections}))
    yield


@contextlib.contextmanager
def hung_job():
    actions = ["2:send=0", "0:receive=2", "0:receive=2", "1:sum", "await=stop"]
    with live_job(3, SCRIPT, "init", *actions):
        eventually(lambda: len(calls()) == 2 and "sum 1" in pvarium("get", "mpi_send_calls").stdout)
        yield


@contextlib.contextmanager
def long_hung_job():
    with hung_job():
        eventually(lambda: "MPI: 2; stuck in a call: 0-1" in pvarium("top").stdout)
        yield


@contextlib.contextmanager
def dead_job_and_running_one():
    killed = [SCRIPT, "init", "sum", "raise=9"]
    job(2, PVARIUM, "run", *killed, env={"SLURM_JOB_ID": 4698}, status=None)
    with live_job(2, SCRIPT, "init", "await=stop", env={"SLURM_JOB_ID": 4711}):
        eventually(lambda: {listed["state"] for listed in jobs()} == {"running", "dead"})
        yield


def job_that_meets():
    return live_job(4, STEERED, env=preload(shim("yield"), POOL))


SCENES = {
    "slow.md: pvarium report job.json": dumps_of_a_straggler,
    "comparing.md: pvarium diff main.json": dumps_of_a_straggler,
    "comparing.md: pvarium diff --fail-above": dumps_of_a_straggler,
    "comparing.md: pvarium report --json": dumps_of_a_straggler,
    "metrics.md: # The seconds in MPI": dumps_of_a_straggler,
    "bindings.md: import pvarium": dumps_of_a_straggler,
    "map.md: pvarium map job.json": dump_of_an_odd_rank,
    "hangs.md: pvarium jobs": dead_job_and_running_one,
    "hangs.md: pvarium top": long_hung_job,
    "tuning.md: pvarium get": hung_job,
    "tuning.md: pvarium set": job_that_meets,
}


def entry_for(block, table, default=None):
    return next((entry for key, entry in table.items() if block.title.startswith(key)), default)


def cases(*languages):
    return [
        pytest.param(block, id=block.title[:50], marks=[needs_top] * ("pvarium top" in block.text))
        for block in BLOCKS
        if block.language in languages and not entry_for(block, NOT_RUN)
    ]


def write_script(path, command, last_arguments=""):
    path.write_text(f'#!/bin/sh\nexec {command} "$@" {last_arguments}\n')
    path.chmod(0o755)


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    """An installation, and this build's MPI under the names that the manual uses."""
    installed = Installation(tmp_path_factory.mktemp("manual"))
    commands = tmp_path_factory.mktemp("bin")
    write_script(commands / "pvarium", shell(installed.command))
    for name in ["mpiexec", "mpiexec.mpich"]:
        write_script(commands / name, shell(*launcher(1)[:-2]))
    write_script(commands / "mpicc", os.environ["TEST_CC"], os.environ["TEST_MPI_LIBS"])
    (installed.pkgconfigdir / f"{installed.name}.pc").rename(installed.pkgconfigdir / "pvarium.pc")
    return {
        "PATH": f"{commands}:{os.environ['PATH']}",
        "PKG_CONFIG_PATH": installed.pkgconfigdir,
        **preload(shim("yield")),
    }


@pytest.fixture
def users_files():
    Path("stencil").symlink_to(STENCIL)
    write_script(Path("app"), shell(STENCIL, 1))
    shutil.copy(SOURCE / "tools/examples/stencil.c", "app.c")
    shutil.copy(SOURCE / "tools/examples/profiler.c", ".")
    library = next(block.text for block in BLOCKS if "pvarium_publish(&" in block.text)
    Path("queue.c").write_text(library)


def check_synopsis(synopsis, name):
    usage, options = help_of(name)
    operands = usage.split("[OPTION...]")[1].strip()
    assert synopsis.endswith(operands)
    shown = set(re.findall(r"(?<![\w-])(--?\w[\w-]*)( [^-\[\]\s]+)?", synopsis.split(name, 1)[1]))
    offered = [(re.findall(r"(?<!\w)--?\w[\w-]*", option), "=" in option) for option in options]
    assert {(flag, bool(value)) for flag, value in shown} == {
        (flags[0], takes_value) for flags, takes_value in offered
    }


@pytest.mark.parametrize("block", cases("sh"))
def test_commands_succeed_and_synopses_agree_with_the_help(block, environment, users_files):
    script = ""
    for command in re.split(r"\n(?! )", block.text):
        if synopsis := re.search(r"pvarium (\w+) [^#']*\[-", command):
            if subcommands()[synopsis[1]]:
                check_synopsis(" ".join(command.split()), synopsis[1])
        else:
            script += f"{command}\n"
    with entry_for(block, SCENES, contextlib.nullcontext)():
        run("bash", "-euo", "pipefail", "-c", script, env=environment)


@pytest.mark.parametrize("block", cases("console"))
def test_commands_print_what_is_shown(block, environment, users_files):
    """A launcher may mix the two streams in any way, so standard error is taken last."""
    steps = re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block.text, re.M)
    assert steps
    with entry_for(block, SCENES, contextlib.nullcontext)():
        for command, shown in steps:
            result = run("bash", "-uo", "pipefail", "-c", command, env=environment)
            printed = result.stdout + result.stderr
            assert not shown or re.fullmatch(shape_of(shown), printed), f"it printed:\n{printed}"


@pytest.mark.parametrize("block", cases("c"))
def test_a_c_example_publishes_or_reads_its_variables(block):
    source = block.text
    if "int main" in source:
        Path("reader.c").write_text(source)
        printed = job(1, PVARIUM, "run", compile_program("reader.c")).stdout
        assert re.fullmatch(r"\d\.\d+ s in MPI\n", printed)
        return
    if "pvarium_publish" not in source:
        source += """
            static const struct pvarium_table table = PVARIUM_TABLE("queue", rows);
            __attribute__((constructor)) static void go(void) { pvarium_publish(&table, 0, 0); }"""
    Path("queue.c").write_text(source)
    flags = f"-Wall -Wextra -Werror -shared -fPIC -Wl,-z,lazy {shell(f'-I{SOURCE}/src/include')}"
    run("sh", "-c", f"{os.environ['TEST_CC']} {flags} -o queue.so queue.c")
    result = run(PVARIUM, "list", "--json", env=preload(PROVIDER, Path.cwd() / "queue.so"))
    listing = json.loads(result.stdout)
    found = [v["name"] for v in listing["pvars"] + listing["cvars"] if v["provider"] == "queue"]
    assert found and found == re.findall(r'PVARIUM_[PC]VAR\w*\([^"]*"(\w+)"', source)
    assert result.stderr == ""


def check_steps_and_region():
    dump = read_dump()
    assert named(dump["pvars"])["app_steps"]["per_rank"] == [10, 10]
    assert [(row["name"], row["mpi_calls"] > 0) for row in dump["regions"]] == [("solve", True)]


@pytest.mark.parametrize("block", cases("python"))
def test_a_python_example_runs(block):
    if "mpi4py" in block.text:
        assert mpi4py_job(block.text, PVARIUM, "run").stdout.count(" select") == 2
        check_steps_and_region()
        return
    with entry_for(block, SCENES)():
        printed = run(sys.executable, "-B", "-c", block.text, env={"PYTHONPATH": PACKAGE}).stdout
    assert "MPI_Allreduce" in printed and "branch.json" in printed


@pytest.mark.parametrize("block", cases("fortran"))
def test_a_fortran_example_runs(block):
    Path("app.f90").write_text(block.text)
    run(MPIFORT, "-o", "app", FORTRAN_MODULE, "app.f90")
    job(2, PVARIUM, "run", "./app")
    check_steps_and_region()


def test_no_block_is_passed_over():
    known = ["sh", "console", "c", "python", "fortran", "json", "promql", ""]
    for block in BLOCKS:
        assert block.language in known, block.title
        assert block.language or not re.match(r"\$ |mpiexec |pvarium \w", block.text), block.title
    for key in [*NOT_RUN, *SCENES]:
        assert len([block for block in BLOCKS if block.title.startswith(key)]) == 1, key


def test_a_shape_tells_other_output_apart():
    shape = shape_of("wrote 66 pvars in 0.7 s\n...\ndone\n")
    assert re.fullmatch(shape, "wrote 7 pvars\n in 12 ms\nthis\nthat\ndone\n")
    for other in ["wrote 7 cvars in 1 s\ndone\n", "wrote 7 pvars in 1 s\ndone\nmore\n", "done\n"]:
        assert not re.fullmatch(shape, other)


def prose_of(page):
    return FENCED.sub("", page.read_text())


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_a_file_and_a_heading(page):
    for link in re.findall(r"\]\((?!https?:)(.*?)\)", prose_of(page)):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.is_file() and (not anchor or anchor in anchors_of(target)), link


def test_the_readme_has_a_row_for_each_page():
    rows = re.findall(r"^\| \[.*?\]\((docs/\w+\.md)\) \|", prose_of(PAGES[0]), re.M)
    assert sorted(SOURCE / row for row in rows) == PAGES[1:]
