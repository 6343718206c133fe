"""The books' exercises on a given tree and on pruning, done as a student would."""

from playwright.sync_api import expect

from tests.browser.driver import choose, settle, switch_page, take_target, visit
from tests.pages.books import JAMES_TREE, TAN_TRAINING, TAN_TREE, TAN_VALIDATION


def pick(page, label, option):
    page.get_by_role("combobox", name=label).first.click()
    page.get_by_role("option", name=option, exact=True).click()
    settle(page)


def submit(page, box, text, button):
    page.get_by_role("textbox", name=box).fill(text)
    page.get_by_role("button", name=button).click()
    settle(page)


def enter(page, role, name, text):
    box = page.get_by_role(role, name=name, exact=True)
    box.fill(text)
    box.press("Enter")
    settle(page)


def test_a_given_tree_with_its_table_and_validation_set(page, app):
    visit(page, app)
    pick(page, "Method", "A given tree")
    submit(page, "Type or paste the tree", TAN_TREE, "Use this tree")
    page.get_by_role("button", name="Add its table").click()
    settle(page)
    page.get_by_role("button", name="Type or paste a table").click()
    submit(page, "Paste cells", TAN_TRAINING, "Use this table")
    page.keyboard.press("Escape")
    take_target(page)
    page.get_by_text("A second table").click()
    submit(page, "Type or paste the test rows", TAN_VALIDATION, "Use these rows")
    switch_page(page, "pruning")
    page.get_by_text("More options").click()
    pick(page, "Pruning method", "Pessimistic error")
    expect(page.locator(".sl-whole .sl-result")).to_have_text("= 0.7")
    expect(page.get_by_role("row", name="Grown")).to_contain_text("450%20%")
    enter(page, "textbox", "Penalty for each leaf", "0,25")
    page.reload()
    expect(page.locator(".sl-whole .sl-result")).to_have_text("= 0.6")


def test_a_tree_with_no_table_survives_a_mistake_a_reload_and_another_language(page, app):
    visit(page, f"{app}/?method=given")
    wrong = JAMES_TREE.replace("X1 >= 0", "X1 > 0")
    submit(page, "Type or paste the tree", wrong, "Use this tree")
    expect(page.get_by_role("alert")).to_contain_text("Line 7")
    box = page.locator(".st-key-given_text textarea")
    expect(box).to_have_value(wrong)
    box.fill(JAMES_TREE[:70])
    page.reload()
    expect(box).to_have_value(JAMES_TREE[:70])
    settle(page)
    box.fill(JAMES_TREE)
    page.get_by_text("Español").click()
    expect(page.get_by_role("textbox", name="Escribe o pega el árbol")).to_have_value(JAMES_TREE)
    settle(page)
    page.get_by_role("button", name="Usar este árbol").click()
    expect(page.locator(".annotation-text")).to_have_text(["-1.8", "0.63", "2.49", "-1.06", "0.21"])
    enter(page, "textbox", "X2", "1")
    enter(page, "textbox", "X1", "−0,5")
    expect(page.locator(".sl-lead")).to_contain_text("Predicción: -1.06.")


def test_the_restaurant_and_two_description_lengths(page, app):
    visit(page, f"{app}/pruning")
    choose(page, "Data set", "Waiting at a restaurant")
    pick(page, "Method", "ID3")
    page.get_by_text("More options").click()
    pick(page, "Pruning method", "Chi-squared pruning")
    for said in ("χ² = 2 is below 3.841", "χ² = 2 is below 5.991", "χ² = 1.5 is below", "χ² = 6.667 reaches"):
        expect(page.locator(".sl-player")).to_contain_text(said)
        page.get_by_role("button", name="Next step").click()
    settle(page)
    page.get_by_text("Description length ↓").click()
    numbers = {"Features": 16, "Classes": 3}
    for tree, counts in ((1, (2, 3, 7)), (2, (4, 5, 4))):
        numbers |= zip(
            (f"Tree {tree}: {name}" for name in ("tests", "leaves", "errors")), counts, strict=True
        )
    for name, number in numbers.items():
        enter(page, "spinbutton", name, str(number))
    expect(page.locator(".sl-lead")).to_contain_text("They are equal at n = 16.")
