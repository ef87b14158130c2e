"""What the tests of live jobs have in common."""

import contextlib
import http.client
import json
import os
import re
import struct
import tempfile
import time
from pathlib import Path

from harness import (
    BASE_ENV,
    PVARIUM,
    job_command,
    named,
    program,
    run,
    shell,
    start,
    stop,
    validated,
)

STEERED = program("steered")
RANK_AT, RANKS_AT, PID_AT = 16, 20, 24  # in a rank record


def live_directory():
    return Path(BASE_ENV["PVARIUM_LIVE_DIR"])


def eventually(probe, timeout=40):
    """The first true result. The limit is there for a hang, and measures nothing."""
    deadline = time.monotonic() + timeout
    while not (result := probe()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return result


def pvarium(*arguments, **options):
    return run(PVARIUM, *arguments, **options)


def jobs():
    return json.loads(pvarium("jobs", "--json").stdout)["jobs"]


def get(pattern, *options):
    answer = json.loads(pvarium("get", "--json", pattern, *options).stdout)
    return named(answer["pvars"] + answer["cvars"])


def value_of(name, *options):
    """A cvar's value, which must be the same on all ranks, or a pvar's by rank."""
    variable = get(name, *options)[name]
    assert "differs" not in variable
    return variable["per_rank"] if "class" in variable else variable["value"]


def snapshot(*options):
    return validated("dump", pvarium("snapshot", *options).stdout)


def calls(*options):
    listed = json.loads(pvarium("snapshot", *options).stdout)["snapshot"]["calls"]
    return {call["rank"]: (call["function"], call["peer"]) for call in listed}


@contextlib.contextmanager
def started(*command, **options):
    """A process in the background, under a timeout. `said()` gives all its output so far."""
    with tempfile.NamedTemporaryFile("w") as log:
        with start("timeout", 150, *command, stdout=log, stderr=log, **options) as process:
            process.said = lambda: Path(log.name).read_text(errors="replace")
            try:
                yield process
            finally:
                if process.poll() is None:
                    stop(process)


class LiveJob:
    def __init__(self, process, directory):
        self.process, self.directory = process, directory
        self.id = directory.name.removeprefix("job-")

    def pid(self, rank):
        return struct.unpack_from("q", (self.directory / f"rank-{rank}").read_bytes(), PID_AT)[0]

    def end(self, status=0):
        """Returns all that it printed."""
        Path("stop").touch()
        returned = self.process.wait(60)
        assert returned == status or (status is None and returned != 0), self.process.said()
        return self.process.said()


@contextlib.contextmanager
def live_job(ranks, *arguments, env=None):
    """A job under `pvarium run`, once each of its ranks has published."""
    earlier = set(live_directory().glob("job-*"))
    with started(*job_command(ranks, PVARIUM, "run", "--quiet", *arguments, env=env)) as process:

        def published():
            assert process.poll() is None, process.said()
            fresh = set(live_directory().glob("job-*")) - earlier
            return [path for path in fresh if len(list(path.glob("rank-*"))) == ranks]

        yield LiveJob(process, eventually(published)[0])


def on_host(host, *arguments):
    """A shell command for on_cluster."""
    return f"$CLUSTER_RSH {host} {shell(shell(PVARIUM, *arguments))}"


def until_running(*hosts):
    """A shell command for on_cluster that waits for the job's ranks on these hosts."""
    probes = [f"[[ $({on_host(host, 'jobs')} 2>&1) == *running*[0-9]-[0-9]* ]]" for host in hosts]
    return f"until {' && '.join(probes)}; do sleep 0.1; done"


def foreign_directory():
    """Root can give one away, and anybody else finds one."""
    if os.geteuid() != 0:
        return Path("/usr")
    Path("foreign").mkdir(0o777)
    os.chown("foreign", 65534, 65534)
    return Path.cwd() / "foreign"


def fetch(port, path, method="GET", timeout=30):
    with contextlib.closing(http.client.HTTPConnection("127.0.0.1", port, timeout)) as client:
        client.request(method, path)
        response = client.getresponse()
        return response.status, response.read().decode()


@contextlib.contextmanager
def exporter(*options):
    with started(PVARIUM, "serve", "--listen", "0", *options) as process:
        yield int(eventually(lambda: re.search(r"//127.0.0.1:(\d+)/", process.said()))[1])
        process.terminate()
        assert process.wait(10) == 0
