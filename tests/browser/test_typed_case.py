"""Predict's boxes keep what is typed, and its file goes by either button."""

import re

from playwright.sync_api import expect

from tests.browser.driver import settle, upload, visit


def test_a_category_is_completed_and_kept_on_leaving_its_box(page, app):
    visit(page, f"{app}/predict?v=2&data=tennis")
    box = page.get_by_role("combobox", name="outlook")
    for typed, key, value in [("Overc", "Enter", "Overcast"), ("rai", "Tab", "Rain"), ("fog", "Tab", "fog")]:
        box.click()
        page.keyboard.press("Control+a")
        page.keyboard.type(typed)
        page.keyboard.press(key)
        expect(page).to_have_url(re.compile(f"%22{value}%22"))
        expect(box).to_have_value(value)
        settle(page)


def test_both_ways_to_remove_a_file_of_cases_agree(page, app):
    visit(page, f"{app}/predict?v=2&predict.part=file")
    for remove in ("Remove the file", "Remove new.csv"):
        upload(page, {"name": "new.csv", "mimeType": "text/csv", "buffer": b"age,soda\n3,Yes\n"})
        expect(page.get_by_text("Predicted: 1 row")).to_be_visible()
        page.get_by_role("button", name=remove).click()
        expect(page.get_by_test_id("stMain")).not_to_contain_text("new.csv")
