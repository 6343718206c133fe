"""Links, lesson files, the offline page and the presenter view."""

import re

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from tests.browser.driver import choose, new_page, settle, switch_page, take_target, upload, visit

TABLE = 'año,kind\n1,"</script><b>"\n2,"</script><b>"\n8,否\n9,否\n'


def player(page):
    return page.locator(".sl-player:visible")


def step_to(page, step):
    expect(player(page)).to_have_attribute("data-step", "0")
    for _ in range(step):
        page.keyboard.press("ArrowRight")
    expect(player(page)).to_have_attribute("data-step", str(step))
    return player(page).locator("[data-part=sentence]").inner_text()


def save(page, label, folder, share="Share and download"):
    page.get_by_role("button", name=share).click()
    settle(page)
    with page.expect_download() as download:
        page.get_by_role("button", name=label).click()
    download.value.save_as(path := folder / download.value.suggested_filename)
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)
    settle(page)
    return path


def test_a_link_opens_the_same_screen_in_a_new_browser(page, browser, app):
    visit(page, f"{app}/?lang=es&criterion=entropy")
    choose(page, "Conjunto de datos", "Flores de iris")
    sentence = step_to(page, 3)
    expect(page).to_have_url(f"{app}/?v=2&data=iris&step=3&lang=es&criterion=entropy")
    with (other := new_page(browser)).context:
        visit(other, page.url)
        expect(player(other)).to_have_attribute("data-step", "3")
        expect(player(other)).to_contain_text(sentence)
    switch_page(page, "boundaries")
    expect(page).to_have_url(f"{app}/boundaries?v=2&data=iris&lang=es&criterion=entropy")


def test_a_damaged_link_opens_with_a_note(page, app):
    visit(page, f"{app}/?v=1&data=tennis&max_depth=-3&**x**=1&step=2&sheet=4")
    expect(page.get_by_test_id("stAlert")).to_contain_text("was ignored: max_depth, **x**.")
    expect(player(page)).to_have_attribute("data-step", "2")
    expect(page).to_have_url(f"{app}/?v=2&data=tennis&step=2")


def test_an_upload_travels_in_a_lesson_file_and_never_in_the_address(page, app, tmp_path):
    (table := tmp_path / "mine.csv").write_text(TABLE, encoding="utf-8")
    visit(page, f"{app}/data")
    upload(page, table)
    take_target(page)
    switch_page(page, "boundaries")
    sentence = step_to(page, 1)
    lesson = save(page, "Save the lesson file", tmp_path)
    expect(page).to_have_url(f"{app}/boundaries?v=2&data=own")

    visit(page := page.context.new_page(), f"{app}/?v=1&data=own")
    expect(page.get_by_test_id("stAlert")).to_contain_text("a table that a link cannot hold")
    page.get_by_role("button", name="Share and download").click()
    settle(page)
    upload(page, table)
    expect(page.get_by_text("This is not a SplitLab lesson file.")).to_be_visible()
    upload(page, lesson)
    expect(page).to_have_url(f"{app}/boundaries?v=2&data=own")
    expect(player(page)).to_have_attribute("data-step", "1")
    expect(player(page)).to_contain_text(sentence)


def test_only_chosen_columns_are_shared_and_the_file_opens_when_dropped_on_data(page, app, tmp_path):
    (table := tmp_path / "mine.csv").write_text("name,x,fee,y\nAna,1,,a\nEva,2,,a\nLuis,3,,b\n")
    visit(page, f"{app}/data")
    upload(page, table)
    switch_page(page, "boundaries")
    page.get_by_role("button", name="Share and download").click()
    dialog = page.get_by_role("dialog")
    expect(dialog).to_contain_text("the columns “x”, “y”.")
    dialog.get_by_role("combobox").click()
    page.get_by_role("option", name="name").click()
    expect(dialog).to_contain_text("the columns “x”, “y”, “name”.")
    dialog.get_by_text("What others get").click()
    with page.expect_download() as download:
        dialog.get_by_role("button", name="Save the lesson file").click()
    download.value.save_as(lesson := tmp_path / "lesson.json")
    assert "Ana" in lesson.read_text() and "fee" not in lesson.read_text()

    visit(page := page.context.new_page(), f"{app}/data")
    (cut_short := tmp_path / "cut.json").write_text(lesson.read_text()[:-20])
    upload(page, cut_short)
    expect(page.get_by_test_id("stAlert").first).to_contain_text("cut short")
    upload(page, lesson)
    expect(page).to_have_url(re.compile("/boundaries.*data=own"))
    expect(page.get_by_test_id("stSidebar").get_by_role("combobox").first).to_have_value("The lesson's table")


