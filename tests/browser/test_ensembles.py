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
