import os

import pytest

from tests.browser import driver


@pytest.fixture(scope="session")
def browser():
    if not driver.find_chromium():
        reason = "no Chromium found: install it, or set CHROMIUM to its path"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with driver.chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def app(browser):
    """The address of a running app."""
    with driver.running_app() as address:
        yield address


@pytest.fixture
def page(browser, app):
    """A new visitor. The test fails if a script throws, a dialog opens or a request leaves the app."""
    page = driver.new_page(browser)
    faults = []

    def refuse(route):
        faults.append(route.request.url)
        route.abort()

    page.on("pageerror", lambda error: faults.append(error.stack))
    page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
    page.route(lambda url: url.startswith("http") and not url.startswith(app), refuse)
    yield page
    page.context.close()
    assert not faults
