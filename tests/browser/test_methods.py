"""The textbook's trees under ID3 and C4.5, and the Compare page, in Chromium."""

from playwright.sync_api import expect

from tests.browser.driver import choose, settle, visit


def step_until(page, text):
    player, sentence = page.locator(".sl-player"), page.locator("[data-part=sentence]")
    expect(sentence).not_to_be_empty()
    while text not in sentence.inner_text():
        following = int(player.get_attribute("data-step")) + 1
        page.keyboard.press("ArrowRight")
        expect(player).to_have_attribute("data-step", str(following))


def says(page, text):
    expect(page.get_by_test_id("stMain")).to_contain_text(text)


def press(page, role, name):
    page.get_by_role(role, name=name).click()
    settle(page)


def test_tennis_under_id3_has_the_textbooks_gains_and_five_leaves(page, app):
    visit(page, f"{app}/?data=tennis&method=id3")
    step_until(page, "Now compare")
    gains = page.locator(".sl-table:visible", has_text="★ outlook").first.locator("td.sl-number")
    expect(gains).to_have_text(["0.247", "0.029", "0.152", "0.048"])
    step_until(page, "The tree is grown: 5 leaves, depth 2")
    expect(page.locator(".sl-heading:visible", has_text="→")).to_have_count(5)


def test_tennis_with_numbers_under_c45_starts_with_outlook_and_cuts_humidity_at_75(page, app):
    visit(page, f"{app}/?data=tennis_numeric&method=c45")
    step_until(page, "wins")
    expect(page.locator("[data-part=sentence]")).to_contain_text("“outlook (3 branches)” wins")
    step_until(page, "“humidity ≤ 75” wins")
    step_until(page, "The tree is grown: 5 leaves")
    expect(page.locator(".sl-edge-label:visible", has_text="humidity ≤ 75")).to_have_count(1)


def test_all_six_methods_are_compared_and_a_link_keeps_them(page, app):
    visit(page, f"{app}/compare?data=tennis_numeric")
    press(page, "button", "Ready-made comparisons")
    press(page, "menuitem", "All the single trees")
    says(page, "ID3 takes categories only")
    rows = page.locator(".sl-table tbody tr")
    expect(rows).to_have_count(5)
    press(page, "button", "Cut each into 3 bins")
    expect(rows.filter(has_text="±")).to_have_count(6)

    press(page, "tab", "Where they differ")
    choose(page, "The other method", "C4.5")
    visit(page, page.url)
    says(page, "CART and C4.5 already differ at the root")
    says(page, "Weighted Gini: 0.357")
    says(page, "Gain ratio: 0.156")
    expect(page.locator(".sl-focus")).to_have_count(2)

    press(page, "tab", "How stable they are")
    says(page, "of 20 refits")
    press(page, "button", "Draw other samples")
    says(page, "Bootstrap sample 21")
    press(page, "tab", "What each can do")
    says(page, "They differ in these choices")
