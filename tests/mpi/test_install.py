"""make install and uninstall from this build. .ci/install tests what needs further builds."""

import re
import shutil
import sys
from pathlib import Path

import pytest
from harness import (
    MPI_NAME,
    PVARIUM,
    STENCIL,
    compile_program,
    launcher,
    named,
    read_dump,
    run,
    shell,
)
from installs import is_built_with, make

pytestmark = pytest.mark.any_version

pytest_plugins = ["installs"]


def pkg_config(installation, *options):
    env = {"PKG_CONFIG_PATH": installation.pkgconfigdir}
    # It escapes single bytes, so a shell has to read it.
    script = r"""eval "printf '%s\n' $(pkg-config "$@")" """
    return run("sh", "-c", script, "-", *options, installation.name, env=env).stdout.splitlines()


@pytest.mark.any_version
def test_the_installed_command_runs_the_installed_example(installed):
    stencil = compile_program(installed.exampledir / "stencil.c")
    run(*launcher(4), installed.command, "run", stencil, 1)
    assert named(read_dump()["pvars"])["mpi_sendrecv_calls"]["per_rank"] == [4] * 4
    assert "MPI_Sendrecv" in run(installed.command, "report", "pvarium.json").stdout
    preloaded = run(installed.command, "run", "printenv", "LD_PRELOAD").stdout
    assert Path(preloaded).parent == installed.providerexecdir


@pytest.mark.any_version
def test_pkg_config_builds_a_provider_library_and_a_linked_program(installed):
    examples, flags = installed.exampledir, pkg_config(installed, "--cflags")
    run("cc", "-shared", "-fPIC", "-Wl,-z,defs", *flags, "-o", "libpool.so", examples / "pool.c")
    libraries = ["-Wl,--as-needed", Path.cwd() / "libpool.so", *pkg_config(installed, "--libs")]
    ring = compile_program(examples / "ring.c", *libraries)
    assert "Shared library: [libpvarium.so.0]" in run("readelf", "-d", ring).stdout
    run(*launcher(1), "env", "PVARIUM_OUTPUT=pvarium.json", ring)
    assert named(read_dump()["pvars"])["pool_taken"]["per_rank"][0] > 0

    (version,) = pkg_config(installed, "--modversion")
    mpi = " ".join(pkg_config(installed, "--variable=mpi"))
    assert run(PVARIUM, "--version").stdout.startswith(f"pvarium {version} for {mpi}\n")
    (preload,) = pkg_config(installed, "--variable=preload")
    assert Path(preload).samefile(installed.providerexecdir / "libpvarium.so")


@pytest.mark.any_mpi
def test_the_library_has_a_versioned_soname_and_no_libtool_archive(installed):
    files = {path.name: path for path in installed.providerexecdir.glob("libpvarium*")}
    real = files["libpvarium.so"].resolve()
    assert re.fullmatch(r"libpvarium\.so\.0\.\d+\.\d+", real.name)
    assert set(files) == {"libpvarium.so", "libpvarium.so.0", real.name}
    assert "Library soname: [libpvarium.so.0]" in run("readelf", "-d", real).stdout
    assert not list(installed.stage.rglob("*.la"))


@pytest.mark.any_mpi
@pytest.mark.parametrize("name, library", [("top", "NCURSES"), ("serve", "MICROHTTPD")])
def test_an_optional_subcommand_is_installed_or_explained(installed, name, library):
    result = run(installed.command, name, "--help", status=0 if is_built_with(library) else 1)
    assert result.stdout.startswith("Usage") or library.lower() in result.stderr


@pytest.mark.any_mpi
def test_uninstall_leaves_nothing_of_ours_and_all_of_others(installed):
    stage = Path.cwd() / "stage:1,2"
    make("install", f"DESTDIR={stage}")
    command = stage / installed.command.relative_to(installed.stage)
    assert "cannot hold a space or a colon" in run(command, "run", "true", status=1).stderr
    foreign = stage / installed.providerexecdir.relative_to(installed.stage) / "libpvarium.so.1"
    foreign.touch()
    make("uninstall", f"DESTDIR={stage}")
    assert [path for path in stage.rglob("*") if not path.is_dir()] == [foreign]
    assert set(stage.rglob("*pvarium*")) <= {foreign, *foreign.parents}


@pytest.mark.any_mpi
@pytest.mark.parametrize(
    "variable, name, reason",
    [
        ("prefix", "a b", "at the space"),
        ("DESTDIR", "a b", "at the space"),
        ("libdir", "a:b", "at the colon"),
        ("prefix", "a,b", "at the comma"),
        ("prefix", "R&D", "special characters"),
    ],
)
def test_make_install_says_why_it_refuses_a_place(variable, name, reason):
    places = {"DESTDIR": Path.cwd(), variable: Path.cwd() / name}
    result = make("install", *(f"{key}={path}" for key, path in places.items()), status=2)
    assert reason in result.stderr and not list(Path.cwd().iterdir())


@pytest.mark.any_mpi
def test_the_modules_give_the_command_and_the_preload_and_take_them_back(installed):
    if not shutil.which("modulecmd"):
        pytest.skip("no-modules: environment-modules is not installed")
    # The modulefiles name the final place, which the stage stands in for.
    shutil.copytree(installed.modulefiledir, "modules")
    for path in Path("modules").glob("*/*"):
        path.write_text(path.read_text().replace("{/", f"{{{installed.stage}/"))
    script = f"""
        module() {{ eval "$(modulecmd bash "$@")"; }}
        unset MANPATH
        before=$PATH
        module load pvarium
        command -v {installed.name}
        man -w 7 {installed.name}
        pkg-config --variable=mpi {installed.name}
        {sys.executable} -B -c 'import pvarium; print(*pvarium.__path__)'
        manpath 2>/dev/null | grep -o :/usr/share/man
        echo "${{LD_PRELOAD-none}}"
        module load pvarium-preload
        PVARIUM_OUTPUT=pvarium.json {shell(*launcher(1), STENCIL, 1)} >&2
        module unload pvarium pvarium-preload
        [[ $PATH == "$before" && -z $LD_PRELOAD ]]
    """
    env = {"MODULEPATH": Path.cwd() / "modules", "LC_ALL": "C.UTF-8"}
    assert run("bash", "-ec", script, env=env).stdout.splitlines() == [
        str(installed.command),
        f"{installed.mandir}/man7/{installed.name}.7",
        MPI_NAME,
        f"{installed.pythondir}/pvarium",
        ":/usr/share/man",
        "none",
    ]
    assert named(read_dump()["pvars"])["mpi_sendrecv_calls"]["per_rank"] == [4]
