import os

import pytest

pytest.register_assert_rewrite("harness", "dumps")


@pytest.fixture(autouse=True)
def in_scratch_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def with_own_live_directory(tmp_path_factory, monkeypatch):
    from harness import BASE_ENV

    monkeypatch.setitem(BASE_ENV, "PVARIUM_LIVE_DIR", str(tmp_path_factory.mktemp("live")))


def pytest_configure(config):
    config.addinivalue_line("markers", "any_host: says the same whichever MPI is the host")
    config.addinivalue_line("markers", "any_version: says the same for each version of an MPI")


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport():
    report = (yield).get_result()
    expected = os.environ.get("TEST_EXPECTED_SKIPS")
    if report.skipped and expected is not None:
        reason = report.longrepr[2].removeprefix("Skipped: ")
        if reason.split(":")[0] not in expected.split():
            report.outcome = "failed"
            report.longrepr = f"unexpected skip: {reason}"
