"""Every command reads a dump alike, and refuses a bad one alike."""

import json
import os
import random
from pathlib import Path

import pytest
from dumps import DATA, READERS, SAMPLE, sample, saved
from harness import PVARIUM, run, shell

pytestmark = pytest.mark.any_mpi


def outputs(path):
    return [run(PVARIUM, *reader, path).stdout for reader in READERS]


def refusals(path, readers=READERS):
    """The one message that all of them give, with a memory limit of 100 MB."""
    commands = [f"ulimit -v 100000; exec {shell(PVARIUM, *reader, path)}" for reader in readers]
    results = [run("sh", "-c", command, status=1) for command in commands]
    assert {result.stdout for result in results} == {""}
    (message,) = {result.stderr for result in results}
    assert message.startswith(f"pvarium: {path}: ") and message.count("\n") == 1
    return message


@pytest.mark.parametrize("path", sorted(DATA.glob("dump-*.json")), ids=lambda path: path.name)
def test_the_dumps_of_all_releases_open(path):
    assert all(outputs(path))


def rewritten(value, change):
    if isinstance(value, dict):
        value = {key: rewritten(item, change) for key, item in value.items()}
    elif isinstance(value, list):
        value = [rewritten(item, change) for item in value]
    return change(value)


def shuffled(dump):
    chance = random.Random(8)
    for items in [dump["pvars"], dump["cvars"], dump["traffic"]["messages"]]:
        chance.shuffle(items)
    return json.dumps(dump, sort_keys=True)


def with_extra_keys(dump):
    extra = {"note": {"deep": [[[None]]], "text": "a\0b", "huge": 10**30}}
    return json.dumps(rewritten(dump, lambda v: {**extra, **v} if isinstance(v, dict) else v))


@pytest.mark.parametrize(
    "write",
    [
        lambda dump: json.dumps(dump, separators=(",", ":")),
        lambda dump: "\ufeff" + json.dumps(dump, indent="\t").replace("\n", "\r\n") + "\r\n\r\n",
        lambda dump: json.dumps(rewritten(dump, lambda v: float(v) if type(v) is int else v)),
        shuffled,
        with_extra_keys,
    ],
)
def test_its_form_does_not_matter(write):
    Path("dump.json").write_bytes(write(sample()).encode())
    for ours, plain in zip(outputs("dump.json"), outputs(SAMPLE)):
        if plain.startswith("{"):
            ours, plain = (rewritten(json.loads(text), without_note) for text in [ours, plain])
        assert ours == plain


def without_note(value):
    return {k: v for k, v in value.items() if k != "note"} if isinstance(value, dict) else value


def test_a_pipe_is_read_twice_if_need_be():
    Path("dump.json").write_text(json.dumps({**sample(), "last": 2**64}))
    piped = run("sh", "-c", f"cat dump.json | {shell(PVARIUM, 'report', '-')}").stdout
    assert piped == run(PVARIUM, "report", SAMPLE).stdout


@pytest.mark.parametrize(
    "content, said",
    [
        (b"", "line 1, column 0: the file is empty"),
        (b'{\n  "schema": "pvarium-du', "line 2, column 23: not valid JSON in UTF-8, perhaps cut"),
        (b'{"schema": 1,\n', "line 2, column 0: not valid JSON in UTF-8, perhaps cut"),
        (b"\x1f\x8b\x08\x00\x1b[2J", "its compression is damaged"),
        (b"\x1b[2J", "line 1, column 1: not valid JSON in UTF-8: "),
        (b'{"a": 1e999}', "line 1, column 11"),
        (b"[]", "not a pvarium dump"),
        (b'{"schema": "pvarium-list/1"}', "not a pvarium dump"),
        (b'{"schema": "pvarium-dump/2", "job": 1}', "its schema is pvarium-dump/2, and this"),
        (b"[" * 10**6, "line 1, column 2049: nested beyond the depth of 2048"),
    ],
    ids=range(10),
)
def test_what_is_no_dump(content, said):
    Path("bad.json").write_bytes(content)
    assert said in refusals("bad.json")


def test_what_cannot_be_read_or_never_ends():
    assert "No such file" in refusals("missing.json")
    assert "Is a directory" in refusals(".")
    assert "line 1" in refusals("/dev/zero")
    Path("sparse.json").write_text("{")
    os.truncate("sparse.json", 2**33 + 1)
    assert "larger than the 8 GiB" in refusals("sparse.json")
    os.remove("sparse.json")


def edited(place, value):
    dump = holder = sample()
    *parents, last = [int(step) if step.isdigit() else step for step in place.split(".")]
    for step in parents:
        holder = holder[step]
    holder[last] = value
    if value is ...:
        del holder[last]
    return saved(dump)


@pytest.mark.parametrize(
    "place, value, said",
    [
        ("job", [], "job must be an object"),
        ("job.ranks", "6", "job.ranks must be a whole number"),
        ("job.ranks", 6.5, "job.ranks must be a whole number"),
        ("job.command", ["a", 1], "job.command must be an array of strings"),
        ("job.wall_seconds", -1, "job.wall_seconds must be a number that is not negative"),
        ("pvars", {}, "pvars must be an array"),
        ("pvars.2", None, "pvars[2] must be an object"),
        ("pvars.2.sum", "1", "pvars[2].sum must be a number"),
        ("pvars.3.per_rank.4", "1", "pvars[3].per_rank[4] must be a number"),
        ("cvars.1.differs", [{"ranks": "3-1"}], "cvars[1].differs[0].ranks must be numbers and"),
        ("traffic.messages.1.to", -1, "traffic.messages[1].to must be a whole number"),
        ("connections.on_host.kind", 5, "connections.on_host.kind must be a string"),
        ("connections.hosts", 3, "connections.hosts must be an array"),
        ("connections.hosts.1.ranks", "x", "connections.hosts[1].ranks must be numbers"),
    ],
)
def test_a_wrong_type_is_placed(place, value, said):
    assert said in refusals(edited(place, value))


@pytest.mark.parametrize(
    "place, value, said",
    [
        ("job.ranks", 2 * 10**9, "job.ranks is 2000000000, but a dump may have 1 to 4194304"),
        ("job.ranks", 4 * 10**6, "pvars[0].per_rank has 6 values, but job.ranks is 4000000"),
        ("cvars", ..., "cvars is missing"),
        ("pvars.1.name", ..., "pvars[1].name is missing"),
        ("cvars.0.name", "POOL_FILL", "cvars lists POOL_FILL twice"),
        ("traffic.messages.0.to", 6, "traffic.messages[0].to is 6, but the last rank is 5"),
        ("traffic.messages.0.to", 2, "traffic.messages lists the pair from 0 to 2 twice"),
    ],
)
def test_what_contradicts_the_job_is_refused_by_all_that_need_one(place, value, said):
    assert said in refusals(edited(place, value), READERS[:-1])
    assert run(PVARIUM, "map", "dump.json").stdout


def test_claimed_ranks_cost_no_memory():
    dump = sample()
    dump["job"]["ranks"] = 4 * 10**6
    dump["connections"]["hosts"][2]["ranks"] = "4-2000000000"
    dump["cvars"] = []
    for pvar in dump["pvars"]:
        del pvar["per_rank"]
    for reader in READERS:
        assert run("sh", "-c", f"ulimit -v 30000; {shell(PVARIUM, *reader, saved(dump))}").stdout
