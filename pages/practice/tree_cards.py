"""The cards of the exercises on gain ratio, on growing a whole tree, and on a tree's partition."""

from engine.methods.quinlan.gain_ratio import GAIN_RATIO
from engine.practice.exercises import candidates_of
from engine.practice.partition_exercise import SIDE, PartitionMatch
from engine.practice.questions import ChoiceQuestion, Mark
from engine.practice.tree_exercises import DEPTH, RATIO_PARTS, GainRatio, WholeTree
from engine.record import ScoredSplit
from pages.common.documents.blocks import (
    Block,
    Figures,
    Formulas,
    Paragraph,
    PartitionFigure,
    Row,
    Table,
    TreeFigure,
)
from pages.common.documents.tables import data_table
from pages.common.figures.detail import Detail
from pages.common.locale import _
from pages.common.wording.growth import quantity_name
from pages.common.wording.marks import convention, diagnosis
from pages.common.wording.numbers import decimal
from pages.common.wording.splits import counts_text, node_label, prediction_text, rule_text, split_text
from pages.practice.card import Ask, Card
from pages.practice.wording import row_text
from pages.practice.working import split_formulas

_NEW_ROWS = "AB"
_ROOM_TO_DRAW = 9  # lines
_SQUARE = 130  # px


def ratio_card(exercise: GainRatio, outcome: str, amount: str) -> Card:
    record, data, criterion = exercise.record, exercise.record.rows.data, exercise.record.grower.criterion
    statement = _(
        "Split these rows by “{feature}”, with a branch for each of its values, to predict “{target}”. "
        "What is the gain ratio?"
    )
    return Card(
        statement.format(feature=data.features[exercise.scored.split.feature].name, target=outcome),
        convention(criterion),
        [data_table(data, outcome)],
        [Ask(quantity_name(criterion, measure)) for measure in RATIO_PARTS],
        _(
            "Split information is the entropy of the branches' shares of the rows, whatever their classes. "
            "The gain ratio is the information gain divided by it."
        ),
        [Formulas(split_formulas(record, exercise.scored, GAIN_RATIO))],
    )


def whole_tree_card(exercise: WholeTree, outcome: str, amount: str) -> Card:
    tree, data, criterion = exercise.tree, exercise.tree.data, exercise.tree.grower.criterion
    if exercise.multiway:
        statement = _(
            "Grow the ID3 tree that predicts “{target}”, with a branch for each value of a feature."
        )
        hint = _("Work out the information gain of each feature. The highest wins.")
    else:
        statement = _("Grow the CART tree that predicts “{target}”, with two branches at each split.")
        hint = _("Work out the weighted impurity of each split. The lowest wins.")
    rest = _("Stop at a pure node or at depth {depth}. Then send the new rows A and B down the tree.")
    features, classes = [feature.name for feature in data.features], [str(label) for label in data.classes]
    score = _("{measure} of the root's split").format(measure=quantity_name(criterion, exercise.measure))
    asks = [Ask(_("Feature of the root's split"), features), Ask(score)]
    new_rows, endings = [], []
    for name, row, leaf in zip(_NEW_ROWS, exercise.rows, exercise.leaves, strict=True):
        asks.append(Ask(_("Feature of the second split that row {row} meets").format(row=name), features))
        asks.append(Ask(_("Class predicted for row {row}").format(row=name), classes))
        new_rows.append(Paragraph(_("Row {row} has {values}.").format(row=name, values=row_text(data, row))))
        ending = _("Row {row} meets {rule}, so it is predicted {label}.")
        label = prediction_text(data, tree.predictions[leaf])
        endings.append(Paragraph(ending.format(row=name, rule=rule_text(tree, leaf), label=label)))
    searches = [block for node in range(len(tree.nodes)) for block in _search(exercise, node)]
    return Card(
        f"{statement.format(target=outcome)} {rest.format(depth=DEPTH)}",
        f"{convention(criterion)} " + _("A leaf predicts its commonest class."),
        [data_table(data, outcome), *new_rows],
        asks,
        f"{hint} " + _("Then do the same in each child that is not pure, with its own rows alone."),
        [TreeFigure(tree), *endings, *searches],
        _ROOM_TO_DRAW,
    )


def _search(exercise: WholeTree, node: int) -> list[Block]:
    """Every candidate of an inner node; and at the root, the winner's arithmetic."""
    tree, data, measure = exercise.tree, exercise.tree.data, exercise.measure
    if tree.is_leaf[node]:
        return []
    record = tree.record(node)
    candidates = candidates_of(record)

    def row(scored: ScoredSplit) -> Row:
        split = scored.split
        name = data.features[split.feature].name if exercise.multiway else split_text(data, split)
        branches = " | ".join(counts_text(data, counts) for counts in scored.children if counts.any())
        return Row([name, branches, decimal(scored.measures[measure])], split == record.taken)

    place = f"{node_label(tree, node)} ({rule_text(tree, node)})" if node else node_label(tree, node)
    head = [_("Split"), _("Branches"), quantity_name(tree.grower.criterion, measure)]
    ranking = Table(head, [*map(row, candidates)], 2)
    blocks: list[Block] = [Paragraph(f"{place} · {counts_text(data, record.rows.total)}"), ranking]
    [winner] = (scored for scored in candidates if scored.split == record.taken)
    return blocks if node else [*blocks, Formulas(split_formulas(record, winner, measure))]


def partition_card(exercise: PartitionMatch, outcome: str, amount: str) -> Card:
    tree, [which] = exercise.tree, exercise.questions
    assert isinstance(which, ChoiceQuestion)
    names = [_("Partition {number}").format(number=at + 1) for at in range(len(exercise.options))]
    square = (0, SIDE), (0, SIDE)
    pictures = [
        PartitionFigure(
            option, outcome, detail=Detail.PLAIN, caption=name, size=(_SQUARE, _SQUARE), box=square
        )
        for name, option in zip(names, exercise.options, strict=True)
    ]
    leaves = [node for node in range(len(tree.nodes)) if tree.is_leaf[node]]
    regions = [Row([prediction_text(tree.data, tree.predictions[at]), rule_text(tree, at)]) for at in leaves]
    faults = [
        Paragraph(f"{name}: {diagnosis(mark)}")
        for name, mark in zip(names, which.marks, strict=True)
        if mark is not Mark.RIGHT
    ]
    return Card(
        _("Which of these partitions of the plane is this tree's?"),
        _("Each region has the letter of its leaf. No logarithm is needed."),
        [TreeFigure(tree, Detail.PLAIN), Figures(pictures)],
        [Ask(_("The tree's partition"), names)],
        _("The root's cut crosses the whole plane. Each later cut divides only the region of its own node."),
        [Table([_("Leaf"), _("Region")], regions), *faults],
    )
