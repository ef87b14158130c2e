"""The page of pvarium report --html, in a headless Chromium that can reach no network."""

import itertools
import os
import re
import shutil
import sys
from pathlib import Path

import pytest
from dumps import DATA, HOSTILE, SAMPLE, hostile_sample, sample, saved, verdict
from harness import PVARIUM, SOURCE, named, read_dump, run
from planted import planted

pytestmark = pytest.mark.any_mpi


@pytest.fixture(scope="module")
def browser():
    webdriver = pytest.importorskip("selenium.webdriver", reason="no-browser: Selenium is missing")
    driver_path = shutil.which("chromedriver") or pytest.skip("no-browser: no chromedriver")
    options = webdriver.ChromeOptions()
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    flags = ["--headless", "--window-size=1280,2000", "--disable-dev-shm-usage"]
    flags += ["--no-proxy-server", "--disable-component-update"]
    flags += ["--host-resolver-rules=MAP * ~NOTFOUND"]
    # Chromium's own sandbox does not start under root.
    for flag in flags + ["--no-sandbox"] * (os.geteuid() == 0):
        options.add_argument(flag)
    service = webdriver.chrome.service.Service(driver_path)
    with webdriver.Chrome(service=service, options=options) as driver:
        driver.set_page_load_timeout(90)
        yield driver


class Page:
    def __init__(self, browser, dump, scheme="light", command=("report",)):
        self.browser = browser
        assert run(PVARIUM, *command, "--html", "page.html", dump).stdout == ""
        features = [{"name": "prefers-color-scheme", "value": scheme}]
        browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})
        browser.get(Path("page.html").resolve().as_uri())
        assert browser.get_log("browser") == []
        assert browser.execute_script("return performance.getEntriesByType('resource')") == []

    def all(self, selector):
        return self.browser.find_elements("css selector", selector)

    def each(self, selector, expression="node.textContent"):
        script = f"return [...document.querySelectorAll(arguments[0])].map(node => {expression})"
        return self.browser.execute_script(script, selector)

    def hover(self, shape):
        from selenium.webdriver import ActionChains

        ActionChains(self.browser, duration=0).move_to_element(shape).perform()
        return self.all("#tip")[0].text

    def tips(self, selector):
        return [self.hover(shape) for shape in self.all(selector)]


def test_it_shows_the_findings_and_each_value_on_hover(browser):
    page, dump = Page(browser, SAMPLE), sample()
    titles = page.each("#findings h3")
    assert len(titles) > 1 and titles == [each["title"] for each in verdict(SAMPLE)["findings"]]
    assert page.each("#verdict") == [verdict(SAMPLE)["verdict"]]

    pairs = dump["traffic"]["messages"]
    assert page.tips("#traffic .cell") == [
        f"rank {p['from']} to rank {p['to']}\n{p['count']} messages, {p['bytes'] // 1024} KiB"
        for p in pairs
    ]
    places = page.each("#traffic .cell", "[node.y.baseVal.value, node.x.baseVal.value]")
    lines = [sorted({place[axis] for place in places}) for axis in [0, 1]]
    assert [(lines[0].index(y), lines[1].index(x)) for y, x in places] == [
        (pair["from"], pair["to"]) for pair in pairs
    ]
    shades = page.each("#traffic .cell", "node.getAttribute('fill')")
    by_bytes = sorted(set(zip([pair["bytes"] for pair in pairs], shades)))
    assert len(by_bytes) == 2 and by_bytes[0][1] < by_bytes[1][1]

    methods = page.tips("#methods .cell")
    assert len(methods) == 9 and len(page.all("#methods .odd")) == 1
    assert methods[1] == "from node-a\nto node-b\nTCP (ucx=tcp;eth0)"
    assert methods[4] == "from node-b\nto node-b\nTCP (ucx=tcp;eth0,tcp;lo)\nnot as the majority"

    times = [re.match(r"rank \d\n(\S+) ms in MPI", tip)[1] for tip in page.tips("#time .target")]
    seconds = named(dump["pvars"])["mpi_time"]["per_rank"]
    assert [float(time) / 1000 for time in times] == pytest.approx(seconds, rel=0.006)
    assert page.tips("#sizes .target") == ["from 2 KiB, below 4 KiB\n1,200 messages, 100.0%"]
    assert page.hover(page.all("h1")[0]) == ""


def test_the_waits_and_the_bar_of_a_real_job(browser):
    planted("chain", 3)
    page = Page(browser, "pvarium.json")
    assert [tip.split("\n")[0] for tip in page.tips("#waits .cell")] == [
        "rank 0 waited for rank 1",
        "rank 1 waited for rank 2",
    ]
    useful, waiting, _ = page.each(".split i", "node.offsetWidth")
    assert waiting / useful == pytest.approx(2, rel=0.15)
    assert page.each("section:not([hidden]) h2")[1] == "Top call sites"
    assert not page.all("#timeline[hidden]") and page.all("#speedup[hidden]")


