"""A player's chart as a file."""

from xml.etree import ElementTree

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.driver import visit


def saved(page, kind, folder):
    panel = page.locator(".sl-panel:has(.main-svg)").first
    expect(panel.locator(".scatterlayer .trace").first).to_be_attached()
    panel.hover()
    with page.expect_download() as download:
        panel.locator(f'[data-save="{kind}"]').click()
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ("evaluate?v=2&data=iris&evaluate.tab=setting&evaluate.values=0-4", {"max_depth", "training"}),
        ("boundaries?v=2&data=iris&step=2", {"setosa", "virginica"}),
    ],
)
def test_a_chart_is_saved_with_its_legend_in_black_on_white(page, app, tmp_path, link, words):
    page.emulate_media(color_scheme="dark")
    visit(page, f"{app}/{link}")
    ink = page.locator(".sl-chart").first.evaluate("chart => getComputedStyle(chart).color")
    svg = saved(page, "svg", tmp_path).read_text(encoding="utf-8")
    assert words <= set(ElementTree.fromstring(svg).itertext())
    assert ink not in svg
    picture = Image.open(saved(page, "png", tmp_path)).convert("RGBA")
    assert picture.getpixel((1, picture.height - 2)) == (255, 255, 255, 255)
    assert picture.convert("L").getextrema()[0] < 30
