import os
from pathlib import Path

import pytest

pytest.register_assert_rewrite("harness", "dumps", "sites")


@pytest.fixture(autouse=True)
def in_scratch_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def with_own_live_directory(tmp_path_factory, monkeypatch):
    from harness import BASE_ENV

    monkeypatch.setitem(BASE_ENV, "PVARIUM_LIVE_DIR", str(tmp_path_factory.mktemp("live")))


@pytest.fixture
def decimal_comma():
    """Only the numbers' part, which needs none of the system's locale sources."""
    from harness import run

    Path("comma.def").write_text(
        'LC_NUMERIC\ndecimal_point ","\nthousands_sep "."\ngrouping 3\nEND LC_NUMERIC\n'
    )
    characters = "".join(f"<U{code:04X}> \\x{code:02x}\n" for code in range(128))
    Path("ascii").write_text(f"<code_set_name> ANSI_X3.4-1968\nCHARMAP\n{characters}END CHARMAP\n")
    # It complains of the other parts, and so ends with 1.
    run("localedef", "--force", "-f", "./ascii", "-i", "./comma.def", "./comma", status=None)
    return {"LOCPATH": Path.cwd(), "LC_ALL": "", "LANG": "C", "LC_NUMERIC": "comma"}


def pytest_configure(config):
    config.addinivalue_line("markers", "any_mpi: says the same on every MPI library")
    config.addinivalue_line("markers", "any_version: says the same for each version of an MPI")
    config.addinivalue_line("markers", "lengthy: make check leaves it out unless it is asked for")


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport():
    report = (yield).get_result()
    expected = os.environ.get("TEST_EXPECTED_SKIPS")
    if report.skipped and expected is not None:
        reason = report.longrepr[2].removeprefix("Skipped: ")
        if reason.split(":")[0] not in expected.split():
            report.outcome = "failed"
            report.longrepr = f"unexpected skip: {reason}"
