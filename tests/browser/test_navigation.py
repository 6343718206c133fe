import pytest
from playwright.sync_api import expect

from tests.browser.driver import MENUS, new_page, switch_page, visit


@pytest.mark.parametrize("language", ["en", "es"])
def test_the_navigation_fits_1280_px_and_shows_practice(browser, app, language):
    with (page := new_page(browser, viewport={"width": 1280, "height": 720})).context:
        visit(page, f"{app}/practice?v=2&lang={language}")
        expect(page.locator('header a[href$="/practice"]')).to_be_in_viewport(ratio=1)
        expect(page.locator(".rc-overflow-item[aria-hidden=true]:not(.rc-overflow-item-rest)")).to_have_count(
            0
        )
        for number in range(len(MENUS)):
            expect(page.get_by_test_id("stTopNavSection").nth(number)).to_be_in_viewport(ratio=1)


def test_the_sidebar_offers_a_table_only_beside_a_page_that_uses_it(page, app):
    picker = page.locator(".st-key-sidebar_source")
    visit(page, f"{app}/practice?v=2&sheet=1&sheet_kinds=impurity&sheet_own=1")
    expect(picker).to_be_visible()
    visit(page, f"{app}/practice?v=2&sheet=1&sheet_kinds=impurity")
    expect(picker).to_have_count(0)
    for path, pickers in (("predict", 1), ("impurity", 0), ("categories", 1)):
        switch_page(page, path)
        expect(picker).to_have_count(pickers)
