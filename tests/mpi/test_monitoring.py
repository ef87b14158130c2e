"""pvarium serve under a real Prometheus, with the dashboard's queries and the alerting rules."""

import contextlib
import json
import re
import socket
import urllib.parse
from pathlib import Path

import pytest
from dumps import DATA
from harness import IS_MPICH, SCRIPT, SOURCE, run
from installs import needs_serve
from lives import STEERED, eventually, exporter, fetch, live_job, started

pytestmark = pytest.mark.any_mpi

MONITORING = SOURCE / "share/monitoring"
OVER_TCP = {"UCX_TLS": "tcp,self"} if IS_MPICH else {"OMPI_MCA_btl": "tcp,self"}


@contextlib.contextmanager
def prometheus(target):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    scrape = {"job_name": "pvarium", "static_configs": [{"targets": [f"127.0.0.1:{target}"]}]}
    settings = {"global": {"scrape_interval": "500ms"}, "scrape_configs": [scrape]}
    Path("prometheus.yml").write_text(json.dumps(settings))
    options = ["--config.file=prometheus.yml", "--storage.tsdb.path=data"]
    with started("prometheus", *options, f"--web.listen-address=127.0.0.1:{port}") as process:
        eventually(lambda: "ready to receive" in process.said())

        def query(text):
            answer = fetch(port, "/api/v1/query?" + urllib.parse.urlencode({"query": text}))[1]
            return [float(item["value"][1]) for item in json.loads(answer)["data"]["result"]]

        yield query


@needs_serve
@pytest.mark.lengthy
def test_prometheus_scrapes_a_running_job():
    with exporter() as port, prometheus(port) as query, live_job(2, STEERED) as live:
        eventually(lambda: any(query("min(rate(pvarium_steered_rounds_total[4s]))")))
        assert query(f'count(pvarium_mpi_time_seconds_total{{job_id="{live.id}"}})') == [2]
        assert query("sum(pvarium_steered_guarded_bytes)") == [40 + 41]
        sizes = "sum by (le) (pvarium_message_size_bytes_bucket)"
        (median,) = query(f"histogram_quantile(0.5, {sizes})")
        assert 7 < median <= 15
        scraped = query("max(pvarium_steered_rounds_total)")[0]
        assert 0 < scraped <= int(live.end())


def panels(query, job_id):
    """By title, the values of all of a panel's queries, filled in as Grafana would."""

    def fill(target):
        return target["expr"].replace("$job_id", job_id).replace("$__rate_interval", "3s")

    dashboard = json.loads((MONITORING / "dashboard.json").read_text())
    return {
        panel["title"]: [query(fill(target)) for target in panel["targets"]]
        for panel in dashboard["panels"]
    }


@needs_serve
def test_every_panel_and_rule_finds_its_figures_in_real_jobs():
    hang = [SCRIPT, "init", "0:send=1", "1:receive=0", "0:receive=1", "await=stop", "exit=0"]
    with (
        exporter() as port,
        prometheus(port) as query,
        live_job(2, STEERED, env={"SLURM_JOB_ID": "busy"}),
        live_job(2, *hang, env={"SLURM_JOB_ID": "hung", **OVER_TCP}),
    ):
        eventually(lambda: all(all(answers) for answers in panels(query, "busy").values()))
        eventually(lambda: panels(query, "hung")["Transports"][0])
        busy, hung, both = (panels(query, job_id) for job_id in ["busy", "hung", ".*"])
        assert (both["Running jobs"], both["Ranks"], busy["Ranks"]) == ([[2]], [[4]], [[2]])
        assert busy["Stuck ranks"] == [[0]] and busy["Transports"] == [[2]]
        assert all(0 < value <= 1 for (value,) in busy["Efficiency"])
        (mean,), (least,) = busy["Share of time in MPI"]
        assert 0 < least <= mean <= 1
        assert busy["Bytes sent"][0][0] == pytest.approx(8 * busy["Messages sent"][0][0], rel=0.2)
        assert max(hung["Longest calls under way"][0]) > 1

        tcp = query('pvarium_rank_transport_info{job_id="hung", kind="tcp", reach="on-host"}')
        title = "Ranks on TCP within a host"
        assert (busy[title], hung[title]) == ([[0]], [[len(tcp)]])
        assert tcp or not query('pvarium_rank_transport_info{job_id="hung", method=~"ucx.*|tcp"}')
        assert not query('pvarium_rank_transport_info{reach="off-host"}')

        named = set(re.findall(r"pvarium_\w+", (MONITORING / "alerts.yml").read_text()))
        assert len(named) == 4 and all(query(name) for name in named)


def test_the_rules_fire_for_each_fault_and_not_for_what_is_near_it():
    assert "3 rules found" in run("promtool", "check", "rules", MONITORING / "alerts.yml").stdout
    run("promtool", "test", "rules", DATA / "alerts_test.yml")
