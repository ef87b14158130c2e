"""A long job holds its memory flat."""

import re

from harness import PVARIUM, any_mpi, job, named, program, read_dump

ROUNDS = 5200
# glibc counts what its caches hold as in use.
EXACT_HEAP = {"GLIBC_TUNABLES": "glibc.malloc.tcache_count=0"}
# One of malloc's smallest blocks, lost in every fourth round, would make 20,800 bytes. The live
# thread takes 8 KB once, in its first snapshots, which may fall into the measured stretch.
MOST_GROWTH = 16384


def growth(*command):
    return max(map(int, job(2, *command, env=EXACT_HEAP, timeout=300).stdout.split()))


def added_growth(*arguments):
    """The MPI library alone runs only if there is something to blame on it."""
    soak = [program("soak"), *arguments]
    watched = growth(PVARIUM, "run", "--set=PVARIUM_ALLREDUCE_ALGORITHM=hierarchical", *soak)
    return watched - (growth(*soak[:2]) if watched > MOST_GROWTH else 0)


@any_mpi
def test_ten_million_calls_add_nothing_to_the_heap():
    assert added_growth(ROUNDS) <= MOST_GROWTH
    pvars = named(read_dump()["pvars"])
    calls = [pvar["sum"] for name, pvar in pvars.items() if re.fullmatch("mpi_.*_calls", name)]
    assert sum(calls) >= 10_000_000 and pvars["coll_allreduce_hierarchical"]["min"] > 0


@any_mpi
def test_the_soak_sees_a_small_leak():
    """It leaks one MPI_T session in each round."""
    assert added_growth(ROUNDS // 2, "leak") > MOST_GROWTH
