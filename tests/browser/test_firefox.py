"""The main path in a second browser. It needs Firefox and geckodriver on PATH."""

import shutil

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from pages.courses.course_file import read_course
from pages.courses.site.build import build_site
from pages.courses.site.folder import write_site
from tests.browser.driver import PATIENCE_MS
from tests.pages.course_files import write_course

BINARY, DRIVER = shutil.which("firefox-esr") or shutil.which("firefox"), shutil.which("geckodriver")
pytestmark = pytest.mark.skipif(not (BINARY and DRIVER), reason="no Firefox, or no geckodriver")


@pytest.fixture
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = BINARY
    options.add_argument("-headless")
    # As a student has it: the driver would let all files share one storage.
    options.set_preference("security.fileuri.strict_origin_policy", True)
    options.set_preference("remote.prefs.recommended", False)
    with webdriver.Firefox(options, webdriver.FirefoxService(DRIVER)) as launched:
        launched.set_window_size(1366, 860)
        yield launched


def shows(firefox, selector):
    return WebDriverWait(firefox, PATIENCE_MS / 1000).until(
        lambda _: firefox.find_elements(By.CSS_SELECTOR, selector)
    )


def test_stepping_charts_reload_and_back(firefox, app):
    firefox.get(f"{app}/?v=1&step=0&max_depth=2")
    shows(firefox, ".sl-player[data-step='0'] [data-node]")
    webdriver.ActionChains(firefox).send_keys(Keys.ARROW_RIGHT * 6).perform()
    shows(firefox, ".sl-player[data-step='6'] [data-move='curve cursor']")
    WebDriverWait(firefox, PATIENCE_MS / 1000).until(lambda _: "step=6" in firefox.current_url)
    firefox.refresh()
    assert len(shows(firefox, ".sl-player[data-step='6'] [data-panel=curve] .point")) == 6
    shows(firefox, "header a[href$='/boundaries']")[0].click()
    shows(firefox, "[data-panel=regions] .point")
    firefox.back()
    shows(firefox, ".sl-player[data-step='6'] [data-panel=curve]")
    assert "max_depth=2" in firefox.current_url


def test_a_site_on_disk_has_one_memory_though_each_file_has_its_own_storage(firefox, tmp_path):
    course = write_course(tmp_path, a="/?step=1", b="/practice?sheet=1&sheet_kinds=impurity", c="/?step=3")
    write_site(build_site(read_course(course)).files, site := tmp_path / "site")

    def holds(script, expected):
        WebDriverWait(firefox, PATIENCE_MS / 1000).until(lambda _: firefox.execute_script(script) == expected)

    def opens(page, ticks):
        firefox.get((site / f"{page}.html").as_uri())
        holds("return [...document.querySelectorAll('.site-tick')].map((tick) => !tick.hidden)", ticks)

    typed = "return document.querySelector('sl-exercise [name=reply0]').value"
    opens("stop-a", [True, False, False])
    opens("stop-b", [True, True, False])
    shows(firefox, "sl-exercise [name=reply0]")[0].send_keys("0,4")
    opens("index", [True, True, False])
    opens("stop-b", [True, True, False])
    holds(typed, "0,4")
    opens("index", [True, True, False])
    for selector in ("[data-name=forget] summary", "[data-forget]"):
        shows(firefox, selector)[0].click()
    opens("stop-b", [False, True, False])
    holds(typed, "")
