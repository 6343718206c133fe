"""A textbook's table of counts and its validation rows, from the paste to the answer."""

from playwright.sync_api import expect

from tests.browser.driver import choose, settle, switch_page, visit
from tests.pages.books import TAN_COUNTS, TAN_TRAINING, TAN_VALIDATION


def paste(page, text):
    page.get_by_role("button", name="Type or paste a table").click()
    page.get_by_test_id("stPopoverBody").locator("textarea").fill(text)
    page.get_by_role("button", name="Use this table").click()
    settle(page)
    page.keyboard.press("Escape")


def test_tans_counts_with_x_and_then_y(page, app):
    visit(page, f"{app}/data?max_depth=2")
    paste(page, TAN_COUNTS)
    page.get_by_role("button", name="Yes, they count the classes").click()
    settle(page)
    choose(page, "Impurity measure", "Misclassification error")
    page.get_by_role("link", name="Step through").first.click()
    settle(page)
    expect(page.locator(".sl-rows")).to_contain_text("×45")
    page.keyboard.press("ArrowRight")
    page.get_by_text("Try it yourself").click()
    page.get_by_role("button", name="Take this split instead").click()
    settle(page)
    switch_page(page, "evaluate")
    expect(page.get_by_test_id("stMain")).to_contain_text("180 of 200")


def test_pasted_test_rows_outlive_a_reload_and_a_refusal_is_in_sight(page, app):
    visit(page, f"{app}/data")
    paste(page, TAN_TRAINING)
    page.get_by_text("A second table").click()
    settle(page)
    for text in (TAN_VALIDATION, "A,B,class\n0,0,+"):
        page.get_by_role("textbox", name="Type or paste the test rows").fill(text)
        page.get_by_role("button", name="Use these rows").click()
        settle(page)
    expect(page.get_by_text("lacks these columns")).to_have_count(2)
    page.reload()
    expect(page.get_by_test_id("stSidebar")).to_contain_text("Test set: 5 rows")
