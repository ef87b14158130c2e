"""pvarium export against promtool and Python's CSV reader, and the queries in the manual."""

import csv
import io
import json
import re
import shutil
from pathlib import Path

import pytest
from dumps import DATA, HOSTILE, SAMPLE, hostile_sample, library_pvar, sample, samples, saved
from harness import POOL, PVARIUM, SCRIPT, SOURCE, any_mpi, named, record, run

pytestmark = pytest.mark.any_version

MANUAL = (SOURCE / "docs/metrics.md").read_text()


def metrics(path, *options):
    return samples(run(PVARIUM, "export", "--format", "prometheus", *options, path).stdout)


def table(path, **dialect):
    text = run(PVARIUM, "export", "--format=CSV", path).stdout
    return list(csv.reader(io.StringIO(text), **dialect))


def expected_rows(dump):
    for pvar in dump["pvars"]:
        for rank, value in enumerate(pvar["per_rank"]):
            yield "pvar", pvar["name"], pvar["class"], rank, value
    everywhere = f"0-{dump['job']['ranks'] - 1}"
    for cvar in dump["cvars"]:
        for group in cvar.get("differs", [{"ranks": everywhere, "value": cvar["value"]}]):
            for ends in [span.split("-") for span in group["ranks"].split(",")]:
                for rank in range(int(ends[0]), int(ends[-1]) + 1):
                    yield "cvar", cvar["name"], "", rank, group["value"]


def test_every_variable_of_a_real_job():
    actions = ["t-init", f"load={POOL}", "pool=2000", "pass=3x1000", "0:bulk=1", "1:receive=0"]
    env = {"PVARIUM_INTEGER_TIMERS": "on"}
    dump = record(2, "--all", SCRIPT, "init", *actions, "1:on=PVARIUM_QUIET", "finalize", env=env)
    found = metrics("pvarium.json", "--job", "7")
    first = '{job_id="7",rank="0"'
    nanoseconds = named(dump["pvars"])["mpi_time"]["per_rank"][0]
    for series, value in {
        f"pvarium_mpi_sendrecv_calls_total{first}}}": 3,
        f"pvarium_mpi_time_seconds_total{first}}}": nanoseconds / 1e9,
        f"pvarium_pool_peak_bytes{first}}}": 2000,
        f'pvarium_message_size_bytes_bucket{first},le="511"}}': 0,
        f'pvarium_message_size_bytes_bucket{first},le="1023"}}': 3,
        f'pvarium_message_size_bytes_bucket{first},le="+Inf"}}': 4,
        f"pvarium_message_size_bytes_sum{first}}}": 3000 + 2**23,
        'pvarium_job_complete{job_id="7"}': 1,
    }.items():
        assert found[series] == value
    assert "peer=" not in "".join(found)
    pairs = metrics("pvarium.json", "--job", "7", "--peers")
    assert pairs[f'pvarium_peer_bytes_sent_total{first},peer="1"}}'] == 3000 + 2**23

    head, *rows = table("pvarium.json")
    assert f"\n{','.join(head)}\n" in MANUAL
    rows = [row for row in rows if row[0] in ["pvar", "cvar"]]
    assert {row[6] for row in rows} == {dump["connections"]["hosts"][0]["name"]}
    cells = {(*row[:3], int(row[5]), row[7]): row[8] for row in rows}
    assert len(cells) == len(rows)
    for *key, value in expected_rows(dump):
        for index, element in enumerate(value) if isinstance(value, list) else [("", value)]:
            cell = cells.pop((*key, str(index)), None)
            if isinstance(element, float):
                assert float(cell) == pytest.approx(element, rel=1e-14)
            elif isinstance(element, str):
                assert cell.replace("'", "") == element.replace("'", "")
            else:
                assert (cell or "null") == json.dumps(element)
    assert cells == {}


