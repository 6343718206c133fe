"""A given tree, and the words for what can be wrong with its text."""

import difflib
from collections.abc import Iterator
from itertools import islice

from engine import Given
from engine.explain.given import miscounted_leaves, unnamed_values
from engine.methods.given.answers import GivenLeaf
from engine.methods.given.method import GivenGrower
from engine.methods.given.mistakes import LONGEST_LINE, MOST_CHARACTERS, MOST_LINES, Fault, TreeMistake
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
    for number in tree.grower.doubtful[:1]:
        sentence = _("A comma is a decimal mark, so {number} is {read}. For thousands, write {plain}.")
        yield sentence.format(
            number=number, read=in_full(float(number.replace(",", "."))), plain=number.replace(",", "")
        )
    if tree.grower.numbered:
        pairs = [f"{word} = {name}" for word, name in tree.grower.numbered]
        yield _("The text has numbers in place of names. They are read as {names}.").format(
            names=_some(pairs)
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


def tree_alone_text(text: str) -> list[str]:
    """The tree as it was read, and its rules."""
    tree = Given(text).alone()
    return [*reading_notes(tree), str(tree), "", *rule_lines(tree)]


TEXT = Setting("text", N_("The tree, as indented text"), Kind.TREE, main=True)

DESCRIPTOR = Descriptor(
    N_("A given tree"),
    N_("A tree that you type or paste, from a book, J48 or scikit-learn. It needs no table."),
    Given,
    (TEXT, common.CRITERION),
    Abilities(
        N_("Its text"), N_("Its text"), N_("Follow the largest branch"), common.UNPRUNED, regression=True
    ),
    listing=str,
    learns=False,
    editable=False,
)
