"""Predict and Evaluate in Chromium."""

import re

from playwright.sync_api import expect

from tests.browser.driver import new_page, settle, switch_page, upload, visit


def says(page, text):
    expect(page.get_by_test_id("stMain")).to_contain_text(text)


def type_number(page, label, text):
    box = page.get_by_role("textbox", name=label, exact=True)
    box.fill(text)
    box.press("Enter")
    settle(page)


def test_a_case_is_stepped_and_changed_and_a_file_is_predicted(page, app):
    visit(page, f"{app}/predict")
    says(page, "Root asks about soda.")
    page.keyboard.press("End")
    says(page, "If soda = Yes; age ≤ 12.5, then predict No.")
    page.wait_for_timeout(1000)  # the player reports its place after a pause
    settle(page)
    type_number(page, "age", "40")
    says(page, "If soda = Yes; age > 12.5, then predict Yes.")

    page.get_by_text("A file of cases").click()
    says(page, "Each row is a case.")
    content = b"who;age;soda\n=1+1;12,6;YES\n<img src=x>;12,4;yes\n"
    upload(page, {"name": "new.csv", "mimeType": "text/csv", "buffer": content})
    switch_page(page, "data")
    switch_page(page, "predict")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the predictions").click()
    assert download.value.path().read_text(encoding="utf-8-sig").splitlines()[1:] == [
        'Yes,1,0,\'=1+1,"12,6",YES',
        'No,0,1,<img src=x>,"12,4",yes',
    ]


def test_a_typed_case_is_taken_as_typed_and_kept(page, app):
    visit(page, f"{app}/predict?step=1")
    age = page.get_by_role("textbox", name="age", exact=True)
    age.fill("")
    age.press_sequentially("395")
    for key in ("ArrowLeft", ".", "Enter"):
        age.press(key)
    says(page, "This case has 39.5,")
    type_number(page, "age", "12,75")
    says(page, "This case has 12.75,")
    expect(page).to_have_url(re.compile(r"predict\.case=.*12\.75"))
    page.reload()
    says(page, "This case has 12.75,")

    settle(page)
    link = page.url
    page.get_by_text("Español").click()
    expect(page.get_by_role("textbox", name="edad", exact=True)).to_have_value(re.compile("12[.,]75"))
    expect(page.get_by_test_id("stMain")).to_contain_text("edad > 12.5")

    other = new_page(page.context.browser)
    visit(other, link)
    says(other, "This case has 12.75,")
    other.context.close()


SMALLEST_TEXT = """player => Math.min(...[...player.querySelectorAll("*")]
    .filter(e => e.checkVisibility() && !e.closest("math, style"))
    .filter(e => [...e.childNodes].some(n => n.nodeType === Node.TEXT_NODE && n.data.trim()))
    .map(e => parseFloat(getComputedStyle(e).fontSize) * (e.getScreenCTM?.().a ?? 1)))"""


def test_the_prediction_is_in_view_at_the_last_step_and_not_before(page, app):
    visit(page, f'{app}/predict?data=tennis&method=c45&lang=es&predict.case={{"outlook":null}}')
    player, prediction = page.locator(".sl-player"), page.locator(".sl-prediction")
    expect(prediction).to_have_count(0)
    page.keyboard.press("End")
    expect(prediction).to_be_in_viewport(ratio=1)
    assert player.evaluate(SMALLEST_TEXT) >= 12.95


def test_a_large_tree_is_compared_whole(page, app):
    visit(page, f"{app}/compare?data=moons&compare.with=cart&folds=2")
    leaves = int(page.locator(".sl-contenders td").nth(2).inner_text())
    assert leaves > 20
    expect(page.locator(".sl-card [data-node]")).to_have_count(2 * leaves - 1)


def test_a_statistic_opens_and_a_cost_gives_a_second_tree(page, app):
    visit(page, f"{app}/evaluate?v=2&evaluate.rows=training")
    says(page, "gets 7 of 7 right, an accuracy of 1. Always answering “No” scores 0.5714.")
    formula = page.locator(".sl-statistics details", has_text="TN / (TN + FP)").locator("math").first
    expect(formula).to_be_hidden()
    page.get_by_text("Specificity", exact=True).click()
    expect(formula).to_be_visible()
    expect(formula).to_have_text("44+0")

    page.get_by_role("tab", name="Loss matrix").click()
    type_number(page, "True Yes → predicted No", "5")
    says(page, "After: with your costs")
    expect(page.locator('[data-node="0"]')).to_have_count(2)


def test_a_cell_of_the_heat_map_opens_and_the_winner_is_taken_before_its_test_error_shows(page, app):
    grid = "evaluate.values=1-3&evaluate.second=min_samples_leaf&evaluate.second_values=1,30"
    visit(page, f"{app}/evaluate?v=2&data=moons&folds=3&evaluate.tab=setting&{grid}")
    page.locator(".sl-heat button").nth(4).click()
    says(page, "With max_depth = 2, min_samples_leaf = 30, the cross-validated error")
    expect(page.locator(".sl-tuned")).to_be_in_viewport(ratio=1)
    expect(page.locator(".sl-player")).not_to_contain_text("test error")
    page.get_by_role("button", name="Use max_depth").first.click()
    says(page, "Its test error is")
    expect(page).to_have_url(re.compile("[?&]max_depth="))
    page.get_by_role("button", name="GridSearchCV").click()
    expect(page.get_by_test_id("stPopoverBody")).to_contain_text("cv=PredefinedSplit(folds)")
