"""An installation of this build for the tests to use, and what the build leaves out.

It is a plugin for its fixture, and is imported too: PYTEST_DONT_REWRITE."""

import functools
import re

import pytest
from harness import BUILD, PVARIUM, run


def is_built_with(library):
    return f"#define HAVE_{library} 1" in (BUILD / "config.h").read_text()


needs_top = pytest.mark.skipif(
    not is_built_with("NCURSES"), reason="no-ncurses: this build has no pvarium top"
)
needs_serve = pytest.mark.skipif(
    not is_built_with("MICROHTTPD"), reason="no-microhttpd: this build has no pvarium serve"
)


def make(*arguments, **options):
    return run("make", "-s", "-C", BUILD, *arguments, env={"MAKEFLAGS": ""}, **options)


class Installation:
    """What `make install` stages under a directory. Attributes are the Makefile's variables."""

    def __init__(self, stage):
        make("install", f"DESTDIR={stage}")
        names = ["INSTALLED_NAME", "bindir", "completiondir", "exampledir", "mandir"]
        names += ["modulefiledir", "pkgconfigdir", "providerexecdir", "pythondir", "pythonsitedir"]
        recipe = " ".join(f"'$({name})'" for name in names)
        printed = make(f"--eval=show: ; @printf '%s\\n' {recipe}", "show").stdout.splitlines()
        self.name = printed[0]
        for name, path in zip(names[1:], printed[1:]):
            setattr(self, name, stage / path.lstrip("/"))
        self.stage = stage
        self.command = self.bindir / self.name


@pytest.fixture(scope="session")
def installed(tmp_path_factory):
    return Installation(tmp_path_factory.mktemp("staged").resolve() / "odd+é@1=%")


@functools.cache
def subcommands():
    """Whether each is in this build, by name."""
    listing = run(PVARIUM, "--help").stdout.split("Example")[0]
    rows = re.findall(r"^  (\w+) +(.*)", listing, re.M)
    return {name: "not in this build" not in summary for name, summary in rows}


@functools.cache
def help_of(subcommand):
    """Its usage line, and its options as in `-o, --output=FILE`."""
    text = run(PVARIUM, subcommand, "--help").stdout
    options = set(re.findall(r"^ {2,6}((?:-\w, )?--\S+)", text, re.M)) - {"--usage"}
    return text.splitlines()[0].removeprefix("Usage: pvarium "), options
