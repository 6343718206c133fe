from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import product

import pytest
from playwright.sync_api import expect

from engine.checks import Unsuitable
from engine.explain.replay import LECTURE_ROWS
from pages.boundaries.scene import boundaries_scene
from pages.common.lesson.lesson import Lesson
from pages.common.lesson.plane import boundary_setting, slice_of
from pages.common.locale import language
from pages.common.methods import LEARNERS
from pages.common.player import files
from pages.common.player.packing import pack
from pages.common.player.scene import Scene
from pages.pruning.decisions import decisions_scene
from pages.pruning.scene import Showing, pruning_scene, slider_stops
from sample_data import SAMPLES
from tests.browser.driver import new_page, settle, switch_page, visit
from tests.browser.test_step_through import MEASURE, MOUNT
from tests.pages.lessons import frames, sample, words

NO_CHARTS = """() => {
  const axis = { d2p: () => 0, _offset: 0 };
  Plotly.react = async (chart) => { chart._fullLayout = { xaxis: axis, yaxis: axis }; };
}"""


def place(page):
    return page.locator(".sl-player [data-part=place]")


def test_the_slider_updates_while_it_is_dragged(page, app):
    visit(page, f"{app}/pruning")
    expect(place(page)).to_have_text("α = 0 · 3 leaves")
    root = page.locator('.sl-player [data-node="0"]')
    before = root.bounding_box()
    box = page.get_by_role("slider", name="α, the price of a leaf").bounding_box()
    middle = box["y"] + box["height"] / 2
    page.mouse.move(box["x"] + 5, middle)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] / 2, middle)
    expect(place(page)).to_have_text("α = 3/2 (1.5) · 2 leaves")
    expect(page.locator(".sl-player .sl-node")).to_have_count(3)
    page.mouse.move(box["x"] + box["width"], middle)
    expect(place(page)).to_have_text("α = 27/14 (1.929) · 1 leaf")
    page.mouse.up()
    expect(page.locator(".sl-player [data-node].sl-ghost")).to_have_count(4)
    after = root.bounding_box()
    assert after["x"] + after["width"] / 2 == pytest.approx(before["x"] + before["width"] / 2, abs=2)
    expect(page.get_by_text("Predict and Evaluate use the tree above (1 leaf)")).to_be_in_viewport()


def test_a_typed_alpha_chooses_the_tree_for_the_other_pages_and_links(browser, page, app):
    visit(page, f"{app}/pruning")
    chosen = page.get_by_role("button", name="Undo my pruning")
    expect(place(page)).to_have_text("α = 0 · 3 leaves")
    expect(chosen).to_have_count(0)
    page.get_by_text("More options").click()
    box = page.get_by_role("textbox", name="Type α")
    box.fill("1,7")
    box.press("Enter")
    expect(place(page)).to_have_text("α = 1.7 · 2 leaves")
    page.wait_for_url("**pruning.alpha=1.7*")
    other = new_page(browser)
    visit(other, page.url)
    expect(place(other)).to_have_text("α = 1.7 · 2 leaves")
    other.context.close()
    switch_page(page, "evaluate")
    expect(page.get_by_test_id("stMain")).to_contain_text("0.857")  # 6 of 7, where the full tree gets all
    switch_page(page, "pruning")
    expect(place(page)).to_contain_text("2 leaves")
    chosen.click()
    expect(place(page)).to_have_text("α = 0 · 3 leaves")


def test_node_by_node_pruning_stays_at_its_end_when_the_confidence_changes(page, app):
    visit(page, f"{app}/pruning?v=2&data=tennis&method=c45")
    expect(place(page)).to_contain_text("Decision 1 of")
    page.locator(".sl-player [data-do=last]").click()
    settle(page)
    page.get_by_text("More options").click()
    page.get_by_role("button", name="Pruning settings").click()
    box = page.get_by_role("dialog").get_by_role("textbox", name="Confidence factor")
    sentence = page.locator(".sl-player [data-part=sentence]")
    expect(sentence).to_contain_text("still has 5 leaves")
    box.fill("0.001")
    box.press("Enter")
    expect(sentence).to_contain_text("from 5 leaves to 1 leaf")
    expect(place(page)).to_have_text("The pruned tree")
    expect(page.get_by_role("radio", name="Cross-validation")).to_be_in_viewport()


def pruning_scenes(results, more=False):
    showing = Showing.ARITHMETIC if more else Showing.PLAIN
    for pruning in results.prunings:
        at = results.pruned_by(pruning)
        if at.decisions:
            yield decisions_scene(slice_of(at, at.decisions.grown), at.decisions, regions=more)
        elif pruning in at.path_methods:
            yield pruning_scene(slice_of(at, at.path.tree), at.path, slider_stops(at.path), showing=showing)


def boundaries_scenes(results):
    for sliced in (False, True):
        yield boundaries_scene(boundary_setting(results.but(replace(results.lesson, sliced=sliced))))


def blackboard_frames(scenes):
    """Every step of every small lesson, and CART's with a test set too. Steps that look alike count once."""
    found = {}
    small = [results for results in map(sample, SAMPLES) if len(results.train) <= LECTURE_ROWS]
    for table, (method, held_out) in product(small, [*product(LEARNERS, [0]), ("cart", 0.3)]):
        results = table.but(Lesson(replace(table.lesson.data, held_out=held_out), method))
        with suppress(Unsuitable):
            for scene in scenes(results):
                found |= {words(frame): frame for frame in frames(scene)}
    return list(found.values())


@pytest.mark.parametrize("tongue", ["en", "es"])
@pytest.mark.parametrize(
    ("path", "scenes"),
    [
        ("pruning?", pruning_scenes),
        ("pruning?pruning.more=1&", partial(pruning_scenes, more=True)),
        ("boundaries?", boundaries_scenes),
    ],
    ids=["pruning", "more", "boundaries"],
)
def test_every_blackboard_step_fits_a_laptop_in_type_of_13_px(page, app, path, scenes, tongue):
    """All the steps are put into one player, which takes the place of the page's own."""
    page.emulate_media(reduced_motion="reduce")
    visit(page, f"{app}/{path}v=2&data=tennis&lang={tongue}")
    tick = page.locator(".sl-player .xtick text").first
    assert tick.evaluate("(text) => parseFloat(getComputedStyle(text).fontSize)") >= 13
    token = language.set(tongue)
    try:
        every = blackboard_frames(scenes)
        stretch = pack(Scene(len(every), every.__getitem__, "Step"), count=len(every))
        data = {"id": 1, "cue": 1, "start": 0, "stretch": stretch, "labels": files.labels()}
    finally:
        language.reset(token)
    # Charts keep their room whatever they hold, and drawing them all would take minutes.
    page.evaluate(NO_CHARTS)
    page.evaluate(MOUNT, [files.HTML, files.SCRIPT])
    faults = page.evaluate(MEASURE, data)
    expect(page.locator(".sl-player").first).to_have_attribute("data-step", str(len(every) - 1))
    assert not [f"{fault}: {every[int(fault.partition(':')[0])].sentence}" for fault in faults]


def test_the_ring_on_the_minimum_is_round_on_a_log_axis(page, app):
    visit(page, f"{app}/pruning?v=2&data=moons&points=600&noise=0.5")
    chart = page.locator(".sl-chart", has_text="log scale")
    expect(chart.locator(".shapelayer path").first).to_be_attached()
    boxes = chart.locator(".shapelayer path").evaluate_all(
        "(all) => all.map((one) => one.getBBox()).map(({ width, height }) => [width, height])"
    )
    assert (16, 16) in [(round(width), round(height)) for width, height in boxes]
