"""On a laptop's screen a tree of up to 12 leaves has every question and answer in words, on every page."""

from functools import cache
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from pages.common.figures.tree import TreeView, tree_picture
from pages.common.locale import language
from tests.browser.driver import visit
from tests.browser.trees import faults_of, twelve_leaves

PENGUINS = "v=2&data=penguins&features=bill_length_mm&features=flipper_length_mm&features=island"
CART = f"{PENGUINS}&max_leaf_nodes=12"
# Each screen, and the step at which it is looked at. The Spanish titles and notes leave a tree least room.
SCREENS = {
    "step through": f"/?{CART}&step=60",
    "grown": f"/?{CART}&step=9999",
    "boundaries": f"/boundaries?{CART}&step=11",
    "trials": f"/boundaries?{PENGUINS}&method=c50&trials=3",
    "predict": f"/predict?{CART}&step=2",
    "interpret": f"/interpret?{CART}&step=3",
    "loss": f"/evaluate?{CART}&evaluate.tab=loss",
    "compare": f"/compare?{CART}",
    "practice": "/practice?sheet=1&sheet_kinds=pruning",
    "given": "/?v=2&method=given&text={text}",
}
# Another tree takes the place of the page's own, so that a shape costs no page load.
SWAP = """async (tree, html) => {
  const other = Object.assign(document.createElement("template"), { innerHTML: html }).content.firstChild;
  for (const { name, value } of other.attributes) if (name !== "data-setting") tree.setAttribute(name, value);
}"""


@cache
def pictures():
    """Each shape with its last question in focus."""
    found = {}
    for name, (tree, tongue) in twelve_leaves().items():
        token, focus = language.set(tongue), int((~tree.is_leaf).nonzero()[0][-1])
        found[name] = "".join(tree_picture(TreeView(tree, (0, 0), focus=focus)).pieces)
        language.reset(token)
    return found


@pytest.mark.parametrize("screen", SCREENS)
def test_twelve_leaves_of_any_shape_have_all_their_words(page, app, screen):
    page.emulate_media(reduced_motion="reduce")
    text = quote(str(twelve_leaves()["chain"][0]))
    visit(page, f"{app}{SCREENS[screen].format(text=text)}&lang=es")
    tree = page.locator("sl-tree:visible").first
    expect(tree.locator("[data-node]").first).to_be_attached()
    page.evaluate("document.fonts.ready")
    is_small = tree.get_attribute("data-states").count("l") <= 12
    faults = {"the page's own": faults_of(tree) if is_small else []}
    for name, html in pictures().items():
        tree.evaluate(SWAP, html)
        faults[name] = faults_of(tree)
    assert not {name: found for name, found in faults.items() if found}
