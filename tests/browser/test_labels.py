"""The `page` fixture fails a test if a dialog opens, a script throws or a request leaves the app."""

import csv

from playwright.sync_api import expect

from tests.browser.driver import settle, switch_page, take_target, upload, visit

IMAGE = '<img src="http://127.0.0.1:9/a" onerror="alert(1)">'
LINK = "![x](http://127.0.0.1:9/b) $$x$$ %{y}"
SCRIPT = "</script><script>alert(2)</script>"
PAGES = ["boundaries", "pruning", "predict", "evaluate", "categories", "compare"]


def assert_only_text(page):
    expect(page.locator("img[src*=':9/'], a[href*=':9/'], [onerror], .katex")).to_have_count(0)


def test_tags_and_image_links_stay_text_on_every_page(page, app, tmp_path):
    with (path := tmp_path / "<b>mine.csv").open("w", newline="", encoding="utf-8") as file:
        rows = [
            [[IMAGE, LINK, SCRIPT][n % 3], n % 5, [IMAGE, LINK][n % 3 == 1 or n % 5 == 4]] for n in range(15)
        ]
        csv.writer(file).writerows([[f"a {IMAGE}", f"b {LINK}", f"c {SCRIPT}"], *rows])
    visit(page, f"{app}/data")
    upload(page, path)
    take_target(page)
    page.get_by_role("link", name="Step through").click()
    expect(page.locator("[data-part=sentence]")).to_contain_text(IMAGE)
    for step in range(1, 12):
        page.keyboard.press("PageDown")
        expect(page.locator(".sl-player")).to_have_attribute("data-step", str(step))
        assert_only_text(page)
    for name in PAGES:
        switch_page(page, name)
        page.keyboard.press("PageDown")
        for tab in range(page.get_by_role("tab").count()):
            page.get_by_role("tab").nth(tab).click()
            settle(page)
            assert_only_text(page)
        assert_only_text(page)
