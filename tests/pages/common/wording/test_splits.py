from pages.common.wording.splits import condition_text
from tests.pages.lessons import typed


def test_a_level_that_reads_as_a_list_is_set_apart():
    mix = ['"red, blue"', "green", "red", '"blue, green"', "tea or milk"]
    tree = typed(mix=mix * 2, ok=["yes", "yes", "no", "no", "no"] * 2).tree
    assert [condition_text(tree.data, tree.condition(node)) for node in (1, 2)] == [
        'mix = "blue, green", red or "tea or milk"',
        'mix = green or "red, blue"',
    ]
