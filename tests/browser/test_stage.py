"""The player and the tree on a page of their own, which needs no server."""

import json

import numpy as np
import pytest
from markupsafe import Markup
from playwright.sync_api import expect

from pages.common.figures import markup
from pages.common.figures.tree import TreeView, tree_picture
from pages.common.player import files
from pages.common.player.packing import pack
from pages.common.player.scene import Chart, Frame, Panel, Scene
from pages.common.wording.splits import node_label
from tests.browser.driver import new_page
from tests.browser.trees import FAULTS, faults_of
from tests.pages.lessons import sample

MOUNT = """window.sent = [];
for (const parentElement of document.querySelectorAll("section")) {
  mount({ parentElement, data: DATA, setStateValue() {}, setTriggerValue: (_, action) => sent.push(action) });
}"""


@pytest.fixture
def show(browser):
    """Opens players of a scene that has a frame for each content."""
    pages, faults = [], []

    def opened(*contents, players=1, width=1000, sentences=None, **options):
        sentences = sentences or [""] * len(contents)
        scene = Scene(
            len(contents),
            lambda n: Frame(sentences[n], "", '"a" 1fr / 1fr', {"a": Panel(contents[n])}),
            "Step",
        )
        data = {"id": 1, "cue": 1, "start": 0, "stretch": pack(scene), "labels": files.labels()}
        data |= {"height": "600px", "plotly": "absent.js"}
        script = files.SCRIPT + MOUNT.replace("DATA", json.dumps(data))
        sections = f"<section>{files.HTML}</section>" * players
        body = f"<meta charset=utf-8><style>{files.FIGURES_CSS}{files.CSS}</style><input type=number>"
        body += f"{sections}<script type=module>{script}</script>"
        pages.append(page := new_page(browser, viewport={"width": width, "height": 768}, **options))
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.route("**/*", lambda route: route.abort())
        page.route("**/page", lambda route: route.fulfill(body=body, content_type="text/html"))
        page.goto("http://127.0.0.1/page")
        at(page, 0)
        return page

    yield opened
    for page in pages:
        page.context.close()
    assert not faults


def at(page, step, player=0):
    expect(page.locator(".sl-player").nth(player)).to_have_attribute("data-step", str(step))


def drawn(tree, **view):
    return tree_picture(TreeView(tree, **view)).pieces


def rows(*keys):
    return [Markup("<p{}>{}</p>").format(markup.moves(key), key) for key in keys]


@pytest.mark.parametrize("width", [390, 1000])
def test_every_node_is_in_view_and_nothing_crosses_a_label(show, width):
    trees = [sample(*name).tree for name in (["popcorn"], ["penguins"], ["tennis", "id3"], ["diabetes"])]
    page = show(*(drawn(tree, focus=4) for tree in trees), width=width, reduced_motion="reduce")
    for tree in trees:
        expect(page.locator("[data-node]")).to_have_count(len(tree.nodes))
        expect(page.locator(".sl-focus")).to_contain_text("#4")
        assert page.locator("sl-tree").evaluate(FAULTS, 13) == []
        page.keyboard.press("PageDown")


def test_a_mark_shows_its_card_and_zooming_gives_it_words(show):
    tree = sample("diabetes").tree
    page, number = show(drawn(tree)), int(tree.depths.argmax())
    mark = page.locator(f'[data-node="{number}"]')
    expect(mark).to_be_attached()
    assert not mark.text_content()
    mark.hover(force=True)
    expect(page.locator(".sl-floating")).to_contain_text("MSE")
    fitted = mark.bounding_box()
    mark.focus()
    for _ in range(9):
        page.keyboard.press("+")
    expect(mark).to_contain_text(f"#{number}")
    zoomed = mark.bounding_box()
    page.mouse.move(500, 400)
    page.mouse.down()
    page.mouse.move(530, 400)
    page.mouse.up()
    assert mark.bounding_box()["x"] == pytest.approx(zoomed["x"] + 30, abs=4)  # it loses its outline
    page.get_by_role("button", name="Fit the whole tree").click()
    assert mark.bounding_box() == pytest.approx(fitted, abs=4)


def test_zooming_an_outline_magnifies_it(show):
    page = show(drawn(sample("penguins", max_leaf_nodes=12).tree), width=390)
    label = page.locator('.sl-outline [data-node="1"] .sl-edge-label')
    width = label.bounding_box()["width"]
    page.locator('[data-node="1"]').focus()
    page.keyboard.press("+")
    assert label.bounding_box()["width"] == pytest.approx(1.5 * width, rel=0.05)


def test_two_fingers_zoom_and_a_first_tap_shows_a_card(show):
    page = show(
        drawn(sample("diabetes", max_leaf_nodes=20).tree, link=lambda node: 1),
        rows("a"),
        width=390,
        has_touch=True,
    )
    page.locator("[data-node]:has(.sl-halo)").first.tap()
    expect(page.locator(".sl-floating")).to_contain_text("MSE")
    at(page, 0)
    session, y = page.context.new_cdp_session(page), page.locator("sl-tree").bounding_box()["y"] + 150
    for kind, apart in (("touchStart", 20), ("touchMove", 50), ("touchMove", 90)):
        points = [{"x": 190 + side * apart, "y": y} for side in (-1, 1)]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    expect(page.locator(".sl-zoomed")).to_be_attached()


