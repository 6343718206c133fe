from engine import limits
from pages.shell import tree_size
from tests.pages.lessons import typed
from tests.pages.walking import checked, page_app


def distinct(rows):
    """A table whose full tree has a leaf for each row."""
    return {"x": [n + 0.5 for n in range(rows)], "y": [n + 0.25 for n in range(rows)]}


def test_a_tree_of_thousands_of_leaves_can_be_limited_at_one_click():
    app = checked(page_app("predict", typed(**distinct(1100)).lesson))
    assert "A shallower one" in app.info[0].value
    app = checked(next(button for button in app.button if button.label == "Limit the depth to 6").click())
    assert app.session_state["visit"].lesson.setting("max_depth") == 6
    assert not any("shallower" in info.value for info in app.info)


def test_a_tree_that_will_not_fit_is_announced_before_and_after(monkeypatch):
    for module in (limits, tree_size):
        monkeypatch.setattr(module, "node_limit", lambda data: 21)
    results, shallow = typed(**distinct(60)), typed(settings=[("max_depth", 3)], **distinct(60))
    assert "may pass" in tree_size._advice(results)
    assert not tree_size._advice(shallow)
    assert not results.is_fitted
    assert (leaves := results.tree.n_leaves) <= 11
    assert f"limits at {leaves} leaves" in tree_size._advice(results)
