import re

from playwright.sync_api import expect

from tests.browser.driver import choose, settle, switch_page, visit


def step_to(page, step):
    page.keyboard.press("ArrowRight")
    expect(page.locator(".sl-player")).to_have_attribute("data-step", str(step))


def test_an_imposed_split_beats_the_greedy_tree_and_is_undone(page, app):
    visit(page, f"{app}/?step=0")
    choose(page, "Data set", "Tea: beat the greedy tree")
    player = page.locator(".sl-player")
    expect(player).to_contain_text("8 rows")
    step_to(page, 1)
    page.get_by_text("Try it yourself").click()
    player.get_by_role("button", name="Take this split instead").click()
    expect(player).to_contain_text("You chose “milk = Yes”")
    expect(player).to_contain_text("Your tree: 4 leaves, 0 training errors. The greedy tree: 6 leaves")
    expect(page.get_by_test_id("stSidebar")).to_contain_text("Edited tree")
    player.get_by_role("button", name="Undo this decision").click()
    expect(player).to_contain_text("“sugar = Yes” wins")
    player.get_by_role("button", name="Stop here").click()
    expect(player).to_contain_text("You chose to stop here")


def test_the_replay_asks_before_it_reveals(page, app):
    visit(page, f"{app}/?step=0")
    player = page.locator(".sl-player")
    page.get_by_text("Try it yourself").click()
    player.get_by_role("button", name="Ask me first").click()
    expect(player.get_by_role("button", name="Ask me first")).to_have_attribute("aria-pressed", "true")
    step_to(page, 1)
    expect(player).to_contain_text("Your turn")
    expect(player).not_to_contain_text("0.405")
    for reply, verdict in [("0,410", "not weighted"), ("17/42", "Right")]:
        player.get_by_role("textbox").fill(reply)
        page.keyboard.press("Enter")
        expect(player).to_contain_text(verdict)
    step_to(page, 1)
    expect(player).to_contain_text("0.405")


def test_a_wrong_answer_is_diagnosed(page, app):
    visit(page, f"{app}/practice?sheet=5&sheet_kinds=impurity&sheet_measure=entropy&sheet_own=1")
    for reply, verdict in [("0,683", "natural logarithms"), ("0.985", "Solved: 1 of 1")]:
        page.get_by_role("textbox", name="Entropy").fill(reply)
        page.get_by_role("button", name="Check", exact=True).click()
        settle(page)
        expect(page.get_by_test_id("stMain")).to_contain_text(verdict)


def test_a_link_opens_its_exercise_and_another_sheet_starts_afresh(page, app):
    visit(page, f"{app}/practice?sheet=5&step=3")
    heading = page.get_by_test_id("stMain").get_by_role("heading")
    expect(heading).to_contain_text("4. ")
    page.get_by_role("spinbutton", name="Sheet number").fill("6")
    page.keyboard.press("Enter")
    expect(heading).to_contain_text("1. ")
    expect(page).to_have_url(re.compile("sheet=6"))


def test_answers_outlive_a_change_of_language_of_page_and_a_reload(page, app):
    visit(page, f"{app}/practice?sheet=1&step=3")
    main = page.get_by_test_id("stMain")
    main.get_by_test_id("stRadio").locator("label").last.click()
    settle(page)
    main.get_by_role("textbox").fill("0,12")
    page.get_by_text("Español").click()
    expect(main).to_contain_text("La mejor raíz")
    switch_page(page, "impurity")
    switch_page(page, "practice")
    main.get_by_role("button", name="Comprobar").click()
    expect(main.locator(".sl-feedback")).to_have_count(2)
    main.get_by_role("textbox").fill("0,3")
    page.reload()
    expect(main.get_by_role("textbox")).to_have_value("0,3")
    expect(main.get_by_role("radio").last).to_be_checked()
    expect(main.locator(".sl-feedback")).to_have_count(1)
    settle(page)


def test_a_ticked_candidate_of_a_large_table_is_opened_and_taken(page, app):
    visit(page, f"{app}/?step=0")
    choose(page, "Data set", "Iris flowers")
    page.get_by_text("More detail, and all the candidates").click()
    player, grid = page.locator(".sl-player"), page.get_by_test_id("stDataFrame")
    expect(grid.locator("canvas").first).to_be_visible()
    settle(page)
    grid.click(position={"x": 16, "y": 88})
    expect(player).to_contain_text("≤ 4.45”")
    page.get_by_role("button", name="Grow the tree with this split").click()
    expect(player).to_contain_text("You chose")
