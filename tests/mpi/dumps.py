"""What the tests of the commands that read dumps have in common."""

import json
import re
import subprocess
from pathlib import Path

from harness import PVARIUM, SOURCE, named, run, validated

DATA = SOURCE / "tests/data"
SAMPLE = DATA / "dump-1-report.json"

# Each reads the file that follows it.
READERS = [
    ["report"],
    ["report", "--json"],
    ["report", "--html", "-"],
    ["diff", "--json", DATA / "dump-1-map.json"],
    ["export", "--format", "csv"],
    ["export", "--format", "prometheus", "--peers"],
    ["map"],
]

HOSTILE = '=1+1;@A1</script><img src=x onerror="alert(1)"><!--\x1b[2J\x9b\u202e"\\\n'


def sample():
    return json.loads(SAMPLE.read_text())


def saved(dump, path="dump.json"):
    Path(path).write_text(json.dumps(dump))
    return path


def library_pvar(name, per_rank, unit="things", var_class="counter"):
    figures = {"sum": sum(per_rank), "min": min(per_rank), "max": max(per_rank)}
    labels = {"name": name, "class": var_class, "unit": unit, "provider": "lib", "bind": "none"}
    return {**labels, **figures, "per_rank": per_rank}


def hostile_sample():
    """Each text that a user, a library or a host can choose is HOSTILE."""
    dump = sample()
    dump["job"].update(command=[HOSTILE, HOSTILE], mpi=HOSTILE)
    connections = dump["connections"]
    connections["hosts"][1]["name"] = connections["exceptions"][0]["method"] = HOSTILE
    pvar = library_pvar(HOSTILE, [1] * dump["job"]["ranks"], unit=HOSTILE)
    dump["pvars"].append({**pvar, "provider": HOSTILE, "description": HOSTILE})
    differs = [{"ranks": "0", "value": HOSTILE}, {"ranks": "1-5", "value": "-x"}]
    named(dump["cvars"])["POOL_FILL"].update(value=HOSTILE, differs=differs)
    return dump


def report(path="pvarium.json"):
    text = run(PVARIUM, "report", path).stdout
    assert max(map(len, text.splitlines())) <= 80
    return text


def sections(text):
    """The lines under each heading, split into cells."""
    parts = re.split(r"^(\S.*)\n", text, flags=re.M)[1:]
    return {
        title: [re.split(r"  +", line.strip()) for line in body.splitlines() if line]
        for title, body in zip(parts[::2], parts[1::2])
    }


def findings(path="pvarium.json"):
    """Each one on a single line."""
    listed = "".join(re.findall(r"^Findings(\n(?:(?: .*)?\n)*)", report(path), re.M))
    return [" ".join(finding.split()) for finding in re.split(r"\n  \d\. ", listed)[1:]]


def verdict(path="pvarium.json", *options):
    return validated("report", run(PVARIUM, "report", "--json", *options, path).stdout)


def found(title, path="pvarium.json"):
    """The finding that begins so, or None."""
    return next((finding for finding in findings(path) if finding.startswith(title)), None)


def samples(page):
    """The series of a page that passes Prometheus's own check."""
    checked = subprocess.run(
        ["promtool", "check", "metrics"], input=page.encode(), capture_output=True, timeout=60
    )
    assert checked.returncode == 0, checked.stderr
    lines = [line.rsplit(" ", 1) for line in page.splitlines() if not line.startswith("#")]
    assert len(dict(lines)) == len(lines)
    return {series: float(value) for series, value in lines}
