"""Runs real jobs for the tests. `make check` describes the build in TEST_ variables."""

import contextlib
import gzip
import json
import os
import re
import shlex
import signal
import subprocess
from pathlib import Path

import jsonschema
import pytest

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["TEST_BUILD"])
MPIEXEC = os.environ["TEST_MPIEXEC"]
PVARIUM = BUILD / "pvarium"
PROVIDER = BUILD / ".libs/libpvarium.so"
SOURCES = SOURCE / "tests/mpi/programs"
STENCIL = BUILD / "tools/examples/stencil"
RING = BUILD / "tools/examples/ring"
POOL = BUILD / "tools/examples/.libs/libpool.so"
CLUSTER = SOURCE / "tests/cluster.sh"
MPI_NAME = re.search(r'BUILT_MPI_NAME "(.*)"', (BUILD / "config.h").read_text())[1]
MPI_LIBRARY = re.search(r'BUILT_MPI_LIBRARY "(.*)"', (BUILD / "config.h").read_text())[1]
RUNTIME_NAME = re.search(r'BUILT_RUNTIME "(.*)"', (BUILD / "config.h").read_text())[1]
RUNTIME = BUILD / f".libs/pvarium/{RUNTIME_NAME}.so"
IS_MPICH = MPI_NAME.startswith("MPICH")

# The user's own settings would change the transports and variables that the tests expect.
SETTINGS = ("PVARIUM_", "UCX_", "FI_", "MPIR_CVAR_", "HYDRA_", "OMPI_MCA_")
BASE_ENV = {
    **{name: value for name, value in os.environ.items() if not name.startswith(SETTINGS)},
    "LC_ALL": "C",
    "OMPI_ALLOW_RUN_AS_ROOT": "1",
    "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
    # It would spin wherever it believes that each rank has a core, as on made-up hosts.
    "OMPI_MCA_mpi_yield_when_idle": "1",
    # The search for devices is a third of a short job's time.
    "HWLOC_COMPONENTS": "-linuxio,-pci,-opencl,-x86",
    "HWLOC_PLUGINS_PATH": "/nowhere",
}
LOOPBACK = {
    "UCX_NET_DEVICES": "lo",
    "FI_TCP_IFACE": "lo",
    "HYDRA_IFACE": "lo",
    "OMPI_MCA_btl": "^ofi",  # it takes Open MPI 5 a second to find that there is no such network
    "OMPI_MCA_btl_tcp_if_include": "lo",
    "OMPI_MCA_oob_tcp_if_include": "lo",
}

# Open MPI's launcher says this when a remote shell that it forked wins a harmless race with it.
LAUNCHER_RACE = re.compile(r"\[\S+\] plm:[rs]sh: Warning: setpgid\(.*\n")

# The pvars that a dump has as rows, and those that change whatever the program does.
OF_ITEMS = re.compile(r"(site|region|file|timeline|wait)_|comm_(labels|calls|bytes|time)$")
OF_MACHINE = re.compile(
    r"process_id|overhead_|cpu_time|run_queue_|involuntary_|peak_memory|network_|infiniband_"
)

# A reason begins with a tag, which TEST_EXPECTED_SKIPS must list if it is set.
needs_mpich = pytest.mark.skipif(not IS_MPICH, reason="open-mpi: this is about MPICH")
needs_open_mpi = pytest.mark.skipif(IS_MPICH, reason="mpich: this is about Open MPI")
needs_mpi_4 = pytest.mark.skipif(not IS_MPICH, reason="open-mpi: it has no MPI_T events")
needs_sessions = pytest.mark.skipif(
    MPI_NAME.startswith("Open MPI 4"), reason="no-sessions: this MPI has none"
)
needs_all_through_ucx = pytest.mark.skipif(
    MPI_NAME != "MPICH 4.0.2", reason="own-shm: only Debian's MPICH sends everything through UCX"
)

# CI runs such tests on one MPI only, and on one version of each.
any_mpi = pytest.mark.any_mpi
any_version = pytest.mark.any_version


def has_runtime_for(abi):
    return any(RUNTIME.parent.glob(f"{abi}-*"))


def program(name):
    return BUILD / "tests/mpi/programs" / name


def shim(name):
    return BUILD / "tests/mpi/shims/.libs" / f"{name}.so"


SCRIPT = program("script")


def preload(*libraries):
    return {"LD_PRELOAD": ":".join(map(str, libraries))}


def words(command):
    return [os.fsdecode(word) if isinstance(word, bytes) else str(word) for word in command]


