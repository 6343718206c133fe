import re

import pytest
from playwright.sync_api import expect

from tests.browser.driver import visit

STUMPS = "method=gradient_boosting&max_depth=1&learning_rate=1"
DOSES = "data=doses&method=xgboost&max_depth=2&base_score=0.5&reg_lambda=0&gamma=130"

# The panels that scroll, and any text under 13 px.
UNREADABLE = """() => [...document.querySelectorAll(".sl-panel:not([hidden]) .sl-html:not([hidden])")]
  .flatMap((panel) => [
    ...(panel.scrollHeight > panel.clientHeight + 1 || panel.scrollWidth > panel.clientWidth + 1
      ? [panel.parentNode.dataset.panel] : []),
    ...[...panel.querySelectorAll("*")]
      .filter((part) => !part.children.length && part.textContent.trim() && part.checkVisibility())
      .filter((part) => parseFloat(getComputedStyle(part).fontSize) < 12.99).map((part) => part.textContent),
  ])"""


@pytest.mark.parametrize(
    ("query", "steps"),
    [
        ("data=ten_points&method=adaboost&n_estimators=3&lang=es", 10),
        (f"data=ten_rows&{STUMPS}&n_estimators=6", 19),
        (f"{STUMPS}&n_estimators=1&lang=es", 4),
        (f"{DOSES}&n_estimators=1", 7),
        ("ensembles.show=vote", 10),
    ],
)
def test_every_step_of_a_worked_example_fits(page, app, query, steps):
    visit(page, f"{app}/ensembles?{query}")
    for step in range(steps):
        expect(page.locator(".sl-player")).to_have_attribute("data-step", str(step))
        assert page.evaluate(UNREADABLE) == [], step
        page.keyboard.press("ArrowRight")


def test_a_row_is_worked_out_on_a_click_and_a_member_opens_in_step_through(page, app):
    visit(page, f"{app}/ensembles?{STUMPS}&n_estimators=2&step=6")
    page.locator(".sl-ledger tbody tr").nth(1).click()
    expect(page.locator(".sl-whose")).to_contain_text("Row 2")
    page.get_by_role("button", name="Open this tree in Step through").click()
    expect(page).to_have_url(re.compile(rf"^{re.escape(app)}/\?.*trial=1"))
    page.get_by_role("button", name="See its round in Ensembles").click()
    expect(page.locator("[data-part=place]")).to_have_text("Round 2 of 2 · new predictions")


def test_a_member_in_predict_leads_to_its_round(page, app):
    visit(page, f"{app}/predict?v=2&data=iris&method=gradient_boosting&n_estimators=3&step=4")
    page.get_by_role("button", name="See its round in Ensembles").click()
    expect(page.locator("[data-part=place]")).to_have_text("Round 2 of 3")


@pytest.mark.parametrize(
    ("query", "steps"),
    [
        ("data=tennis&method=random_forest&n_estimators=2", 5),
        ("data=restaurant&method=gradient_boosting&n_estimators=1&lang=es", 4),
        ("data=penguins&method=extra_trees&n_estimators=2&lang=es", 3),
        ("data=penguins&method=bagging&n_estimators=1&ensembles.detail=steps", 3),
    ],
)
def test_no_column_and_no_error_curve_is_cut_off_at_1280_px(page, app, query, steps):
    page.set_viewport_size({"width": 1280, "height": 768})
    visit(page, f"{app}/ensembles?v=2&{query}")
    for step in range(steps):
        expect(page.locator(".sl-player")).to_have_attribute("data-step", str(step))
        assert page.evaluate(UNREADABLE) == [], step
        page.keyboard.press("ArrowRight")
    errors = page.locator("[data-panel=errors] .sl-chart").bounding_box()
    assert errors["height"] > 180 and errors["y"] + errors["height"] <= 768


def test_a_key_pressed_before_the_later_rounds_are_grown_is_kept(page, app):
    page.goto(f"{app}/ensembles?v=2&data=moons&method=adaboost&n_estimators=77")
    page.wait_for_selector(".sl-player[data-step]")
    page.keyboard.press("End")
    expect(page.locator("[data-part=place]")).to_have_text("Round 77 of 77")
