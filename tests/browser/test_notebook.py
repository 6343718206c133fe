"""In a real JupyterLab. The `page` fixture fails the test if a script throws or a request leaves it."""

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser import jupyter
from tests.browser.test_labels import IMAGE, LINK, SCRIPT, assert_only_text
from tests.browser.test_math_font import STRETCHES

SOURCE = f"""
import splitlab
from sklearn.datasets import load_iris
from sklearn.tree import DecisionTreeClassifier

X, y = load_iris(return_X_y=True, as_frame=True)
X.columns = [{IMAGE!r} + name for name in X.columns]
y = y.map(dict(enumerate([{IMAGE!r}, {LINK!r}, {SCRIPT!r}]))).rename({SCRIPT!r})
tree = DecisionTreeClassifier(random_state=0).fit(X, y)
splitlab.explain(tree, X, y)
"""
BOOSTER = """
import splitlab
from sklearn.datasets import load_breast_cancer
from xgboost import XGBClassifier

X, y = load_breast_cancer(return_X_y=True, as_frame=True)
X = X.iloc[:, :4]
splitlab.explain(XGBClassifier(n_estimators=20, max_depth=3, n_jobs=1).fit(X, y), X, y)
"""


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    jupyter.write_notebook(folder / "views.ipynb", SOURCE, "splitlab.explain(tree, X, y, lang='es')")
    jupyter.write_notebook(folder / "booster.ipynb", BOOSTER)
    with jupyter.running_lab(folder) as running:
        yield running


@pytest.fixture(scope="module")
def app(lab):
    return lab.address


def test_two_views_in_a_notebook(page, lab):
    jupyter.open_notebook(page, lab, "views.ipynb")
    jupyter.command(page, "notebook:run-all-cells")
    first, second = (page.locator(".sl-view").nth(n) for n in range(2))
    player, other = (view.locator("section:not([hidden]) .sl-player") for view in (first, second))
    expect(other.locator("[data-part=sentence]")).to_contain_text("Empezamos")
    expect(player.locator("[data-part=sentence]")).to_contain_text(IMAGE)
    expect(page.locator("[class^=sl-still]:visible")).to_have_count(0)
    assert page.evaluate(STRETCHES)

    page.keyboard.press("ArrowRight")  # with neither in focus
    player.locator("[data-part=sentence]").click()
    for _ in range(6):
        page.keyboard.press("ArrowRight")
    expect(player.locator("[data-part=sentence]")).to_contain_text("It was a tie.")
    expect(player.locator(".sl-chart .main-svg").first).to_be_visible()
    for key in ["a", "d", "d", "m", "ArrowDown", *["ArrowRight"] * 14]:  # Jupyter's add, delete and Markdown
        page.keyboard.press(key)
    expect(player).to_have_attribute("data-step", "20")  # past the first stretch
    expect(other).to_have_attribute("data-step", "0")
    assert (
        page.evaluate("jupyterapp.shell.currentWidget.content.widgets.map((cell) => cell.model.type)")
        == ["code"] * 2
    )
    assert_only_text(page)

    for tab in ("Boundaries", "Pruning"):
        first.get_by_role("button", name=tab).click()
        expect(player).to_have_attribute("data-step", "0")
        page.keyboard.press("ArrowRight")
        expect(player).to_have_attribute("data-step", "1")
        assert_only_text(page)
    jupyter.command(page, "apputils:change-theme", theme="JupyterLab Dark")
    expect(player.locator(".xtick text").first).to_have_css("fill", "rgb(255, 255, 255)")

    page.evaluate("jupyterapp.shell.currentWidget.context.save()")
    saved = nbformat.read(lab.folder / "views.ipynb", as_version=4)
    assert len(nbformat.writes(saved)) < 300_000
    del saved.metadata["kernelspec"]
    saved.cells[0].source += "# edited elsewhere, and so not trusted"
    nbformat.write(saved, lab.folder / "copy.ipynb")
    jupyter.command(page, "docmanager:open", path="copy.ipynb", kernel={"name": "python3"})
    picture = page.get_by_role("img", name="The tree")
    expect(picture).to_be_visible()
    assert picture.evaluate("(image) => image.naturalWidth") > 500
    expect(page.locator("pre:visible", has_text="1 − (50/150)²").first).to_contain_text("It was a tie.")


def test_a_fitted_xgboost_model(page, lab):
    jupyter.open_notebook(page, lab, "booster.ipynb")
    jupyter.command(page, "notebook:run-all-cells")
    view = page.locator(".sl-view")
    player = view.locator("section:not([hidden]) .sl-player")
    sentence = player.locator("[data-part=sentence]")
    expect(sentence).to_contain_text("the log-odds")
    sentence.click()
    for _ in range(18):  # past the first stretch
        page.keyboard.press("ArrowRight")
    expect(sentence).to_contain_text("Round 18 adds a tree")

    player.get_by_role("button", name="Open this tree").click()
    expect(view.get_by_text("Tree 18 of 20")).to_be_visible()
    for _ in range(6):
        page.keyboard.press("ArrowRight")
    expect(sentence).to_contain_text("XGBoost takes")
    expect(player).to_contain_text("Rank among the candidates")

    page.keyboard.press("End")
    player.locator("[data-node='2']").click()
    expect(sentence).to_contain_text("Node 2")
    for step in reversed(range(int(player.get_attribute("data-step")))):  # the node that was clicked goes
        page.keyboard.press("ArrowLeft")
        expect(player).to_have_attribute("data-step", str(step))
        page.wait_for_function("!document.querySelector('.sl-leaving')")

    view.get_by_role("button", name="Predict", exact=True).click()
    view.locator(".sl-tabs input:visible").fill("20")
    page.keyboard.press("Enter")
    expect(view.get_by_text("Row 20 is in the training set.")).to_be_visible()
    page.keyboard.press("End")
    expect(sentence).to_contain_text("Prediction: 1")
