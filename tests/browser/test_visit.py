"""The address, Back and Forward, and what a tab keeps."""

import random

from playwright.sync_api import expect

from tests.browser.driver import choose, new_page, settle, switch_page, upload, visit


def entries(page):
    return page.evaluate("history.length")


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
    page.go_back()
    expect(sidebar(page)).to_contain_text("species")
    settle(page)
    assert page.url == first
    page.go_forward()
    expect(sidebar(page)).to_contain_text("play")
    settle(page)
    assert (page.url, entries(page)) == (second, 3)


def test_an_upload_and_its_undo_outlive_a_reload(page, app, tmp_path):
    visit(page, f"{app}/data?max_depth=2")
    for target in ("first", "second"):
        upload(page, table_file(tmp_path / f"{target}.csv", target))
        expect(sidebar(page)).to_contain_text(f"Predicting {target}")
    settle(page)
    page.reload()
    expect(sidebar(page)).to_contain_text("Predicting second")
    expect(page).to_have_url(f"{app}/data?v=2&data=own&max_depth=2")
    page.locator(".st-key-undo button").click()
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
    expect(refusal).to_be_visible()
    page.get_by_role("button", name="Got it").click()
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
    settle(page)
    box.fill("half a table")
    page.keyboard.press("Escape")
    for data in ("Play tennis", "Iris flowers"):
        choose(page, "Data set", data)
    opener.click()
    expect(box).to_have_value("half a table")
