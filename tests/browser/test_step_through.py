"""The home page as a student meets it."""

from functools import partial

import pytest
from playwright.sync_api import expect

from engine.checks import Unsuitable
from engine.explain.replay import LECTURE_ROWS
from pages.common.locale import language
from pages.common.player import files
from pages.common.player.packing import pack
from pages.step_through.deciding import with_buttons
from pages.step_through.scene import growth_scene
from sample_data import SAMPLES
from tests.browser import driver
from tests.pages.lessons import SINGLE_TREES, sample

# A second player takes the room of the page's own, so that a lesson costs no page load.
MOUNT = """async ([html, script]) => {
  const own = document.querySelector(".sl-player"), parentElement = document.createElement("div");
  const height = own.style.getPropertyValue("--height");
  parentElement.innerHTML = html;
  own.before(parentElement);
  own.style.display = "none";
  const source = new Blob([script], { type: "text/javascript" });
  const { default: mount } = await import(URL.createObjectURL(source));
  window.load = (data) => mount({ parentElement, data: { ...data, height }, setStateValue() {} });
}"""

# Steps to the end, and lists whatever is too small or out of sight. Exponents and subscripts may be smaller.
MEASURE = """async (data) => {
  window.load(data);
  const player = document.querySelector(".sl-player"), slider = player.querySelector("[data-part=slider]");
  const faults = [];
  for (let step = 0; step <= slider.max; step++) {
    slider.value = step;
    slider.dispatchEvent(new Event("input"));
    do await new Promise(requestAnimationFrame); while (player.dataset.step != step);
    const boxes = player.querySelectorAll("[data-part=sentence], .sl-panel:not([hidden]) > .sl-html");
    for (const box of boxes) {
      if (box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1) {
        faults.push(`${step}: ${box.parentElement.dataset.panel ?? "sentence"} overflows`);
      }
    }
    if (player.getBoundingClientRect().bottom > innerHeight) faults.push(`${step}: below the window`);
    const texts = document.createTreeWalker(player, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      const element = texts.currentNode.parentElement;
      const script = element.closest(":is(msub, msup, mover) > :not(:first-child), tspan, sub, sup");
      if (script || !texts.currentNode.data.trim() || !element.checkVisibility()) continue;
      const { a, b } = element.getScreenCTM?.() ?? { a: 1, b: 0 };
      const size = parseFloat(getComputedStyle(element).fontSize) * Math.hypot(a, b);
      if (size < 12.95) faults.push(`${step}: “${texts.currentNode.data}” at ${size.toFixed(1)} px`);
    }
  }
  return faults;
}"""


def arrive(page, url):
    page.goto(url)
    expect(page.locator(".sl-player[data-step]")).to_be_visible()


def blackboard_scenes():
    for name in (name for name in SAMPLES if len(sample(name).train) <= LECTURE_ROWS):
        for method in SINGLE_TREES:
            try:
                results = sample(name, method)
                plain = growth_scene(results.replay, results.problem.target)
            except Unsuitable:
                continue
            yield f"{name}/{method}", with_buttons(plain, results.replay, None, None, True, False)


@pytest.mark.parametrize("tongue", ["en", "es"])
def test_every_blackboard_step_fits_a_laptop_in_type_of_13_px(page, app, tongue, request):
    page.emulate_media(reduced_motion="reduce")
    arrive(page, f"{app}/?lang={tongue}&step=0")
    page.wait_for_function("window.Plotly")
    page.evaluate(MOUNT, [files.HTML, files.SCRIPT])
    request.addfinalizer(partial(language.reset, language.set(tongue)))
    faults = {}
    for name, scene in blackboard_scenes():
        data = {"id": name, "cue": name, "start": 0, "labels": files.labels()}
        faults[name] = page.evaluate(MEASURE, data | {"stretch": pack(scene, count=scene.length)})
    assert len(faults) > 25
    assert not any(faults.values()), "\n".join(f"{name} {some[:8]}" for name, some in faults.items() if some)


def test_a_newcomer_is_welcomed_and_has_three_ways_on(page, app):
    arrive(page, app)
    player = page.locator(".sl-player")
    expect(player.get_by_role("heading", name="SplitLab")).to_be_in_viewport()
    expect(player.locator("[data-node]")).to_have_count(5)
    driver.choose(page, "Data set", "Palmer penguins")
    expect(player.get_by_role("heading", level=2)).to_contain_text("penguin")
    for name, path in (("Use my own table", "/data"), ("Follow the course", "/guide")):
        player.get_by_role("button", name=name).click()
        page.wait_for_url(f"**{path}*")
        page.go_back()
    player.get_by_role("button", name="Watch it being built").click()
    expect(player.get_by_text("We start with")).to_be_visible()
    page.wait_for_url("**step=0*")


def test_a_second_click_after_a_decision_does_not_undo_it(page, app):
    arrive(page, f"{app}/?step=4")
    page.get_by_text("Try it yourself").click()
    take = page.get_by_role("button", name="Take this split instead")
    clicked = take.bounding_box()
    take.click()
    undo = page.get_by_role("button", name="Undo this decision")
    assert undo.bounding_box()["x"] > clicked["x"] + clicked["width"]
    undo.click()
    expect(page.locator(".sl-player")).to_contain_text("wins and becomes")


def test_homework_outlives_a_language_switch_and_a_reload(page, app):
    driver.visit(page, f"{app}/?data=penguins&step=0")
    page.get_by_text("Try it yourself").click()
    driver.choose(page, "Feature", "bill_length_mm")
    page.get_by_label("Your threshold").fill("42,5")
    page.keyboard.press("Enter")
    driver.choose(page, "Rows with a missing value", "Go right")
    page.get_by_label("Weighted Gini", exact=True).fill("0,41")  # and never submitted

    def is_whole():
        expect(page.get_by_label("Gini ponderado", exact=True)).to_have_value("0,41")
        expect(page.get_by_label("Tu umbral")).to_have_value("42,5")
        expect(page.get_by_role("combobox", name="Filas con un valor faltante")).to_have_value(
            "Van a la derecha"
        )

    page.get_by_text("Español").click()
    is_whole()
    page.reload()
    is_whole()
    driver.switch_page(page, "pruning")
    page.go_back()
    is_whole()


def test_the_cards_do_not_give_away_what_is_asked(page, app):
    arrive(page, f"{app}/?v=1&step=1&ask=true")
    tried = page.locator("sl-tree .sl-node.sl-trial")
    expect(page.get_by_text("Work it out before you look")).to_be_visible()
    expect(tried.first).to_contain_text("rows")
    expect(tried.first).not_to_contain_text("Gini")
    page.keyboard.press("ArrowRight")
    expect(tried.first).to_contain_text("Gini 0.375")
