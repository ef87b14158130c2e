"""What the tests of the connection map have in common."""

import pytest
from harness import (
    IS_MPICH,
    LOOPBACK,
    MPI_NAME,
    PVARIUM,
    launcher,
    named,
    on_cluster,
    read_dump,
    shell,
    shim,
)


def method(name, kind, evidence):
    return {"method": name, "kind": kind, "evidence": evidence}


UNUSED = method("n/a", "unknown", "none")
UNKNOWN = method("unknown", "unknown", "none")
SELF = method("self", "self", "inferred")
OWN_SHM = method("shm", "shared-memory", "inferred")
UCX_SHM = method("ucx=sysv;memory,cma;memory", "shared-memory", "observed")
UCX_TCP = method("ucx=tcp;eth0", "tcp", "observed")
BTL_SHM = method("vader" if MPI_NAME < "Open MPI 5" else "sm", "shared-memory", "selected")
BTL_TCP = method("tcp", "tcp", "selected")

# With default settings.
LAYER = "ucx" if IS_MPICH else "ob1"
ON_HOST = UCX_SHM if MPI_NAME == "MPICH 4.0.2" else OWN_SHM if IS_MPICH else BTL_SHM
OFF_HOST = UCX_TCP if IS_MPICH else BTL_TCP

OVER_UCX = {
    "OMPI_MCA_pml": "ucx",
    "OMPI_MCA_pml_ucx_tls": "any",
    "OMPI_MCA_pml_ucx_devices": "any",
}

TWO_HOSTS = {"node-a": 2, "node-b": 2}
THREE_HOSTS = {**TWO_HOSTS, "node-c": 2}

needs_local_tcp = pytest.mark.skipif(
    IS_MPICH and MPI_NAME != "MPICH 4.0.2", reason="own-shm: UCX_TLS does not reach local ranks"
)


def without_shared_memory(condition):
    """The words before a command, which take shared memory from the ranks that meet it."""
    tcp_only = "export UCX_TLS=tcp,self OMPI_MCA_btl=tcp,self"
    return ["sh", "-c", f'if [ {condition} ]; then {tcp_only}; fi; exec "$@"', "sh"]


def cluster_job(hosts, *command, env=None):
    """A shell command. `env` is set in the ranks, beside the shim that yields the core."""
    defaults = {"LD_PRELOAD": shim("yield"), "OMPI_MCA_btl": LOOPBACK["OMPI_MCA_btl"]}
    settings = {**defaults, **(env or {})}
    assignments = [f"{name}={value}" for name, value in settings.items()]
    return shell(*launcher(sum(hosts.values()), hosts), "env", *assignments, *command)


def cluster_map(hosts, *arguments, env=None):
    on_cluster(hosts, cluster_job(hosts, PVARIUM, *arguments, env=env))
    return read_dump()["connections"]


def pairs(links):
    return {(link["from"], link["to"]) for link in links}


def methods_of_rank(dump, rank):
    """By peer."""
    pvars = named(dump["pvars"])
    lines = pvars["map_methods"]["per_rank"][rank].splitlines()
    return [method(*lines[n].split("\t")) for n in pvars["peer_method"]["per_rank"][rank]]
