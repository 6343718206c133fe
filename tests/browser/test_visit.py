"""The address, Back and Forward, and what a tab keeps."""

import contextlib
import random
from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import expect

from tests.browser.driver import choose, free_port, new_page, running_app, settle, switch_page, upload, visit
from tests.browser.test_data import type_in_cell, use_text
from tests.pages.books import TAN_TREE


def entries(page):
    return page.evaluate("history.length")


def query(page):
    return dict(parse_qsl(urlsplit(page.url).query))


def back(page, path):
    page.go_back()
    page.wait_for_url(lambda url: urlsplit(url).path == f"/{path}")
    settle(page)


def sidebar(page):
    return page.get_by_test_id("stSidebar")


def table_file(path, target, rows=4):
    chance = random.Random(0)
    lines = (f"{chance.random():.15f},{'ab'[row % 2]}\n" for row in range(rows))
    path.write_text(f"x,{target}\n" + "".join(lines))
    return path


def test_a_page_change_is_one_history_entry_and_a_setting_is_none(page, app):
    visit(page, f"{app}/data?data=iris&max_depth=2")
    expect(page).to_have_url(first := f"{app}/data?v=2&data=iris&max_depth=2")
    assert entries(page) == 2  # the blank tab, and the link
    switch_page(page, "pruning")
    choose(page, "Data set", "Play tennis")
    expect(page).to_have_url(second := f"{app}/pruning?v=2&data=tennis&max_depth=2")
    assert entries(page) == 3
    back(page, "data")
    expect(page).to_have_url(first.replace("iris", "tennis"))
    page.go_forward()
    expect(page.get_by_text("More options")).to_be_visible()
    settle(page)
    assert (page.url, entries(page)) == (second, 3)


def test_back_keeps_later_edits(page, app):
    visit(page, f"{app}/data")
    type_in_cell(page, 0, 0.6, "8")
    switch_page(page, "")
    switch_page(page, "data")
    type_in_cell(page, 1, 0.6, "13")
    type_in_cell(page, 7, 0.9, "No", new_row=True)
    edits = query(page)
    assert "13" in edits["cells"] and "No" in edits["added"]
    back(page, "")
    switch_page(page, "data")
    assert query(page) == edits


def test_back_keeps_a_typed_tree(page, app):
    visit(page, f"{app}/data?method=given")
    switch_page(page, "predict")
    page.get_by_role("textbox", name="Type or paste the tree").fill(TAN_TREE)
    page.get_by_role("button", name="Use this tree").click()
    page.wait_for_url("**text=*")
    typed = query(page)["text"]
    back(page, "data")
    page.wait_for_url("**text=*")
    assert query(page)["text"] == typed


def test_back_keeps_the_chosen_pruning_also_after_a_reload(page, app):
    visit(page, f"{app}/evaluate?data=iris")
    switch_page(page, "pruning")
    page.get_by_role("button", name="Choose a tree for me").first.click()
    page.wait_for_url("**subtree=*")
    settle(page)
    page.reload()
    expect(sidebar(page)).to_contain_text("Last change: Chosen pruning")
    back(page, "evaluate")
    page.wait_for_url("**subtree=*")
    expect(page.get_by_role("button", name="Undo my pruning")).to_be_visible()


def test_back_over_a_link_shows_the_work_from_before_it(page, app):
    visit(page, f"{app}/data")
    use_text(page, "x,mine\n1,a\n2,b\n3,b")
    visit(page, f"{app}/predict?data=iris")
    expect(sidebar(page)).to_contain_text("Predicting species")
    back(page, "data")
    expect(sidebar(page)).to_contain_text("Predicting mine")
    expect(page.get_by_text("may be a different one")).to_have_count(0)


def test_the_keys_undo_and_redo_one_change_at_a_time_through_a_reload(page, app):
    visit(page, f"{app}/data")
    for target in ("first", "second"):
        use_text(page, f"x,{target}\n1,a\n2,a\n3,b\n4,b")
    expect(notice := page.get_by_text("could not keep: Your previous table")).to_be_visible()
    type_in_cell(page, 0, 0.3, "1.5")
    expect(notice).to_have_count(0)
    page.get_by_role("combobox", name="Method").click()
    page.get_by_role("option", name="C4.5").click()
    expect(sidebar(page)).to_contain_text("Last change: Method")
    page.keyboard.press("Control+z")
    expect(sidebar(page)).to_contain_text("Undone: Method")
    expect(page.get_by_role("combobox", name="Data set").first).to_have_value("Your table (edited)")
    settle(page)
    page.reload()
    for keys, said in [
        ("Control+Shift+z", "Last change: Method"),
        ("Control+z", "Undone: Method"),
        ("Control+z", "Undone: Edited cell"),
        ("Control+z", "Predicting first"),
        ("Control+y", "Predicting second"),
    ]:
        expect(sidebar(page)).to_contain_text("Predicting")
        settle(page)
        page.keyboard.press(keys)
        expect(sidebar(page)).to_contain_text(said)


