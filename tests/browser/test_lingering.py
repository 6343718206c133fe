from playwright.sync_api import expect

from pages.courses.on_offer import DEFAULT, places
from tests.browser.driver import choose, settle, visit


def test_a_tooltip_takes_no_click_and_a_menu_closes_over_its_result(page, app):
    visit(page, f"{app}/ensembles?v=2&method=adaboost&n_estimators=2")
    page.get_by_role("button", name="Use 30% as a test set").hover()
    expect(tip := page.get_by_test_id("stTooltipContent")).to_be_visible()
    under_its_middle = """(tip) => {
      const { x, y, width, height } = tip.getBoundingClientRect();
      return !document.elementFromPoint(x + width / 2, y + height / 2).closest("[role=tooltip]");
    }"""
    assert tip.evaluate(under_its_middle)
    page.get_by_role("button", name="Worked examples").click()
    page.get_by_role("button", name="Boosted stumps").click()
    expect(page.get_by_test_id("stPopoverBody")).to_be_hidden()
    expect(page.locator(".st-key-method input")).to_have_value("Gradient boosting")


def test_a_zoom_stays_with_its_table(page, app):
    visit(page, f"{app}/boundaries?v=2&data=iris&max_depth=2&step=2")
    page.get_by_role("button", name="Zoom in").click()
    expect(page.locator(".sl-zoomed")).to_have_count(1)
    choose(page, "Data set", "Palmer penguins")
    expect(page.locator(".sl-zoomed")).to_have_count(0)


def test_a_split_of_ones_own_is_grown_in_view(page, app):
    visit(page, f"{app}/?v=2&step=0")
    page.get_by_text("Try it yourself").click()
    settle(page)
    page.get_by_role("button", name="Grow the tree with this split").click()
    expect(page.get_by_text("You chose").first).to_be_in_viewport()


def test_the_page_declares_its_language_and_a_course_says_that_it_is_done(page, app):
    visit(page, f"{app}/{places(DEFAULT)[-1].screen.page}?guide={places(DEFAULT)[-1].name}&lang=es")
    expect(page.locator("html")).to_have_attribute("lang", "es")
    page.locator(".st-key-language").get_by_text("English").click()
    page.get_by_role("button", name="Finish").click()
    expect(page.get_by_text("You have finished this course")).to_be_visible()
    expect(page.locator("html")).to_have_attribute("lang", "en")
