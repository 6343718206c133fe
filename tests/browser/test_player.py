import io
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.driver import choose, new_page, settle, switch_page, visit


def at(page, step):
    expect(page.locator(".sl-player")).to_have_attribute("data-step", str(step))


def says(page, text):
    expect(page.locator("[data-part=sentence]")).to_contain_text(text)


def press(page, key, times=1):
    for _ in range(times):
        page.keyboard.press(key)


def on_chart(page, panel, across, down):
    area = page.locator(f"[data-panel={panel}] .nsewdrag").bounding_box()
    return area["x"] + across * area["width"], area["y"] + down * area["height"]


def test_popcorn_is_ready_for_the_first_key_and_each_step_fits_the_screen(page, app):
    visit(page, f"{app}/?step=0")
    expect(page.get_by_text("To go on, press")).to_be_visible()
    sentences = []
    for step in range(1, 1 + int(page.locator("[data-part=slider]").get_attribute("max"))):
        press(page, "ArrowRight")
        at(page, step)
        sentences.append(page.locator("[data-part=sentence]").inner_text())
        assert page.locator(".sl-html[tabindex]:visible").count() == 0, "a panel scrolls"
    assert [sentence.split()[-1][:-1] for sentence in sentences if sentence.startswith("Try")] == (
        ["0.405", "0.214", "0.429", "0.343", "0.476", "0.476", "0.343", "0.429", "0.25", "0", "0.25", "0.333"]
    )
    box = page.locator(".sl-player").bounding_box()
    assert box["y"] + box["height"] <= 768

    page.locator('[data-node="1"]').click()
    says(page, "Node 1 holds 4 rows")
    page.get_by_role("button", name="Feature »").click()
    says(page, "popcorn = Yes")
    page.get_by_role("button", name="Play").click()
    says(page, "Sort the rows by age")


def test_keys_work_after_any_control_and_the_place_survives_a_page_switch(page, app):
    visit(page, f"{app}/?step=0")
    choose(page, "Impurity measure", "Entropy (bits)")
    press(page, "ArrowRight")
    at(page, 1)
    page.get_by_text("Español").click()
    press(page, "PageDown", 3)
    press(page, "ArrowLeft")
    at(page, 3)
    says(page, "Ordenamos las filas")
    settle(page)
    switch_page(page, "boundaries")
    page.get_by_role("link", name="Paso a paso").click()
    says(page, "Ordenamos las filas")


def test_no_press_is_lost_while_frames_are_fetched(page, app):
    visit(page, f"{app}/?step=0")
    choose(page, "Data set", "Diabetes progression")
    says(page, "442 rows")
    press(page, "ArrowRight", 100)
    at(page, 100)
    press(page, "Home")
    press(page, "ArrowRight", 3)
    says(page, "candidates on bmi")
    page.mouse.click(*on_chart(page, "curve", 0.9, 0.5))
    says(page, "Try “bmi ≤ 40.2”: 440 rows")
    at(page, 3)


def test_dragging_along_the_rows_moves_the_cut(page, app):
    visit(page, f"{app}/?step=0")
    at(page, 0)
    press(page, "ArrowRight", 4)
    says(page, "age ≤ 9.5")
    page.locator("[data-drag]").first.hover()
    page.mouse.down()
    page.locator("[data-drag]", has_text="38").hover()
    says(page, "age ≤ 44")
    page.mouse.up()


def test_a_leaf_and_its_region_light_together_and_points_can_be_edited(page, app):
    visit(page, f"{app}/boundaries")
    at(page, 0)
    press(page, "End")
    says(page, "3 leaves")
    outline = page.locator("[data-panel=regions] .layer-above .shapelayer path")
    before = outline.get_attribute("d")
    page.locator('[data-node="4"]').hover()
    expect(outline).not_to_have_attribute("d", before)
    page.mouse.move(*on_chart(page, "regions", 0.6, 0.8))
    expect(page.locator(".sl-lit")).to_have_attribute("data-node", "3")

    choose(page, "What a click does", "Click or tap adds No")
    page.mouse.click(*on_chart(page, "regions", 0.8, 0.8))
    says(page, "4 leaves")
    choose(page, "What a click does", "Click or tap removes a point")
    page.mouse.click(*on_chart(page, "regions", 0.8, 0.8))
    says(page, "3 leaves")


def test_the_language_follows_the_browser(browser, app):
    page = new_page(browser, locale="es-CL")
    visit(page, f"{app}/?step=0")
    says(page, re.compile("^Empezamos con 7 filas"))
    page.context.close()


def test_the_curve_is_uncovered_as_far_as_the_candidate(page, app):
    page.emulate_media(reduced_motion="reduce")
    visit(page, f"{app}/?step=5")
    points = page.locator("[data-panel=curve] .point")
    expect(points).to_have_count(6)
    page.keyboard.press("ArrowRight")
    expect(page.locator(".sl-player")).to_have_attribute("data-step", "6")

    def centre(element):
        box = element.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def is_painted(point):
        x, y = centre(point)
        pixels = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
        red, _, blue = pixels.getpixel((round(x), round(y)))
        return blue > red + 80

    assert centre(page.locator("[data-move='curve cursor']")) == pytest.approx(centre(points.nth(2)), abs=1)
    assert [is_painted(point) for point in points.all()] == [True] * 3 + [False] * 3
