from playwright.sync_api import expect

from tests.browser.driver import choose, settle, switch_page, visit


def place(page):
    return page.locator(".sl-player [data-part=place]")


def test_the_slider_updates_while_it_is_dragged(page, app):
    visit(page, f"{app}/pruning")
    expect(place(page)).to_have_text("α = 0 · 3 leaves")
    box = page.get_by_role("slider", name="α, the price of a leaf").bounding_box()
    middle = box["y"] + box["height"] / 2
    page.mouse.move(box["x"] + 5, middle)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] / 2, middle)
    expect(place(page)).to_have_text("α = 3/2 (1.5) · 2 leaves")
    expect(page.locator(".sl-player .sl-node")).to_have_count(3)
    page.mouse.move(box["x"] + box["width"], middle)
    expect(place(page)).to_have_text("α = 27/14 (1.929) · 1 leaf")
    page.mouse.up()
    expect(page.get_by_text("Predict and Evaluate use the tree above (1 leaf)")).to_be_in_viewport()


def test_a_typed_alpha_chooses_the_tree_for_the_other_pages(page, app):
    visit(page, f"{app}/pruning")
    chosen = page.get_by_role("button", name="Undo my pruning")
    expect(place(page)).to_have_text("α = 0 · 3 leaves")
    expect(chosen).to_have_count(0)
    box = page.get_by_role("spinbutton", name="Type α")
    box.fill("1.7")
    box.press("Enter")
    expect(place(page)).to_have_text("α = 1.7 · 2 leaves")
    switch_page(page, "evaluate")
    expect(page.get_by_test_id("stMain")).to_contain_text("0.857")  # 6 of 7, where the full tree gets all
    switch_page(page, "pruning")
    expect(place(page)).to_contain_text("2 leaves")
    chosen.click()
    expect(place(page)).to_have_text("α = 0 · 3 leaves")


def test_node_by_node_pruning_stays_at_its_end_when_the_confidence_changes(page, app):
    visit(page, f"{app}/pruning")
    choose(page, "Data set", "Play tennis")
    page.get_by_role("combobox", name="Method").click()
    page.get_by_role("option", name="C4.5").click()
    expect(place(page)).to_contain_text("Decision 1 of")
    page.locator(".sl-player [data-do=last]").click()
    settle(page)
    box = page.get_by_test_id("stMain").get_by_role("spinbutton", name="Confidence factor")
    sentence = page.locator(".sl-player [data-part=sentence]")
    expect(sentence).to_contain_text("still has 5 leaves")
    box.fill("0.001")
    box.press("Enter")
    expect(sentence).to_contain_text("from 5 leaves to 1 leaf")
    expect(place(page)).to_have_text("The pruned tree")
    expect(page.get_by_role("radio", name="Cross-validation")).to_be_in_viewport()
