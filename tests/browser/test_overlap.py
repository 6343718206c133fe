"""A second input while the first is still at work. Each takes effect once, and in order."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.driver import new_page, running_app, settle, visit
from tests.browser.test_visit import entries, query, sidebar

REGIONS = ".sl-player [data-panel=regions]"
PIXEL_OF = """(chart, x) => {
  const { xaxis, yaxis } = chart._fullLayout, { left, top } = chart.getBoundingClientRect();
  return [left + xaxis._offset + xaxis.d2p(x), top + yaxis._offset + yaxis._length / 2];
}"""


@pytest.fixture(scope="module")
def slow_app():
    with running_app(slow=True) as address:
        yield address


@pytest.fixture
def student(browser):
    page, faults = new_page(browser), []
    page.on("pageerror", lambda error: faults.append(error.stack))
    with page.context:
        yield page
    assert not faults


def double_click(page, control, redrawn=None):
    """The second click comes at once, or when the page has had time to show what is `redrawn`."""
    control.hover()
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        if redrawn:
            expect(redrawn).to_be_visible()
    settle(page)


def is_at_stop_nine(page, entries_before):
    page.wait_for_url("**data=ten_rows*")
    settle(page)
    expect(page.locator(".st-key-guide_banner")).to_contain_text("9/")
    expect(page.locator(".sl-player")).to_have_attribute("data-step", "1")
    assert (query(page)["guide"], entries(page)) == ("trees.regression", entries_before + 1)


@pytest.mark.parametrize("waits", [False, True])
def test_a_double_click_on_next_stop_goes_one_stop(student, slow_app, waits):
    visit(student, f"{slow_app}/?guide=trees.entropy")
    before, redrawn = entries(student), student.get_by_role("button", name="9/") if waits else None
    double_click(student, student.get_by_role("link", name="Next stop"), redrawn)
    is_at_stop_nine(student, before)


@pytest.mark.parametrize("pause_ms", [100, 700])
def test_next_stop_soon_after_a_step(student, slow_app, pause_ms):
    visit(student, f"{slow_app}/?guide=trees.entropy")
    before = entries(student)
    student.get_by_role("button", name="Next step").click()
    student.wait_for_timeout(pause_ms)
    student.get_by_role("link", name="Next stop").click()
    is_at_stop_nine(student, before)


def test_quick_clicks_add_each_point_once(student, slow_app):
    visit(student, f"{slow_app}/boundaries?data=moons&max_depth=2")
    student.get_by_role("combobox", name="What a click does").click()
    student.get_by_role("option", name="Click or tap adds").first.click()
    expect(student.get_by_role("button", name="↶").first).to_be_attached()
    settle(student)
    wanted = [-1, -0.5, 0, 0.5, 1, 1.5]
    for x in wanted:
        student.mouse.click(*student.locator(f"{REGIONS} .sl-chart").evaluate(PIXEL_OF, x))
        student.wait_for_timeout(300)
    student.wait_for_url(lambda _: query(student).get("added", "").count("[") == len(wanted) + 1)
    settle(student)
    added = [row[0] for row in json.loads(query(student)["added"])]
    assert added == pytest.approx(wanted, abs=0.03)


@pytest.mark.parametrize("waits", [False, True])
def test_a_double_click_on_the_hint_does_not_show_the_solution(student, slow_app, waits):
    visit(student, f"{slow_app}/practice")
    solution = student.get_by_role("button", name="Show the worked solution")
    double_click(student, student.get_by_role("button", name="Give me a hint"), solution if waits else None)
    expect(solution).to_be_visible()
    settle(student)
    expect(solution).to_be_visible()


def test_quick_changes_and_quick_undos_all_count(student, slow_app):
    visit(student, f"{slow_app}/data?max_depth=1")
    depth = student.locator(".st-key-setting_cart_max_depth")
    for value in "2345":
        depth.locator("input").fill(value)
        depth.locator("input").press("Enter")
    student.wait_for_url("**max_depth=5")
    settle(student)
    for _ in range(3):  # while the box still says 5, which Streamlit sends along each time
        student.locator(".st-key-undo button:visible").click()
        student.wait_for_timeout(600)
    student.wait_for_url("**max_depth=2")
    settle(student)
    expect(depth.locator("input")).to_have_value("2")
    expect(sidebar(student)).to_contain_text("Undone: Maximum depth")


def test_two_costs_typed_in_a_row_both_stay(student, slow_app):
    visit(student, f"{slow_app}/evaluate?v=2&evaluate.tab=loss")
    for cell, cost in (("0_1", "3"), ("1_0", "5")):
        student.locator(f".st-key-loss_{cell} input").fill(cost)
        student.keyboard.press("Enter")
    student.wait_for_url(lambda _: "5" in query(student).get("loss", ""))
    assert json.loads(query(student)["loss"]) == [[0, 3], [5, 0]]
