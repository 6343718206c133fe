"""The main path in a second browser. It needs Firefox and geckodriver on PATH."""

import shutil

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.driver import PATIENCE_MS

BINARY, DRIVER = shutil.which("firefox-esr") or shutil.which("firefox"), shutil.which("geckodriver")
pytestmark = pytest.mark.skipif(not (BINARY and DRIVER), reason="no Firefox, or no geckodriver")


@pytest.fixture
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = BINARY
    options.add_argument("-headless")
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