def start(*command, env=None, network=LOOPBACK, stdout=subprocess.PIPE, stderr=subprocess.PIPE):
    environment = {**BASE_ENV, **network, **(env or {})}
    return subprocess.Popen(
        words(command),
        env=dict(zip(environment, words(environment.values()))),
        stdin=subprocess.DEVNULL,
        stdout=stdout,
        stderr=stderr,
        encoding="utf-8",
        errors="replace",
        start_new_session=True,
    )


def stop(process):
    """A launcher takes its ranks with it only if it is asked first."""
    process.terminate()
    with contextlib.suppress(subprocess.TimeoutExpired):
        process.wait(timeout=5)
    with contextlib.suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)


def run(*command, status=0, timeout=90, **options):
    """Runs a command under a timeout. `status` is the expected one, or None for any."""
    with start(*command, **options) as process:
        try:
            out, err = process.communicate(timeout=timeout)
        except subprocess.TimeoutExpired:
            stop(process)
            pytest.fail(f"timed out: {shlex.join(words(command))}")
    assert status is None or process.returncode == status, f"{out}\n{err}"
    err = LAUNCHER_RACE.sub("", err)
    return subprocess.CompletedProcess(command, process.returncode, out, err)


def launcher(ranks, hosts=None):
    """The words before a program. `hosts` maps a name to its number of ranks."""
    command = [MPIEXEC] if IS_MPICH else [MPIEXEC, "--oversubscribe", "--bind-to", "none"]
    if hosts:
        slots = ",".join(f"{name}:{count}" for name, count in hosts.items())
        command += ["-hosts" if IS_MPICH else "-H", slots]
    return [*command, "-n", ranks]


def launch_of(*programs):
    """A launch with one rank of each program, which is a list of words."""
    command = [*launcher(1), *programs[0]]
    for further in programs[1:]:
        command += [":", "-n", 1, *further]
    return command


def job_command(ranks, *command, env=None, hosts=None):
    """Sets `env` in the ranks only, where LD_PRELOAD defaults to the shim that yields the core."""
    settings = {**preload(shim("yield")), **(env or {})}
    assignments = [f"{name}={words([value])[0]}" for name, value in settings.items()]
    return [*launcher(ranks, hosts), "env", *assignments, *command]


def job(ranks, *command, env=None, **options):
    return run(*job_command(ranks, *command, env=env), **options)


def passes(ranks, name, *arguments, behind=(), env=None):
    """Runs a cmocka program with the provider preloaded."""
    env = {**preload(PROVIDER, shim("yield"), *behind), **(env or {})}
    assert "[  PASSED  ]" in job(ranks, program(name), *arguments, env=env).stderr


def on_cluster(hosts, shell_script, env=None, **options):
    """Runs a shell script on the head node of a private network of these hosts."""
    if run(CLUSTER, "true", status=None).returncode != 0:
        pytest.skip("no-namespaces: this machine does not allow network namespaces")
    settings = {"CLUSTER_HOSTS": " ".join(hosts), **(env or {})}
    return run(CLUSTER, "bash", "-ec", shell_script, env=settings, network={}, **options)


def shell(*command):
    return shlex.join(words(command))


def compile_without_mpi(name, *arguments):
    run(*shlex.split(os.environ["TEST_CC"]), "-o", name, *arguments)
    return Path.cwd() / name


def compile_program(*arguments):
    return compile_without_mpi("program", *arguments, *shlex.split(os.environ["TEST_MPI_LIBS"]))


def validated(kind, text):
    def refuse(constant):
        raise ValueError(f"{constant} is not JSON")

    document = json.loads(text, parse_constant=refuse)
    path = SOURCE / f"json-schemas/{kind}.schema.json"
    schema = json.loads(path.read_text())
    jsonschema.Draft202012Validator.check_schema(schema)
    resolver = jsonschema.RefResolver(path.as_uri(), schema)
    jsonschema.Draft202012Validator(schema, resolver=resolver).validate(document)
    return document


def read_dump(path="pvarium.json"):
    content = Path(path).read_bytes()
    content = gzip.decompress(content) if str(path).endswith(".gz") else content
    return validated("dump", content.decode("utf-8"))


def record(ranks, *arguments, **options):
    """The dump of a job under `pvarium run`."""
    job(ranks, PVARIUM, "run", *arguments, **options)
    return read_dump()


def named(variables):
    return {variable["name"]: variable for variable in variables}


def key_paths(value, path=""):
    if isinstance(value, list):
        return {path}.union(*(key_paths(item, path) for item in value))
    if isinstance(value, dict):
        return {path}.union(*(key_paths(item, f"{path}.{key}") for key, item in value.items()))
    return {path}
