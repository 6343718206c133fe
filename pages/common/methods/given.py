"""A given tree, and the words for what can be wrong with its text."""

import difflib
from collections.abc import Iterable, Iterator
from itertools import islice

from engine import Given
from engine.explain.given import miscounted_leaves, unnamed_values, unplaced_missing, within_rounding
from engine.methods.given.answers import GivenLeaf
from engine.methods.given.method import GivenGrower
from engine.methods.given.mistakes import LONGEST_LINE, MOST_CHARACTERS, MOST_LINES, Fault, TreeMistake
from engine.methods.given.written import Program
from engine.tree import Tree
from pages.common.locale import N_, _
from pages.common.methods import common
from pages.common.methods.descriptor import Abilities, Descriptor, Kind, Setting
from pages.common.scenes.ensembles import rule_lines
from pages.common.wording.numbers import count, in_full
from pages.common.wording.phrases import phrase
from pages.common.wording.splits import all_of, node_label, rows_text, set_apart, value_text
from pages.common.wording.text import shorten

_MOST_NAMED = 8
_FAULTS = {
    Fault.NO_TREE: N_("There is no tree yet. Type or paste one, with a line for each branch."),
    Fault.TOO_LARGE: N_("This tree is too large: the most is {lines} lines and {characters} characters."),
    Fault.LONG_LINE: N_("it is longer than {longest} characters. Write each branch on a line of its own."),
    Fault.INDENT: N_("“{word}” lines up with no branch above it. Indent the branches of one split alike."),
    Fault.NO_CONDITION: N_(
        "“{word}” is not a condition. Write a feature, a sign and a value, as in age <= 30 or colour = red."
    ),
    Fault.NOT_A_NUMBER: N_("a number is needed, and “{word}” is not one."),
    Fault.TRUNCATED: N_("the listing leaves out a branch here. Give export_text a larger max_depth."),
    Fault.CUT_SHORT: N_("the listing ends before all its branches do. Paste the whole of it."),
    Fault.DICTIONARY: N_(
        "this dictionary is not read as a tree. Close every brace, and give each split one feature, as in "
        "{{'soil': {{'clay': 'no', 'loam': 'yes'}}}}."
    ),
    Fault.DRAWING: N_("This is the code of a drawing (Graphviz's DOT, Mermaid, TikZ or plot_tree). {advice}"),
    Fault.CODE: N_("This is if-else code, or a list of rules. {advice}"),
    Fault.MODEL_FILE: N_("This is a saved model, and not the listing of one tree. {advice}"),
    Fault.UNDER_A_LEAF: N_(
        "“{word}” has a label, so it is a leaf, but the next line is indented under it. Remove the label or "
        "the indent."
    ),
    Fault.LONE_BRANCH: N_("“{word}” is the only branch of its split. Add the other, with the same indent."),
    Fault.OTHER_FEATURE: N_(
        "“{word}” has the same indent as “{others}”, but asks about another feature. Check the indent and "
        "the name."
    ),
    Fault.MIXED_TESTS: N_("“{word}” compares, but “{others}” names a value. A split does one or the other."),
    Fault.OVERLAP: N_("some values fit both “{word}” and “{others}”. Each must take just one branch."),
    Fault.GAP: N_(
        "next to “{word}” there are numbers that take no branch. The branches must meet, as x < 2 and "
        "x >= 2 do."
    ),
    Fault.UNKNOWN_FEATURE: N_("“{word}” is not among the table's features, which are {others}."),
    Fault.UNKNOWN_LEVEL: N_("“{word}” is not among this feature's values, which are {others}."),
    Fault.UNKNOWN_CLASS: N_("the label “{word}” is not among the target's classes, which are {others}."),
    Fault.NEEDS_NUMBERS: N_("“{word}” holds categories, so write = and one of them: {others}."),
    Fault.NEEDS_LEVELS: N_(
        "“{word}” holds numbers, so a branch can name only one of them. Use < and >=, or make the column a "
        "category on the Data page."
    ),
    Fault.NOT_A_VALUE: N_("the target is a number, and the label “{word}” is not."),
}
_MISSPELLINGS = (Fault.UNKNOWN_FEATURE, Fault.UNKNOWN_LEVEL, Fault.UNKNOWN_CLASS)


def _some(names: list[str]) -> str:
    return all_of([shorten(name, 40) for name in names[:_MOST_NAMED]] + ["…"] * (len(names) > _MOST_NAMED))


@phrase.register
def _mistake(mistake: TreeMistake) -> str:
    lists = mistake.fault in (*_MISSPELLINGS, Fault.NEEDS_NUMBERS)
    cause = _(_FAULTS[mistake.fault]).format(
        word=shorten(mistake.word, 60),
        others=_some([set_apart(other) if lists else other for other in mistake.others]),
        lines=MOST_LINES,
        characters=MOST_CHARACTERS,
        longest=LONGEST_LINE,
        advice=_(
            "That form is not read. Paste what export_text prints, or write a line for each branch, as in "
            "“x < 2: A” and “x >= 2: B”, with the branches under it indented."
        ),
    )
    if mistake.fault in _MISSPELLINGS and (
        near := difflib.get_close_matches(mistake.word[:99], mistake.others[:999], 1)
    ):
        cause += " " + _("Did you mean “{name}”?").format(name=shorten(near[0], 40))
    return _("Line {line}: {cause}").format(line=mistake.line, cause=cause) if mistake.line else cause