def test_a_small_table_goes_into_the_link_on_request(page, browser, app, tmp_path):
    (table := tmp_path / "mine.csv").write_text(TABLE, encoding="utf-8")
    visit(page, f"{app}/data")
    upload(page, table)
    take_target(page)
    switch_page(page, "boundaries")
    sentence = step_to(page, 1)
    page.get_by_role("button", name="Share and download").click()
    dialog = page.get_by_role("dialog")
    expect(dialog).to_contain_text("The finished tree: 2 leaves, depth 1.")
    expect(dialog).not_to_contain_text(app)
    dialog.get_by_text("Put my table in the link").click()
    link = dialog.locator("code").inner_text()
    with (other := new_page(browser)).context:
        visit(other, link)
        expect(player(other)).to_contain_text(sentence)


def test_a_setting_takes_a_decimal_comma_and_shows_in_the_library_s_call(page, app):
    visit(page, f"{app}/boundaries?method=rpart")
    box = page.get_by_role("textbox", name="Complexity parameter `cp`")
    box.fill("0,25")
    box.press("Enter")
    expect(page).to_have_url(re.compile("cp=0.25"))
    page.get_by_text("The call in R (rpart)").click()
    expect(page.get_by_test_id("stSidebar")).to_contain_text("cp = 0.25,")


def test_the_exported_page_works_from_disk_with_the_network_off(page, browser, app, tmp_path):
    visit(page, f"{app}/?step=0")
    sentence = step_to(page, 5)
    file = save(page, "Offline page", tmp_path)
    assert file.stat().st_size < 6_000_000

    with (offline := new_page(browser, offline=True)).context:
        seen = []
        offline.on("request", lambda request: seen.append(request.url))
        offline.on("pageerror", lambda error: seen.append(error.stack))
        offline.goto(file.as_uri())
        assert step_to(offline, 5) == sentence
        expect(offline.locator("[data-panel=curve] .main-svg").first).to_be_visible()
        for tab in ("Boundaries", "Pruning"):
            offline.get_by_role("button", name=tab).click()
            step_to(offline, 1)
            expect(player(offline).locator("[data-panel=regions] .point").first).to_be_visible()
        offline.get_by_role("button", name="Step through").click()
        expect(player(offline)).to_have_attribute("data-step", "5")
        assert seen == [file.as_uri()]


def test_the_browser_draws_the_png_with_its_labels(page, app, tmp_path):
    pictures = []
    for spoken, share, label in (("en", "Share and", "Tree (PNG)"), ("es", "Compartir y", "Árbol (PNG)")):
        visit(page, f"{app}/?data=ten_rows&max_depth=1&step=0&lang={spoken}")
        picture = Image.open(save(page, label, tmp_path, share))
        assert picture.format == "PNG"
        pictures.append(np.asarray(picture.convert("L")))
    assert all(picture.min() < 50 and np.median(picture) == 255 for picture in pictures)
    assert not np.array_equal(*pictures)  # they differ only in their words


def test_a_download_outlives_everyone_s_runs_and_goes_with_its_button(page, browser, app, tmp_path):
    visit(page, f"{app}/?step=0")
    with page.expect_request(re.compile("splitlab-download")) as asked:
        page.get_by_role("button", name="Share and download").click()
        page.get_by_role("button", name="Rules (text)").click()
    with (other := new_page(browser)).context:
        visit(other, f"{app}/data")
        for path in ("impurity", "data"):
            switch_page(other, path)
    assert page.request.get(asked.value.url).text().startswith("IF soda = Yes")

    page.keyboard.press("Escape")
    for path in ("data", "impurity"):
        switch_page(page, path)
    assert page.request.get(asked.value.url).status == 404


def test_a_download_that_fails_says_so(page, app):
    visit(page, f"{app}/?step=0")
    page.route(re.compile("splitlab-download"), lambda route: route.fulfill(status=502))
    page.get_by_role("button", name="Share and download").click()
    page.get_by_role("button", name="Rules (text)").click()
    expect(page.get_by_role("alert").filter(has_text="could not be made")).to_be_visible()


def test_the_presenter_view_shows_only_the_player_in_larger_type(page, app):
    def type_size():
        return player(page).evaluate("player => parseFloat(getComputedStyle(player).fontSize)")

    visit(page, f"{app}/?step=0")
    usual = type_size()
    page.get_by_role("button", name="Presenter view").click()
    step_to(page, 2)
    expect(page).to_have_url(re.compile("step=2"))
    assert page.evaluate("document.fullscreenElement?.matches('.sl-player')")
    assert type_size() > usual
    page.get_by_role("button", name="Presenter view").click()
    expect(player(page)).not_to_have_class(re.compile("sl-presenting"))
