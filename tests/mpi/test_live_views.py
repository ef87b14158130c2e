"""pvarium top in a real terminal, and pvarium serve."""

import contextlib
import os
import re
import signal
import socket
import sys
from pathlib import Path

import pytest
from dumps import samples
from harness import BUILD, POOL, PVARIUM, SCRIPT, named, on_cluster, run, shell, validated
from installs import needs_serve, needs_top
from lives import STEERED, eventually, exporter, fetch, get, live_job, pvarium, value_of

pytestmark = pytest.mark.any_mpi

HANG = [SCRIPT, "init", "0:receive=2", "1:sum", "await=stop", "exit=0"]


def rows(text):
    """By rank, the state, call and peer."""
    found = re.findall(r"^ *(\d+) \S+ +(\w+) +(\S+) +(\S+) ", text, re.M)
    return {int(rank): tuple(rest) for rank, *rest in found}


@needs_top
def test_a_rank_that_waits_in_mpi_finalize_is_in_mpi():
    with live_job(2, SCRIPT, "init", "0:await=stop", "finalize") as live:
        row = r"STUCK +MPI_Finalize .* s +(\d+)%"
        assert eventually(lambda: re.search(row, pvarium("top").stdout))[1] == "100"
        live.end()


@needs_top
def test_top_prints_plain_text_without_a_terminal():
    with live_job(2, STEERED) as live:

        def rates():
            found = re.findall(r"(\d+)% +([\d.]+) +([\d.]+) (B|KiB) ", pvarium("top").stdout)
            return len(found) == 2 and all(float(rate) > 0 for _, rate, *_ in found) and found

        for share, messages, sent, unit in eventually(rates):
            assert 0 <= int(share) <= 100 and float(messages) < 1000  # each round sleeps 1 ms
            in_bytes = float(sent) * (1024 if unit == "KiB" else 1)
            assert in_bytes == pytest.approx(8 * float(messages), rel=0.02)
        text = pvarium("top").stdout
        assert text.startswith(f"job {live.id}, running, all 2 ranks") and "\x1b" not in text
        assert "no rank is stuck" in text

        os.kill(live.pid(1), signal.SIGSTOP)
        try:
            eventually(lambda: "silent: 1; stuck in a call: 0" in pvarium("top").stdout)
        finally:
            os.kill(live.pid(1), signal.SIGCONT)
        live.end()


@needs_top
def test_a_long_name_widens_its_column_in_every_row():
    with live_job(2, SCRIPT, "init", "0:swap=1", "await=stop"):
        text = eventually(lambda: "MPI_Sendrecv_replace" in (out := pvarium("top").stdout) and out)
    table = text.splitlines()[2:]
    column = table[0].index(" COMM")
    assert len(table) == 3 and [row[column - 1] + row[column] for row in table[1:]] == ["0 "] * 2
    assert column - max(len(table[1].split()[1]), len("HOST")) <= 80 - len("HOST")


@contextlib.contextmanager
def terminal(command, lines):
    def tmux(*arguments, **options):
        return run("tmux", "-S", "tmux.socket", "-f", "/dev/null", *arguments, **options).stdout

    tmux(
        "new-session",
        "-d",
        "-x",
        80,
        "-y",
        lines,
        f"timeout --foreground 120 {command}; " "echo status $?; sleep 120",
    )
    try:
        yield tmux
    finally:
        tmux("kill-server")


@needs_top
def test_a_stuck_rank_stands_out_in_a_terminal():
    with live_job(3, *HANG), terminal(shell(PVARIUM, "top", "--stuck", 1), lines=6) as tmux:

        def screen():
            return tmux("capture-pane", "-p")

        culprit_first = {2: ("AWAY", "-", "-"), 0: ("STUCK", "MPI_Recv", "2")}
        eventually(lambda: list(rows(screen()).items()) == list(culprit_first.items()))
        eventually(lambda: "away from MPI: 2; stuck in a call: 0-1" in screen())
        eventually(lambda: re.search(r"MPI_Recv +2 +[\d.]+ s +100%", screen()))
        assert re.search(r"\x1b\[[\d;]*7m", tmux("capture-pane", "-p", "-e"))
        tmux("send-keys", "Down")
        eventually(lambda: rows(screen()).get(1) == ("STUCK", "MPI_Allreduce", "-"))
        tmux("resize-window", "-x", 30, "-y", 12)
        eventually(lambda: "rows 1-3 of 3" in screen())
        tmux("send-keys", "q")
        eventually(lambda: "status 0" in screen())


@needs_top
def test_top_ends_with_its_job():
    with live_job(2, STEERED) as live, terminal(shell(PVARIUM, "top"), lines=24) as tmux:
        eventually(lambda: len(rows(tmux("capture-pane", "-p"))) == 2)
        assert not re.search(r"\x1b\[[\d;]*7m", tmux("capture-pane", "-p", "-e"))
        live.end()
        eventually(lambda: "has ended\nstatus 0" in tmux("capture-pane", "-p"))


