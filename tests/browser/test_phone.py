"""At 390 px, with a finger."""

import pytest
from playwright.sync_api import expect

from pages.courses.on_offer import DEFAULT, places
from pages.exports.handout import offline_page
from pages.registry import PAGES
from tests.browser.driver import new_page, settle, switch_page, visit
from tests.browser.phone import PHONE, faults, swipe
from tests.pages.lessons import sample

SCROLLED = "document.querySelector('[data-testid=stMain]').scrollTop"


@pytest.fixture
def phone(browser):
    with (page := new_page(browser, **PHONE)).context:
        yield page


def middle(locator):
    box = locator.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def test_controls_and_subject_are_in_view_together_at_every_stop(phone, app):
    stops, found = places(DEFAULT), {}
    visit(phone, f"{app}/{stops[0].screen.page}?guide={stops[0].name}")
    for place in stops:
        if place.number:
            phone.get_by_role("link", name="Next stop").tap()
            expect(phone.locator(".st-key-guide_title")).to_contain_text(str(place.stop.title))
            settle(phone)
        expect(phone.locator(".st-key-take_back")).to_have_count(0)
        found[place.name] = faults(phone)
    assert not any(found.values()), found


def test_and_on_every_tab_of_every_page(phone, app):
    visit(phone, f"{app}/data?v=2&data=tennis")
    found = {}
    for path in (path for path, page in PAGES.items() if page.listed):
        switch_page(phone, path)
        found[path] = faults(phone)
        for tab in phone.get_by_role("tab").all()[1:]:
            tab.tap()
            settle(phone)
            found[path] += faults(phone)
    assert not any(found.values()), found


def test_and_on_the_offline_page(phone, tmp_path):
    (saved := tmp_path / "lesson.html").write_text(offline_page(sample("popcorn")), encoding="utf-8")
    phone.goto(saved.as_uri())
    tabs = phone.locator("header button").all()
    assert len(tabs) > 1
    for tab in tabs:
        tab.tap()
        assert faults(phone) == []


def test_a_finger_on_the_rows_moves_the_threshold_and_elsewhere_scrolls(phone, app):
    visit(phone, f"{app}/?v=2&step=4")
    rows = phone.locator("[data-drag]")
    rows.last.scroll_into_view_if_needed()
    wanted, before = rows.nth(4).get_attribute("data-drag"), phone.evaluate(SCROLLED)
    swipe(phone, middle(phone.locator(".sl-cut")), middle(rows.nth(4)))
    expect(phone.locator(".sl-player")).to_have_attribute("data-step", wanted)
    assert phone.evaluate(SCROLLED) == before
    beside = middle(rows.last) | {"x": 360}
    swipe(phone, beside, beside | {"y": beside["y"] - 120})
    phone.wait_for_function(f"{SCROLLED} > {before}")
    expect(phone.locator(".sl-player")).to_have_attribute("data-step", wanted)


def test_a_swipe_over_a_chart_scrolls(phone, app):
    visit(phone, f"{app}/boundaries?v=2")
    expect(phone.locator(".sl-chart .main-svg").first).to_be_visible()
    start = middle(phone.locator(".sl-chart:visible").first)
    swipe(phone, start, start | {"y": start["y"] - 120})
    phone.wait_for_function(f"{SCROLLED} > 0")
