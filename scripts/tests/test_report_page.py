"""Drives the report in headless Chromium."""

import csv
import json
import os
import re
import shutil
from xml.etree import ElementTree

import pytest
from report_fixtures import SMALL_RUN, SMALL_STUDY, cell_of, measured, save, skipbench
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import Select

from skipbench_report import text

# Names that a page, a chart, a spreadsheet or a file system could take for something else.
ODD_STRUCTURE = '_$x^$ <b>&"'
ODD_WORKLOAD = "=1+1 ../</script>"
CHART = "#time-find-hit-u64"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    renamed = json.dumps(measured(*SMALL_RUN)).replace('"redis"', json.dumps(ODD_STRUCTURE))
    run = save(json.loads(renamed.replace('"rank"', json.dumps(ODD_WORKLOAD))), folder / "run.json")
    outcome = skipbench("report", run, save(measured(*SMALL_STUDY), folder / "levels.json"))
    assert (outcome.returncode, outcome.stderr) == (0, "")
    return folder


@pytest.fixture(scope="module")
def browser():
    options = webdriver.ChromeOptions()
    for unwanted in ("dev-shm-usage", "background-networking", "component-update", "sync", "quic"):
        options.add_argument(f"--disable-{unwanted}")
    options.add_argument("--headless=new")
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")  # Chromium does not start as root without it.
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    driver = shutil.which("chromedriver")
    assert driver, "these tests need Chromium and chromedriver"
    with webdriver.Chrome(service=Service(driver), options=options) as chrome:
        yield chrome


def resize(browser, width):
    metrics = {"width": width, "height": 900, "deviceScaleFactor": 1, "mobile": False}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)


@pytest.fixture
def page(browser, folder):
    resize(browser, 1300)
    browser.get((folder / "report.html").as_uri())
    yield browser
    assert browser.get_log("browser") == []


def find(page, selector):
    return page.find_element(By.CSS_SELECTOR, selector)


def visible(page, selector, expression="e.textContent"):
    return page.execute_script(
        "return [...document.querySelectorAll(arguments[0])]"
        f".filter(e => e.getBoundingClientRect().width).map(e => {expression})",
        selector,
    )


def column(page, number):
    return visible(page, f".sortable td:nth-child({number})")


def test_the_page_requests_nothing(page, folder):
    events = [json.loads(entry["message"])["message"] for entry in page.get_log("performance")]
    requests = [e["params"] for e in events if e["method"] == "Network.requestWillBeSent"]
    address = (folder / "report.html").as_uri()
    urls = {request["request"]["url"] for request in requests if request["documentURL"] == address}
    assert {url for url in urls if not url.startswith("data:")} == {address}


def test_the_structure_filter_works_by_keyboard_on_curves_tiles_and_rows(page):
    places = (f"{CHART} .series", f"{CHART} li", ".heat tbody tr", ".sortable tbody tr")
    before = [set(visible(page, place, "e.dataset.structure")) for place in places]
    find(page, "#filters summary").send_keys(Keys.ENTER)
    find(page, "[name=structure][value=pugh]").send_keys(Keys.SPACE)
    after = [set(visible(page, place, "e.dataset.structure")) for place in places]
    assert [was - now for was, now in zip(before, after)] == [{"pugh"}] * len(places)

    find(page, "#show-none").click()
    assert visible(page, "#time .filtered") and not visible(page, "#time figure")
    find(page, "#show-all").click()
    assert "control" in column(page, 2)


def test_the_workload_key_and_size_filters(page):
    assert set(column(page, 4)) == {"300"}
    Select(find(page, "[name=size]")).select_by_value("100")
    Select(find(page, "[name=workload]")).select_by_value("find-hit")
    Select(find(page, "[name=keys]")).select_by_value("u64")
    assert set(zip(column(page, 1), column(page, 4))) == {("find-hit", "100")}
    assert visible(page, "#time figure", "e.id") == [CHART[1:]]
    tips = visible(page, ".heat td[data-tip]", "e.dataset.tip")
    assert tips and all("find-hit, 100 u64 keys" in tip for tip in tips)


def test_pointing_at_a_drawn_mark_shows_its_value(page):
    find(page, "#filters summary").click()
    find(page, "#show-none").click()
    find(page, "[name=structure][value=absl-btree]").click()
    find(page, "#filters summary").click()
    mark = find(page, f"{CHART} .series[data-structure=absl-btree] use:last-of-type")
    page.execute_script("arguments[0].scrollIntoView({block: 'center'})", mark)
    ActionChains(page).move_to_element(mark).perform()
    time = cell_of(measured(*SMALL_RUN), "absl-btree")["ns_per_op"]
    assert f"find-hit, 300 u64 keys\n{text.number(time)} ns" in find(page, "#tip").text


def test_arrow_keys_read_a_chart(page):
    ActionChains(page).move_to_element(find(page, "#filters summary")).perform()
    canvas = find(page, f"{CHART} .canvas")
    canvas.send_keys(Keys.ARROW_RIGHT, Keys.ARROW_RIGHT)
    assert "find-hit, 300 u64 keys" in find(page, "#tip").text
    canvas.send_keys(Keys.ESCAPE)
    assert not visible(page, "#tip")


def test_the_table_sorts_numbers_with_blanks_last(page):
    for descending in (False, True):
        find(page, ".sortable th:nth-child(5) button").send_keys(Keys.ENTER)
        values = column(page, 5)
        times = [float(value.replace(",", "")) for value in values if value]
        assert times == sorted(times, reverse=descending)
        assert set(values[len(times) :]) == {""}


def test_nothing_overflows_a_phone(page):
    resize(page, 360)
    root = find(page, "html")
    assert root.get_property("scrollWidth") <= root.get_property("clientWidth")


def test_odd_names_stay_text(page, folder):
    label = f"{ODD_STRUCTURE} p=1/4"
    assert label in visible(page, f"{CHART} li") and ODD_WORKLOAD in column(page, 1)
    assert not page.find_elements(By.TAG_NAME, "b")
    assert label in ElementTree.parse(folder / "figures/time-find-hit-u64.svg").getroot().itertext()
    workloads = {row["workload"] for row in csv.DictReader((folder / "summary.csv").open())}
    assert workloads == {"find-hit", f"'{ODD_WORKLOAD}"}
    assert "<b>" not in (folder / "summary.md").read_text()
    assert all(re.fullmatch(r"[a-z0-9-]+\.(svg|png)", f.name) for f in folder.glob("figures/*"))