@phrase.register
def _given_leaf(stop: GivenLeaf) -> str:
    if stop.answer is None:
        return _("Line {line} of the given tree ends here, with no label.").format(line=stop.line)
    return _("Line {line} of the given tree says so.").format(line=stop.line)


def reading_notes(tree: Tree) -> Iterator[str]:
    """What the text left open, and how it was taken."""
    data = tree.data
    assert isinstance(tree.grower, GivenGrower)
    style = tree.grower.style
    if style.program is Program.SCIKIT_LEARN:
        yield from _what_export_text_omits(tree, style.decimals)
    if style.first_of_several:
        yield _("The text holds several trees. Only the first is read.")
    if style.program is Program.XGBOOST and not data.regression:
        yield _("XGBoost's leaves hold scores, not classes, so here each leaf predicts what its rows say.")
    elif style.program is Program.XGBOOST:
        yield _("A leaf of XGBoost's holds what this tree adds to the score, and not the model's prediction.")
    yield from _other_names(tree.grower)
    for number in style.doubtful[:1]:
        sentence = _("A comma is a decimal mark, so {number} is {read}. For thousands, write {plain}.")
        yield sentence.format(
            number=number, read=in_full(float(number.replace(",", "."))), plain=number.replace(",", "")
        )
    for leaf, n in islice(miscounted_leaves(tree), 1):
        sentence = _(
            "Line {line} counts {written}, and the table brings {found} there. The tree was grown on other "
            "rows, or its thresholds are rounded."
        )
        yield sentence.format(line=leaf.line, written=rows_text(leaf.rows or 0), found=count(n))
    for node, feature, values in unnamed_values(tree):
        if data.features[feature].numeric:
            sentence = _(
                "{node} has no branch for {feature} = {values}. Such a row takes the nearest number's."
            )
        else:
            sentence = _("{node} has no branch for {feature} = {values}. That counts as a missing value.")
        names = [set_apart(value_text(data, feature, value)) for value in values[: _MOST_NAMED + 1]]
        yield sentence.format(
            node=node_label(tree, node), feature=data.features[feature].name, values=_some(names)
        )


def _what_export_text_omits(tree: Tree, decimals: int | None) -> Iterator[str]:
    for node, rows in islice(unplaced_missing(tree), 1):
        sentence = _(
            "export_text does not say on which side missing values go. At {node} they follow the larger "
            "branch ({rows}). Choose the side with the setting “Missing values go” (--missing-branch), or "
            "end a branch's line with “or missing”."
        )
        yield sentence.format(node=node_label(tree, node), rows=rows_text(rows))
    if decimals is None:
        return
    near = dict(within_rounding(tree, decimals))
    emptied = [node for node in near if not all(tree.nodes[child].n for child in tree.children[node])]
    for node in (emptied or list(near))[:1]:
        if emptied:
            sentence = _(
                "export_text rounded the threshold of {node}, and now it sends no row to one branch. "
                "Print the tree again with decimals={decimals}."
            )
        else:
            sentence = _(
                "export_text rounded the threshold of {node}, which may put up to {rows} on the wrong side. "
                "Print the tree again with decimals={decimals}."
            )
        words = {"node": node_label(tree, node), "rows": rows_text(near[node])}
        yield sentence.format(**words, decimals=max(6, decimals + 4))


def _other_names(grower: GivenGrower) -> Iterator[str]:
    if grower.numbered:
        sentence = _("The text has numbers in place of names. They are read as {names}.")
        yield sentence.format(names=_pairs(grower.numbered.items()))
    for feature, levels in grower.encoded.items():
        sentence = _("{feature} holds categories, so the text is read as using their sorted codes: {names}.")
        yield sentence.format(feature=shorten(feature, 40), names=_pairs(enumerate(levels)))
    if grower.prefixed:
        sentence = _(
            "A ColumnTransformer's names are read as {names}. If it scaled a column, the thresholds are not "
            "in the table's units."
        )
        yield sentence.format(names=_pairs(grower.prefixed.items()))


def _pairs(meanings: Iterable[tuple[object, str]]) -> str:
    return _some([f"{word} = {name}" for word, name in meanings])


def tree_alone_text(text: str) -> list[str]:
    """The tree as it was read, and its rules."""
    tree = Given(text).alone()
    return [*reading_notes(tree), str(tree), "", *rule_lines(tree)]


TEXT = Setting("text", N_("The tree, as indented text"), Kind.TREE, main=True)
_MISSING = Setting(
    "missing_branch",
    N_("Missing values go"),
    Kind.CHOICE,
    options={"largest": N_("To the largest branch"), "left": N_("To the left"), "right": N_("To the right")},
    main=True,
)

DESCRIPTOR = Descriptor(
    N_("A given tree"),
    N_("A tree that you type or paste, from a book, J48 or scikit-learn. It needs no table."),
    Given,
    (TEXT, common.CRITERION, _MISSING),
    Abilities(
        N_("Its text"), N_("Its text"), N_("Follow the largest branch"), common.UNPRUNED, regression=True
    ),
    listing=str,
    learns=False,
    editable=False,
)
