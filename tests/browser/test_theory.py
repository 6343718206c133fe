from playwright.sync_api import expect

from tests.browser.driver import choose, settle, switch_page, visit


def open_tab(page, name):
    page.get_by_role("tab", name=name).click()
    settle(page)


def test_p_follows_the_pointer_before_it_is_released_and_typed_counts_are_kept(page, app):
    visit(page, f"{app}/impurity")
    expect(page.locator("[data-panel=chart] .scatterlayer .trace")).to_have_count(3)
    slider = page.locator("[data-part=slider]").bounding_box()
    middle = slider["y"] + slider["height"] / 2
    page.mouse.move(slider["x"] + 0.3 * slider["width"], middle)
    page.mouse.down()
    page.mouse.move(slider["x"] + slider["width"] / 2, middle, steps=3)
    expect(page.locator("[data-part=sentence]")).to_contain_text("Half and half")
    expect(page.locator("[data-panel=working]")).to_contain_text("0.693")
    page.mouse.up()

    open_tab(page, "Your own counts")
    page.locator("textarea").fill("2 3\n4 0\n3 2")
    page.get_by_role("button", name="Work it out").click()
    expect(page.get_by_role("cell", name="0.247")).to_be_visible()  # outlook's gain in the tennis sample
    switch_page(page, "categories")
    switch_page(page, "impurity")
    expect(page.locator("textarea")).to_have_value("2 3\n4 0\n3 2")


def test_the_offered_sample_has_the_same_winner_in_both_searches(page, app):
    visit(page, f"{app}/categories")
    page.get_by_role("button", name="Play tennis").click()
    expect(page.locator(".sl-strong")).to_contain_text(["{Overcast} | {Rain, Sunny}"] * 2)
    choose(page, "Column", "day (14 categories)")
    expect(page.get_by_text("All groupings: 2¹³ − 1 = 8191")).to_be_visible()
    open_tab(page, "The identifier trap")
    expect(page.locator(".sl-strong")).to_contain_text("0.459")