@needs_serve
def test_serve_exports_all_jobs_and_changes_nothing():
    Path('a"\\\nb').symlink_to(SCRIPT)
    talk = ["init", f"load={POOL}", "pool=2000", "0:send=1", "1:receive=0"]
    rest = ["0:bulk=1", "1:receive=0", "await=stop", "finalize"]
    with exporter() as port, exporter("--peers") as port_with_peers:
        assert samples(fetch(port, "/metrics")[1]) == {"pvarium_skipped_files{}": 0}
        with (
            live_job(2, './a"\\\nb', *talk, *rest, env={"SLURM_JOB_ID": "1"}) as live,
            live_job(1, STEERED, env={"SLURM_JOB_ID": "2", "PVARIUM_INTEGER_TIMERS": "on"}),
        ):
            eventually(lambda: value_of("total_messages_sent", "--job=1") == [2, 0])
            eventually(lambda: value_of("mpi_time", "--job=2")[0] > 0)
            eventually(lambda: pvarium("get", "pool_peak", "--job=1", status=None).returncode == 0)
            eventually(lambda: value_of("pool_peak", "--job=1") == [2000, 2000])
            (live.directory / "rank-7").write_text("garbage")
            page = fetch(port, "/metrics")[1]
            found = samples(page)
            first = '{job_id="1",rank="0"'
            for series, value in {
                f"pvarium_mpi_send_calls_total{first}}}": 2,
                f"pvarium_total_bytes_sent_total{first}}}": 2**23 + 1,
                f'pvarium_message_size_bytes_bucket{first},le="0"}}': 0,
                f'pvarium_message_size_bytes_bucket{first},le="8388607"}}': 1,
                f'pvarium_message_size_bytes_bucket{first},le="16777215"}}': 2,
                f"pvarium_message_size_bytes_sum{first}}}": 2**23 + 1,
                f"pvarium_pool_peak_bytes{first}}}": 2000,
                f'pvarium_pool_taken_by_size_total{first},index="1"}}': 1,
                'pvarium_job_ranks{job_id="1"}': 2,
                "pvarium_skipped_files{}": 1,
            }.items():
                assert found[series] == value
            assert 0 < found['pvarium_mpi_time_seconds_total{job_id="2",rank="0"}'] < 150
            assert r'program="./a\"\\\nb"' in page and "peer" not in "".join(found)
            pairs = samples(fetch(port_with_peers, "/metrics")[1])
            assert pairs[f'pvarium_peer_messages_sent_total{first},peer="1"}}'] == 2

            dump = validated("dump", fetch(port, "/jobs/1")[1])
            assert named(dump["pvars"])["mpi_send_calls"]["per_rank"] == [2, 0]
            assert fetch(port, "/") == (200, "/metrics\n/jobs/1\n/jobs/2\n")
            for path in ["/jobs/3", "/jobs/", "/jobs/1/../2", "/jobs/%2e%2e", "/metric"]:
                assert fetch(port, path)[0] == 404
            assert [fetch(port, "/jobs/1", verb)[0] for verb in ["PUT", "DELETE"]] == [405] * 2
            assert fetch(port, "/metrics", "HEAD") == (200, "")
        assert f" 0100007F:{port:04X} 00000000:0000 0A " in Path("/proc/net/tcp").read_text()
        assert "in use" in pvarium("serve", f"--listen=127.0.0.1:{port}", status=1).stderr
    assert "0 to 65535" in pvarium("serve", "--listen", "127.0.0.1:70000", status=2).stderr


ASKS_AS = """
import encodings.idna, http.client, os, sys
for question in sys.argv[2:]:
    user, address, host = question.split(",")
    os.seteuid(0)
    os.seteuid(int(user))
    client = http.client.HTTPConnection(address, sys.argv[1], timeout=30)
    client.request("GET", "/metrics", headers={"Host": host})
    print(client.getresponse().status)
"""


@needs_serve
@pytest.mark.skipif(os.geteuid() != 0, reason="no-root: it takes several users")
def test_by_default_serve_answers_only_its_user_and_root_under_a_local_name():
    """On a network of its own, where the default port is free."""
    statuses = {
        "1000,127.0.0.1,127.0.0.1:9747": "200",
        "1000,::ffff:127.0.0.1,LocalHost": "200",
        "0,127.0.0.1,head:9747": "200",
        "1001,127.0.0.1,localhost": "403",
        "1001,::ffff:127.0.0.1,localhost": "403",
        "1000,127.0.0.1,localhost.example.org:9747": "403",
    }
    copy = shell("cp", BUILD / "pvarium-serve", "/run")
    serve = "PVARIUM_LIVE_DIR=/run/none setpriv --reuid 1000 /run/pvarium-serve"
    asks = [shell(sys.executable, "-c", ASKS_AS, port, *statuses) for port in [9747, 9748]]
    script = f"""{copy}; {serve} 2>said & {serve} --listen 9748 2>said-too &
        until grep -qs serving said && grep -qs serving said-too; do sleep 0.05; done
        {asks[0]}; {asks[1]}"""
    answers = on_cluster(["node-a"], script).stdout.split()
    assert answers == [*statuses.values(), *["200"] * len(statuses)]


@needs_serve
def test_slow_clients_keep_nobody_out():
    with exporter() as port, contextlib.ExitStack() as stack:
        for _ in range(600):
            stack.enter_context(socket.create_connection(("127.0.0.1", port))).send(b"GET /met")
        assert fetch(port, "/metrics", timeout=8)[0] == 200  # they time out after 10 s


@needs_serve
def test_serve_and_export_agree_on_a_librarys_names_and_units():
    with exporter() as port, live_job(1, STEERED):
        eventually(lambda: "steered_pause_ms" in get("steered_"))
        served = samples(fetch(port, "/metrics")[1])
        pvarium("snapshot", "-o", "job.json")
    exported = samples(pvarium("export", "--format=prometheus", "job.json").stdout)
    ours = [{name for name in page if "steered_pause" in name} for page in [served, exported]]
    (name,) = ours[0] | ours[1]
    assert name.startswith("pvarium_steered_pause_seconds{")
    assert served[name] == exported[name] == 0.25
