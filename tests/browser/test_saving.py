"""Every chart as a file."""

import re
from urllib.parse import urlencode
from xml.etree import ElementTree

import pytest
from PIL import Image
from playwright.sync_api import expect

from pages.registry import PAGES
from tests.browser.driver import visit

GIVEN = "x2 <= 3: A\nx2 > 3\n  x1 <= 7.5: B\n  x1 > 7.5: A\n"
TABS = [
    f"{path}?v=2" + f"&{page.tab_key.name}={tab.id}" * bool(tab.id)
    for path, page in PAGES.items()
    for tab in page.sections or page.tabs
    if path not in ("data", "guide", "practice")
]
OTHERS = [
    "?v=2&data=iris&step=3",
    "?v=2&data=diabetes&max_depth=1&step=3",
    "ensembles?v=2&method=adaboost&n_estimators=3",
    "evaluate?v=2&data=diabetes&max_depth=2",
    "?" + urlencode({"v": 2, "method": "given", "text": GIVEN}),
]
# Found by their looks, so that a new kind of chart cannot be forgotten.
CHARTS_OUTSIDE = """(saved) => [...document.querySelectorAll("[data-testid=stMain] :is(svg, .sl-graphic)")]
    .filter((each) => each.checkVisibility() && each.getBoundingClientRect().width > 120)
    .filter((each) => !each.closest(saved))
    .map((each) => each.outerHTML.slice(0, 99))"""
SAVED_WHOLE = (
    ':is(.sl-panel, .sl-savable:not(.sl-panel *), [class*="st-key-sl_savable"]):has(sl-save:not([hidden]))'
)


def saved(chart, kind, folder):
    with chart.page.expect_download() as download:
        chart.locator(f'[data-save="{kind}"]').last.press("Enter")
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


def charts_at(page, address):
    visit(page, address)
    expect(page.locator(".sl-chart:visible:empty, .stPlotlyChart:not(:has(.main-svg))")).to_have_count(0)
    expect(page.locator("sl-save:empty")).to_have_count(0)
    assert page.evaluate(CHARTS_OUTSIDE, SAVED_WHOLE) == []
    return page.locator(f"{SAVED_WHOLE}:visible").all()


def is_too_pale(colour):
    channels = [int(channel) for channel in re.findall(r"\d+", colour)[:3]]
    return len(channels) == 3 and min(channels) > 160


@pytest.mark.parametrize("link", TABS + OTHERS)
def test_every_chart_is_saved_with_its_words_in_dark_ink(page, app, tmp_path, link):
    page.emulate_media(color_scheme="dark")
    charts = charts_at(page, f"{app}/{link}")
    assert charts or link in TABS
    page.locator(".sl-mouse, .sl-touch").evaluate_all("hints => hints.forEach((hint) => hint.remove())")
    for chart in charts:
        svg = ElementTree.parse(saved(chart, "svg", tmp_path)).getroot()
        written = "".join("".join(svg.itertext()).split())
        on_screen = chart.locator(
            ".sl-title, .sl-legend, .sl-note, .sl-graphic, text:visible"
        ).all_text_contents()
        assert [word for word in " ".join(on_screen).split() if word not in written] == []
        assert not any(is_too_pale(text.get("fill", "")) for text in svg.findall(".//{*}text"))
        assert "color(" not in ElementTree.tostring(svg, "unicode")


def test_a_tree_with_no_table_and_its_partition_are_black_on_white(page, app, tmp_path):
    page.emulate_media(color_scheme="dark")
    tree, partition = charts_at(page, f"{app}/{OTHERS[-1]}")
    for chart in (tree, partition):
        chart.hover()
        expect(chart.locator("sl-save")).to_have_css("opacity", "1")
        with page.expect_download() as download:
            chart.locator('[data-save="png"]').click()
        grey = Image.open(download.value.path()).convert("L")
        assert grey.getpixel((1, grey.height - 2)) == 255 and grey.getextrema()[0] < 30
        assert sum(grey.histogram()[:100]) < 0.05 * grey.width * grey.height
