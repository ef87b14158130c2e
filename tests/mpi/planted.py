"""What the tests of jobs with a planted cause have in common."""

import pytest
from harness import SOURCES, named, program, record

PLANTED = program("planted")


def planted(name, ranks, *options, **more):
    return record(ranks, *options, PLANTED, name, **more)


def planted_in_quiet(name, ranks):
    """For a job that needs its cores. It is run again if other work has had them."""
    for _ in range(4):
        dump = planted(name, ranks)
        queued = named(dump["pvars"]).get("run_queue_time", {"max": 0})["max"]
        if queued < 0.08 * dump["job"]["wall_seconds"]:
            break
    return dump


def line_of(comment):
    lines = (SOURCES / "planted.c").read_text().splitlines()
    return next(place for place, line in enumerate(lines, 1) if f"/* {comment} */" in line)


def within_a_tenth(seconds):
    return pytest.approx(seconds, rel=0.1)
