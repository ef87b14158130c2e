"""The installed completion, by pressing Tab in an interactive bash."""

import os
import pty
import re
import select
import subprocess
from pathlib import Path

import pytest
from harness import BASE_ENV, IS_MPICH, PVARIUM, STENCIL, launcher
from installs import help_of, subcommands
from lives import eventually, jobs, started

pytest_plugins = ["installs"]
pytestmark = pytest.mark.any_mpi

# Ctrl-T prints the line and empties it.
STARTUP = r"""
. /usr/share/bash-completion/bash_completion
bind -x '"\C-t": printf "<<%s>>\n" "$READLINE_LINE"; READLINE_LINE='
bind '"\C-a": insert-completions'
"""
TAB, ALL, LEFT = "\t", "\x01", "\x02"


@pytest.fixture
def typing(installed):
    """Gives the line that some keys leave after the command's name. Bash finds the file itself."""
    Path(".startup").write_text(STARTUP)
    Path(".completion").mkdir()
    Path(".completion/completions").symlink_to(installed.completiondir)
    env = {**BASE_ENV, "PATH": f"{installed.bindir}:/usr/bin:/bin", "TERM": "dumb"}
    env.update(HOME=os.getcwd(), BASH_COMPLETION_USER_DIR=f"{os.getcwd()}/.completion")
    ours, theirs = pty.openpty()
    command = ["setsid", "--ctty", "bash", "--rcfile", ".startup", "-i"]
    shell = subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=env)

    def wait_for(pattern):
        seen = b""
        while not (found := re.search(pattern, seen)):
            assert select.select([ours], [], [], 60)[0], seen
            seen += os.read(ours, 65536)
        assert b"bash:" not in seen
        return found

    def type_in(keys):
        os.write(ours, f"{installed.name} {keys}\x14".encode())
        return wait_for(rb"<<\S+ (.*)>>[\s\S]*[#$] ")[1].decode()

    try:
        wait_for(rb"[#$] ")
        yield type_in
    finally:
        shell.kill()
        shell.wait()
        os.close(ours)
        os.close(theirs)


def test_every_subcommand_and_option_is_offered(typing):
    assert sorted(typing(ALL).split()) == sorted(subcommands())
    for name in filter(subcommands().get, subcommands()):
        options = {re.search(r"--[\w-]+=?", option)[0] for option in help_of(name)[1]}
        assert set(typing(f"{name} --{ALL}").split()) == {name, "--help", "--usage", *options}


def test_words_are_completed_by_their_place(typing):
    Path("my job.json").touch()
    Path("results").mkdir()
    Path("solver").touch(0o755)
    hosts = "MPIR_CVAR_BCAST_MIN_PROCS" if IS_MPICH else "mpi_abort_print_stack"
    for keys, added in {
        "--ver": "sion ",
        "sna": "pshot ",
        "run --pro": "be ",
        "run --se": "t=",
        "run --set PVARIUM_QUI": "ET=",
        "run --set=PVARIUM_QUI": "ET=",
        f"run --set {hosts[:-2]}": f"{hosts[-2:]}=",
        "run --set PVARIUM_COLL=s": "elect ",
        "dump --set=PVARIUM_ALLREDUCE_ALGORITHM=bu": "tterfly ",
        "run -o res": "ults/",
        "run --output=res": "ults/",
        "run -o x --set A=b --qui": "et ",
        "run -o x printe": "nv ",
        "run -- ./sol": "ver ",
        "run ./solver --qui": "",
        "run ./solver my": r"\ job.json ",
        "report my": r"\ job.json ",
        "report --html res": "ults/",
        "diff --fail-above total_bytes_se": "nt=",
        "export --format=c": "sv ",
        "bench --op pr": "oduct ",
        "bench --type i": "nt ",
        "bench --sizes my": "",
        "get total_bytes_se": "nt ",
        "list PVARIUM_QUI": "ET ",
        "set total_bytes_se": "",
        "set PVARIUM_QUIET=t": "rue ",
        "nonsense --he": "",
    }.items():
        assert typing(keys + TAB) == keys + added
    assert typing(f"run --pro ./solver{LEFT * 9}{TAB}") == "run --probe ./solver"


def test_a_running_job_is_offered(typing):
    with started(*launcher(1), PVARIUM, "run", STENCIL, 1000000, env={"SLURM_JOB_ID": "4711"}):
        eventually(jobs)
        assert typing(f"get --job {TAB}") == "get --job 4711 "