@any_mpi
@pytest.mark.parametrize(
    "name, unit, var_class, metric, value",
    [
        ("wait_ms", "ms", "timer", "wait_seconds_total", 0.005),
        ("wait_milliseconds", "milliseconds", "level", "wait_seconds", 0.005),
        ("Heap.KiB", "KiB", "size", "heap_bytes", 5120),
        ("load", "percent", "level", "load_ratio", 0.05),
        ("retry_counter", "things", "counter", "retry_counterx_total", 5),
        ("plan_b_kilobytes", "unknown", "level", "plan_bx_kilobytesx", 5),
        ("queue_count", "things", "level", "queue_count_value", 5),
        ("io_bytes_sum", "bytes", "level", "io_bytes_sum_value", 5),
        ("total", "things", "level", "total_value", 5),
        ("job_ranks", "things", "level", "job_ranks_2", 5),
    ],
)
def test_any_name_and_unit_obeys_the_rules(name, unit, var_class, metric, value):
    dump = sample()
    dump["pvars"].append(library_pvar(name, [5] * 6, unit, var_class))
    assert metrics(saved(dump), "--job=1")[f'pvarium_{metric}{{job_id="1",rank="0"}}'] == value


@any_mpi
def test_foreign_text_stays_text():
    path = saved(hostile_sample())
    series = "".join(metrics(path, "--job", b'"\xff\n'))
    assert r'host="=1+1;@A1</script><img src=x onerror=\"alert(1)\">' in series
    assert 'job_id="\\"\ufffd\\n"' in series and not re.search("[\x1b\x9b\u202e]", series)

    assert {len(row) for row in table(path)} == {9}
    shown = "'=1+1;'@A1" + HOSTILE[8:].replace("\x1b", "?").replace("\x9b\u202e", "?????")
    assert ["cvar", "POOL_FILL", "", "", "pool", "0", "node-a", "", shown] in table(path)
    for delimiter in ",;\t":
        cells = [cell for row in table(path, delimiter=delimiter) for cell in row]
        assert not [cell for cell in cells if re.match(r"\s*([=+@]|-\D)", cell)]


@any_mpi
def test_a_snapshot_has_rows_only_for_the_ranks_that_it_saw():
    dump = json.loads((DATA / "dump-1-live.json").read_text())
    dump["snapshot"]["seen"] = "0-2"
    dump["unreadable"] = [{"kind": "cvar", "name": "PVARIUM_QUIET", "ranks": "1", "reason": "?"}]
    assert [row[5] for row in table(saved(dump)) if row[1] == "PVARIUM_QUIET"] == ["0", "2"]
    assert metrics("dump.json")['pvarium_job_running{job_id="4711"}'] == 1


@any_mpi
@pytest.mark.parametrize("options", [[], ["--format=xml"], ["--format=csv", "--peers"]])
def test_wrong_usage_names_the_formats(options):
    assert "prometheus" in run(PVARIUM, "export", *options, SAMPLE, status=2).stderr


@any_mpi
def test_the_manuals_jq_queries():
    dump = sample()
    pvars = named(dump["pvars"])
    shutil.copy(SAMPLE, "job.json")
    lines = re.findall(r"^jq .*", MANUAL, re.M)
    times, pair, calls, cvars = (json.loads(run("sh", "-c", line).stdout) for line in lines)
    assert times == pvars["mpi_time"]["per_rank"]
    assert pair["bytes"] == max(pair["bytes"] for pair in dump["traffic"]["messages"])
    assert calls == dict(mpi_sendrecv_calls=1200, mpi_allreduce_calls=6, mpi_cart_create_calls=6)
    assert cvars == ["PVARIUM_QUIET"]


@any_mpi
def test_the_manuals_promql_queries():
    dump = sample()
    pvars = named(dump["pvars"])
    block = re.search(r"```promql\n(.*?)```", MANUAL, re.S)[1]
    share, by_host, median = (line for line in block.splitlines() if not line.startswith("#"))
    answers = [
        (share, '{job_id="1"}', pvars["mpi_time"]["sum"] / 6 / dump["job"]["wall_seconds"]),
        (f"count({by_host})", "{}", 3),
        (f"max({by_host})", "{}", sum(pvars["total_bytes_sent"]["per_rank"][:2])),
        (median, "{}", (2047 + 4095) / 2),
    ]
    test = {
        "input_series": [
            {"series": series, "values": f"{value:.12f}"}
            for series, value in metrics(SAMPLE, "--job=1").items()
        ],
        "promql_expr_test": [
            {
                "expr": f"abs(({query}) - {value}) < bool 1e-6",
                "exp_samples": [{"labels": labels, "value": 1}],
            }
            for query, labels, value in answers
        ],
    }
    Path("test.yml").write_text(json.dumps({"tests": [{"interval": "1m", **test}]}))
    assert "SUCCESS" in run("promtool", "test", "rules", "test.yml").stdout
