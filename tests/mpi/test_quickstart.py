"""How tools/quickstart treats packages, on a mock system whose build then fails."""

import shutil
from pathlib import Path

import pytest
from harness import SOURCE, run

pytestmark = pytest.mark.any_mpi


def quickstart(action, mocks):
    Path("bin").mkdir()
    for tool in ["dirname", "readlink", "env", "mkdir", "tail"]:
        Path("bin", tool).symlink_to(shutil.which(tool))
    for name, body in mocks.items():
        Path("bin", name).write_text(f"#!/bin/sh\n{body}\n")
        Path("bin", name).chmod(0o755)
    Path("tools").mkdir()
    script = shutil.copy(SOURCE / "tools/quickstart", Path.cwd() / "tools")
    env = {"PATH": Path.cwd() / "bin", "BUILD_DIR": "build", "MPICC": ""}
    return run(script, action, env=env, status=1).stderr.splitlines()


DEBIAN = {
    "dpkg-query": 'case "$4" in mpich | libcmocka-dev) exit 1 ;; *) echo installed ;; esac',
    "apt-get": 'echo "apt-get $*" >&2',
    "sudo": 'echo sudo >&2; exec "$@"',
}


@pytest.mark.parametrize("uid", [0, 1000])
@pytest.mark.parametrize("action, missing", [("run", "mpich"), ("test", "mpich libcmocka-dev")])
def test_missing_packages_are_announced_and_installed(uid, action, missing):
    lines = quickstart(action, {**DEBIAN, "id": f"echo {uid}"})
    assert lines[0] == f"quickstart: installing missing packages: {missing}"
    assert f"apt-get install -y -qq --no-install-recommends {missing}" in lines
    assert ("sudo" in lines) == (uid != 0)


def test_another_system_gets_a_list():
    lines = quickstart("run", {})
    assert "no Debian system" in lines[0] and "libhwloc-dev mpich" in lines[1]
