"""What the tests of jobs with a planted cause have in common."""

import pytest
from harness import PVARIUM, SOURCES, job, named, program, read_dump, record

PLANTED = program("planted")


def planted(name, ranks, *options, **more):
    return record(ranks, *options, PLANTED, name, **more)


def planted_in_quiet(name, ranks, *wrapper):
    """For a job that needs its cores. It is run again while other work has them."""
    for _ in range(30):
        job(ranks, *wrapper, PVARIUM, "run", PLANTED, name)
        dump = read_dump()
        if named(dump["pvars"])["run_queue_time"]["max"] < 0.08 * dump["job"]["wall_seconds"]:
            break
    return dump


def line_of(comment):
    lines = (SOURCES / "planted.c").read_text().splitlines()
    return next(place for place, line in enumerate(lines, 1) if f"/* {comment} */" in line)


def within_a_tenth(seconds):
    return pytest.approx(seconds, rel=0.1)