def test_an_address_made_on_another_table_says_that_it_shows_ones_own(page, app, tmp_path):
    visit(page, f"{app}/data")
    upload(page, table_file(tmp_path / "mine.csv", "mine"))
    expect(page).to_have_url(f"{app}/data?v=2&data=own")
    visit(page, f"{app}/?v=2&data=own&max_depth=1")
    expect(note := page.get_by_text("which may be a different one")).to_contain_text("mine.csv")
    page.reload()
    expect(sidebar(page)).to_contain_text("Predicting mine")
    settle(page)
    expect(note).to_have_count(0)


def test_a_question_and_its_half_typed_answer_outlive_the_language_and_a_reload(page, app):
    visit(page, f"{app}/?step=1&ask=true")
    player = page.locator(".sl-player")
    player.get_by_role("textbox").fill("0,4")
    page.get_by_text("Español").click()
    expect(player.get_by_role("button", name="Comprobar")).to_be_visible()
    expect(player.get_by_role("textbox")).to_have_value("0,4")
    settle(page)
    page.reload()
    expect(player.get_by_role("textbox")).to_have_value("0,4")
    settle(page)
    expect(player).not_to_contain_text("0.405")


def test_typed_counts_outlive_a_reload_submitted_or_not(page, app):
    visit(page, f"{app}/impurity?impurity.tab=counts")
    box = page.get_by_role("textbox", name="Type how many rows")
    box.fill("1 7")
    box.press("Control+Enter")
    page.wait_for_url("**typed=1+7*")
    for text in ("1 7", "3 9"):
        settle(page)
        box.fill(text)
        page.reload()
        expect(box).to_have_value(text)


def test_steps_taken_while_the_server_is_down_stay(browser):
    port, page = free_port(), new_page(browser)
    app, player = page.get_by_test_id("stApp"), page.locator(".sl-player")
    with contextlib.ExitStack() as servers, page.context:
        visit(page, f"{servers.enter_context(running_app(port))}/?step=1")
        servers.close()
        expect(app).not_to_have_attribute("data-test-connection-state", "CONNECTED")
        for _ in range(3):
            page.keyboard.press("ArrowRight")
        expect(player).to_have_attribute("data-step", "4")
        servers.enter_context(running_app(port))
        page.wait_for_url("**step=4", timeout=120_000)
        settle(page)
        expect(player).to_have_attribute("data-step", "4")


def test_an_upload_and_its_undo_outlive_a_reload(page, app, tmp_path):
    visit(page, f"{app}/data?max_depth=2")
    for target in ("first", "second"):
        upload(page, table_file(tmp_path / f"{target}.csv", target))
        expect(sidebar(page)).to_contain_text(f"Predicting {target}")
    settle(page)
    page.reload()
    expect(sidebar(page)).to_contain_text("Predicting second")
    expect(page).to_have_url(f"{app}/data?v=2&data=own&max_depth=2")
    page.locator(".st-key-undo button:visible").click()
    expect(sidebar(page)).to_contain_text("Predicting first")


def test_a_table_too_large_to_keep_is_named_before_and_after_a_reload(page, app, tmp_path):
    visit(page, f"{app}/data?max_depth=1")
    upload(page, table_file(tmp_path / "large.csv", "kind", rows=160_000))
    expect(page.get_by_text("over 3 MB, so a reload would lose it")).to_be_visible()
    settle(page)
    page.reload()
    expect(page.get_by_text("could not be brought back: large.csv")).to_be_visible()


def test_a_file_over_the_limit_gets_a_sentence_that_stays(page, app, tmp_path):
    with (huge := tmp_path / "huge.csv").open("wb") as file:
        file.truncate(53_000_000)
    visit(page, f"{app}/data")
    upload(page, huge)
    expect(refusal := page.get_by_text("larger than the limit of 50 MB")).to_be_visible()
    switch_page(page, "predict")
    expect(refusal).to_have_count(0)


def test_on_a_phone_the_name_shows_and_a_tap_closes_the_sidebar(browser, app):
    with (phone := new_page(browser, viewport={"width": 390, "height": 800})).context:
        visit(phone, f"{app}/data")
        expect(phone.get_by_alt_text("SplitLab").filter(visible=True).first).to_be_visible()
        for link in ("Guided path", "Practice"):
            phone.get_by_test_id("stExpandSidebarButton").click()
            sidebar(phone).get_by_role("link", name=link).click()
            expect(sidebar(phone)).to_have_attribute("data-collapsed", "true")
            settle(phone)


def test_a_draft_in_a_closed_popover_outlives_other_changes(page, app):
    opener, box = page.get_by_role("button", name="Type or paste a table"), page.locator("textarea")
    visit(page, f"{app}/data")
    opener.click()
    box.fill("x,passed\n1,a\n2,b")
    box.press("Control+Enter")
    expect(sidebar(page)).to_contain_text("Predicting passed")
    expect(box).to_be_hidden()
    settle(page)
    opener.click()
    box.fill("half a table")
    page.keyboard.press("Escape")
    for data in ("Play tennis", "Iris flowers"):
        choose(page, "Data set", data)
    opener.click()
    expect(box).to_have_value("half a table")