def test_a_pruned_tree_holds_still_during_a_drag_and_takes_the_room_at_rest(show):
    tree = sample("diabetes", max_leaf_nodes=100).tree
    path = tree.pruning_path()
    steps = [int(np.argmax(path.n_leaves <= leaves)) for leaves in (100, 12, 4)]
    frames = (drawn(tree, is_split=path.cut_at > step, still=True) for step in steps)
    page = show(*frames, reduced_motion="reduce")
    picture, slider = page.locator("sl-tree"), page.get_by_role("slider").bounding_box()

    def places():
        return page.locator("[data-node]").evaluate_all("nodes => nodes.map((node) => node.style.transform)")

    def drag(start, end):
        left, y = slider["x"] + 8, slider["y"] + slider["height"] / 2
        page.mouse.move(left + start * (slider["width"] - 16) / 2, y)
        page.mouse.down()
        page.mouse.move(left + end * (slider["width"] - 16) / 2, y)
        expect(page.locator(".sl-node")).to_have_count(2 * int(path.n_leaves[steps[end]]) - 1)

    expect(page.locator(".sl-node")).to_have_count(199)
    for stop in (1, 2):
        before = places()
        drag(stop - 1, stop)
        assert places() == before
        page.mouse.up()
        expect(page.locator(".sl-ghost")).to_have_count(0)
        assert faults_of(picture, 13) == []
    drag(2, 1)  # the branches that come back have their places in the whole tree
    expect(page.locator("[data-node]")).to_have_count(199)
    page.mouse.up()
    expect(page.locator(".sl-ghost")).to_have_count(0)
    page.keyboard.press("End")
    page.keyboard.press("PageUp")
    at(page, 1)
    expect(page.locator("[data-node]")).to_have_count(2 * int(path.n_leaves[steps[1]]) - 1)


@pytest.mark.parametrize("leaves", [7, 12, 40, None])
def test_a_node_that_a_sentence_names_shows_its_number(show, leaves):
    tree = sample("diabetes", max_leaf_nodes=leaves).tree
    named = np.argsort(tree.depths)[[-1, -2, -3, -4, -6, -8]].reshape(2, 3).tolist()
    sentences = [", ".join(node_label(tree, node) for node in nodes) for nodes in named]
    page = show(drawn(tree), drawn(tree), sentences=sentences, width=720)
    for nodes in named:
        for node in nodes:
            expect(page.locator(f'[data-node="{node}"] .sl-badge')).to_have_text(f"#{node}")
        assert page.locator("sl-tree").evaluate(FAULTS, 13) == []
        page.keyboard.press("PageDown")


def test_a_tree_whose_counts_are_needed_keeps_them_on_a_phone(show):
    tree = sample("penguins", max_leaf_nodes=6).tree
    page = show(drawn(tree, counts=True), width=390)
    for node, facts in enumerate(tree.nodes):
        expect(page.locator(f'[data-node="{node}"]')).to_contain_text(
            f"Adelie: {facts.class_counts[0]:g}" if facts.class_counts[0] else f"{facts.n:g} rows"
        )
    assert faults_of(page.locator("sl-tree"), 13) == []


@pytest.mark.parametrize(("motion", "moved"), [("no-preference", ["b", "a"]), ("reduce", [])])
def test_elements_that_share_a_key_glide_unless_motion_is_unwanted(show, motion, moved):
    page = show(rows(*"abc"), rows(*"bac"), reduced_motion=motion)
    step = """() => (document.querySelector("[data-do=next]").click(),
      document.getAnimations().map((animation) => animation.effect.target.textContent))"""
    page.evaluate("new Promise(requestAnimationFrame)")
    assert page.evaluate(step) == moved


def test_a_number_box_keeps_its_arrows_while_it_is_typed_in(show):
    page = show(rows("a"), rows("b"))
    page.get_by_role("spinbutton").click()
    for key in ("3", "9", "5", "ArrowLeft", ".", "End"):
        page.keyboard.press(key)
    expect(page.get_by_role("spinbutton")).to_have_value("39.5")
    at(page, 0)


def test_a_double_click_does_not_press_the_button_that_comes_next(show):
    page = show(*([Markup('<button data-goto="{}">On</button>').format(step + 1)] for step in range(3)))
    page.get_by_role("button", name="On", exact=True).dblclick()
    page.evaluate("new Promise(requestAnimationFrame)")
    at(page, 1)


def test_space_steps_in_the_presenter_view_and_escape_leaves_it_without_full_screen(show):
    page = show(rows("a"), rows("b"))
    page.evaluate("() => { Element.prototype.requestFullscreen = () => Promise.reject(); }")
    page.locator("[data-do=present]").click()
    page.keyboard.press("Space")
    at(page, 1)
    expect(page.locator(".sl-presenting")).to_have_count(1)
    page.keyboard.press("Escape")
    expect(page.locator(".sl-presenting")).to_have_count(0)


def test_of_several_players_the_one_in_focus_has_the_keys(show):
    page = show(rows("a"), rows("b"), rows("c"), players=2)
    page.get_by_text("a", exact=True).last.click()
    for _ in range(2):
        page.keyboard.press("ArrowRight")
    at(page, 2, player=1)
    at(page, 0)


def test_the_page_says_so_when_the_charts_cannot_load(show):
    expect(show(Chart([], {}, "A chart")).locator(".sl-chart")).to_contain_text("could not be loaded")