def test_a_scaling_study_is_plotted(browser):
    dump = sample()
    dump["job"]["wall_seconds"] *= 2
    page = Page(browser, saved(dump), command=["scaling", SAMPLE])
    assert page.each("#speedup circle", "node.cy.baseVal.value") == [14, 14, 14, 260]
    assert page.each("#sections h2") == ["Strong scaling"] and page.all("#answer[hidden]")


def test_the_controls_work(browser):
    dump = sample()
    dump["traffic"]["gets"] = [{"from": 5, "to": 0, "count": 1, "bytes": 8}]
    page = Page(browser, saved(dump))
    page.all("#flow option")[1].click()
    assert page.tips("#traffic .cell") == ["rank 5 to rank 0\n1 get, 8 B"]

    names = "#variables tbody tr:not([hidden]) td:first-child"
    assert sorted(page.each(names)) == sorted(named(dump["pvars"] + dump["cvars"]))
    page.all("#search")[0].send_keys("DIVISORS  timer")
    assert page.each(names) == ["dims_getdivs", "dims_sort"]
    assert page.each("#matches")[0].startswith("2 of ")


def test_foreign_text_stays_text(browser):
    page = Page(browser, saved(hostile_sample()))
    assert page.all("img") == [] and len(page.all("script")) == 2
    assert page.each("#variables td").count(HOSTILE) == 3
    assert "</script><img" in page.tips("#methods .cell")[1]
    assert "</script><img" in page.each("#findings")[0]


@pytest.mark.parametrize("name", ["dump-1.json", "dump-1-live.json"])
def test_older_dumps_and_snapshots_open(browser, name):
    assert Page(browser, DATA / name).each("#sections h2")[0] == "Job"


def test_a_condensed_dump_shows_hosts_and_a_distribution(browser):
    path = DATA / "dump-1-condensed.json"
    page, dump = Page(browser, path), read_dump(path)
    assert page.each("#traffic h2") == ["Traffic from host to host"]
    count = dump["traffic_by_host"]["messages"][0]["count"][1]
    assert page.tips("#traffic .cell")[1].startswith(f"host 0 to host 1\n{count} messages")
    assert [tip.split("\n")[1] for tip in page.tips("#time .target")] == [
        f"1 rank, from rank {bucket['ranks']}"
        for bucket in named(dump["pvars"])["mpi_time"]["distribution"]
    ]


def linear(colour):
    channels = [int(colour[i:][:2], 16) / 255 for i in [1, 3, 5]]
    return [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]


def contrast(*colours):
    """As WCAG defines it."""
    weights = [0.2126, 0.7152, 0.0722]
    light = [sum(c * w for c, w in zip(linear(colour), weights)) + 0.05 for colour in colours]
    return max(light) / min(light)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_nothing_rests_on_hue_alone(browser, scheme):
    page = Page(browser, SAMPLE, scheme)

    def colour(name):
        return page.each(":root", f"getComputedStyle(node).getPropertyValue('--{name}')")[0].strip()

    assert (contrast(colour("card"), "#000000") > 10) == (scheme == "light")
    assert min(contrast(colour(ink), colour("card")) for ink in ["ink", "faint", "bar"]) > 4.5
    ramp = [contrast(colour(f"ramp-{step}"), colour("empty")) for step in range(7)]
    assert all(b > 1.15 * a for a, b in itertools.pairwise([1, *ramp]))
    assert "".join(page.each("#methods .letter")) == "BAAACAAAB"
    assert min(contrast(colour(f"method-{method}"), "#000000") for method in range(7)) > 4.5


@pytest.mark.lengthy
def test_a_hundred_thousand_ranks_are_binned_and_hide_nothing(browser):
    with open("large.json", "w") as large:
        run(sys.executable, SOURCE / "tools/bench/enlarge_dump.py", SAMPLE, 100000, stdout=large)
    page = Page(browser, "large.json")
    assert Path("page.html").stat().st_size < 5e6
    assert "The other ranks wait for rank 99999" in page.each("#findings h3")
    assert len(page.all("#methods .odd")) == 1
    assert page.hover(page.all("#time .target")[-1]).startswith("ranks 99000-99999\n")
    assert "least: 1 s on rank 99999" in page.each("#tip")[0]

    pairs = re.findall(r'"from": (\d+), "to": (\d+), "count": (\d+)', Path(large.name).read_text())
    first = sum(int(n) for a, b, n in pairs[:100000] if int(a) < 1000 and int(b) < 1000)
    tip = page.hover(page.all('#traffic [data-index="0"]')[0])
    assert tip.startswith(f"ranks 0-999 to ranks 0-999\n{first:,} messages")
