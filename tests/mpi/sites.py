"""What the tests of call sites, regions, files and the timeline have in common."""

import collections
import re
from pathlib import Path

import pytest
from harness import SOURCE, SOURCES, compile_program, named, program

SITES = program("sites")


def line_of(word, path=SOURCES / "sites.c"):
    """That of the one line with that word as its comment."""
    (number,) = [
        number
        for number, text in enumerate(Path(path).read_text().splitlines(), 1)
        if re.search(rf"(/\*|!|#|//) {word}( \*/)?$", text)
    ]
    return number


def build_sites(*options):
    return compile_program(f"-I{SOURCE}/src/include", SOURCES / "sites.c", "-pthread", *options)


def sites_at(holder, word, **options):
    return [site for site in holder["call_sites"] if site.get("line") == line_of(word, **options)]


def site_at(holder, word, **options):
    (site,) = sites_at(holder, word, **options)
    return site


def about(seconds):
    """A sleep is never short, but on a busy machine it is long, and a rank may come late to it."""
    return pytest.approx(seconds * 1.2, abs=0.03 + seconds * 0.35)


def check_sums(dump):
    """The sites of each function sum to its counters."""
    pvars, sums = named(dump["pvars"]), collections.Counter()
    for site in dump["call_sites"]:
        for figure, key in [("calls", "calls"), ("bytes", "bytes"), ("time", "seconds")]:
            sums[f"{site['function'].lower()}_{figure}"] += site[key]
    counted = {
        name: pytest.approx(pvar["sum"], rel=1e-9, abs=1e-9)
        for name, pvar in pvars.items()
        if re.fullmatch(r"mpi_\w+_(calls|bytes|time)", name)
    }
    assert counted and +sums == counted
