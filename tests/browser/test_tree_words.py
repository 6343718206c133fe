"""On a laptop's screen a tree of up to 12 leaves has every question and answer in words, on every page."""

from functools import cache
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from pages.common.figures.tree import TreeView, tree_picture
from pages.common.locale import language
from tests.browser.driver import visit
from tests.browser.trees import faults_of, shapes

PENGUINS = "v=2&data=penguins&features=bill_length_mm&features=flipper_length_mm&features=island"
CART = f"{PENGUINS}&max_leaf_nodes=12"
BOOSTER = "method=lightgbm&n_estimators=2&min_child_samples=2"
# Each screen, and the step at which it is looked at. The Spanish titles and notes leave a tree least room.
SCREENS = {
    "step through": f"/?{CART}&step=60",
    "grown": f"/?{CART}&step=9999",
    "boundaries": f"/boundaries?{CART}&step=11",
    "trials": f"/boundaries?{PENGUINS}&method=c50&trials=3",
    "weakest link": f"/pruning?{CART}",
    "weakest link's arithmetic": f"/pruning?{CART}&pruning.detail=1",
    "node by node": f"/pruning?{PENGUINS}&method=c45",
    "predict": f"/predict?{CART}&step=2",
    "round": f"/ensembles?{PENGUINS}&{BOOSTER}&num_leaves=12&step=1",
    "round of small trees": f"/ensembles?{PENGUINS}&{BOOSTER}&num_leaves=8&step=1",
    "round in detail": f"/ensembles?{PENGUINS}&{BOOSTER}&num_leaves=12&ensembles.detail=steps&step=3",
    "five panels": "/ensembles?v=2&data=ten_points&method=adaboost&n_estimators=2&step=2",
    "interpret": f"/interpret?{CART}&step=3",
    "loss": f"/evaluate?{CART}&evaluate.tab=loss",
    "compare": f"/compare?{CART}",
    "practice": "/practice?sheet=1&sheet_kinds=pruning",
    "given": "/?v=2&method=given&text={text}",
}
FEWER_LEAVES = {"round of small trees": 8, "five panels": 6}  # a larger tree gets another layout
# Another tree takes the place of the page's own, so that a shape costs no page load.
SWAP = """async (tree, html) => {
  const other = Object.assign(document.createElement("template"), { innerHTML: html }).content.firstChild;
  for (const { name, value } of other.attributes) if (name !== "data-setting") tree.setAttribute(name, value);
}"""


@cache
def pictures(leaves):
    """Each shape with its last question in focus."""
    found = {}
    for name, (tree, tongue) in shapes(leaves).items():
        token, focus = language.set(tongue), int((~tree.is_leaf).nonzero()[0][-1])
        found[name] = "".join(tree_picture(TreeView(tree, focus=focus)).pieces)
        language.reset(token)
    return found


@pytest.mark.parametrize("screen", SCREENS)
def test_twelve_leaves_of_any_shape_have_all_their_words(page, app, screen):
    page.emulate_media(reduced_motion="reduce")
    text = quote(str(shapes(12)["chain"][0]))
    visit(page, f"{app}{SCREENS[screen].format(text=text)}&lang=es")
    tree = page.locator("sl-tree:visible").first
    expect(tree.locator("[data-node]").first).to_be_attached()
    page.evaluate("document.fonts.ready")
    is_small = tree.get_attribute("data-states").count("l") <= 12
    faults = {"the page's own": faults_of(tree) if is_small else []}
    for name, html in pictures(FEWER_LEAVES.get(screen, 12)).items():
        tree.evaluate(SWAP, html)
        faults[name] = faults_of(tree)
    assert not {name: found for name, found in faults.items() if found}
