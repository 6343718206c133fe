"""The card of each exercise."""

from dataclasses import replace
from functools import singledispatch
from itertools import pairwise

from engine.dataset import Labels
from engine.evaluation.metrics import Confusion
from engine.explain.cost_complexity import link_term
from engine.explain.working import Quantity, shares
from engine.measures import Measure
from engine.practice import exercises
from engine.practice.answers import PLACES
from engine.practice.exercises import Exercise
from engine.practice.questions import ChoiceQuestion, ListQuestion, Question
from engine.practice.sheet import Item
from engine.record import Record
from engine.terms import number
from pages.common.documents.blocks import (
    Answer,
    Block,
    Formulas,
    Paragraph,
    Row,
    Table,
    TreeFigure,
)
from pages.common.documents.tables import data_table
from pages.common.locale import _
from pages.common.wording.formulas import Formula
from pages.common.wording.growth import quantity_name
from pages.common.wording.marks import convention, how_to_answer
from pages.common.wording.numbers import decimal, in_full
from pages.common.wording.phrases import name
from pages.common.wording.splits import (
    any_of,
    node_label,
    rule_text,
    split_text,
)
from pages.practice import ensemble_cards, tree_cards
from pages.practice.card import Ask, Card
from pages.practice.shapley_card import shapley_card
from pages.practice.wording import row_text
from pages.practice.working import node_formulas, split_formulas

_G = r"g = (R(t) - R(T_t)) / ({|T_t|} - 1)"
_MIDPOINT = r"(x_i + x_{i+1}) / 2"


def bare_card(item: Item, own_target: str) -> Card:
    """With no word on how to write a reply, for which a course platform has its own rules."""
    targets = (item.story.outcome, item.story.amount) if item.story else (own_target, own_target)
    return _card(item.exercise, *targets)


def card_of(item: Item, own_target: str) -> Card:
    card, exercise = bare_card(item, own_target), item.exercise
    sentences = [card.convention]
    if any(isinstance(question, ListQuestion) for question in exercise.questions):
        sentences.insert(0, _("Put a space or a semicolon between them."))
    if (how := how_to_answer(exercise.places, exercise.is_tiny)) != how_to_answer():
        sentences.append(how)
    return replace(card, convention=" ".join(sentences))


def right_answer_text(question: Question, ask: Ask) -> str:
    if isinstance(question, ChoiceQuestion):
        return any_of(ask.options[option] for option in question.answer)
    if isinstance(question, ListQuestion):
        return "; ".join(map(in_full, question.answer))
    return decimal(question.answer, least=PLACES)


def answers_of(item: Item, card: Card) -> list[Answer]:
    pairs = zip(item.exercise.questions, card.asks, strict=True)
    return [Answer(ask.label, right_answer_text(question, ask)) for question, ask in pairs]


@singledispatch
def _card(exercise: Exercise, outcome: str, amount: str) -> Card:
    """The target is called `outcome` if it has classes, and `amount` if not."""
    raise NotImplementedError(type(exercise))


_card.register(ensemble_cards.adaboost_card)
_card.register(ensemble_cards.boosting_card)
_card.register(ensemble_cards.similarity_card)
_card.register(ensemble_cards.vote_card)
_card.register(shapley_card)
_card.register(tree_cards.ratio_card)
_card.register(tree_cards.whole_tree_card)
_card.register(tree_cards.partition_card)


def _table(record: Record, outcome: str, amount: str) -> list[Block]:
    data = record.rows.data
    return [data_table(data, amount if data.regression else outcome)]


@_card.register
def _impurity(exercise: exercises.NodeImpurity, outcome: str, amount: str) -> Card:
    record, criterion = exercise.record, exercise.record.grower.criterion
    return Card(
        _("These rows make up one node. How impure is it, for the target “{target}”?").format(target=outcome),
        convention(criterion),
        _table(record, outcome, amount),
        [Ask(quantity_name(criterion, Quantity.IMPURITY))],
        _("Count the rows of each class in the last column. Each p is a count divided by all the rows."),
        [Formulas(node_formulas(record))],
    )


@_card.register
def _split(exercise: exercises.SplitScore, outcome: str, amount: str) -> Card:
    record, criterion = exercise.record, exercise.record.grower.criterion
    formulas = split_formulas(record, exercise.scored, exercise.measure)
    hint = _("Find each child's impurity, multiply it by the child's share of the rows, and add.")
    if exercise.measure is Measure.GAIN:
        statement = _(
            "Split these rows by “{split}”, to predict “{target}”. By how much does the impurity decrease?"
        )
        hint += " " + _("Then take that away from the impurity of all the rows.")
    else:
        statement = _("Split these rows by “{split}”, to predict “{target}”. What is the weighted impurity?")
    return Card(
        statement.format(split=split_text(record.rows.data, exercise.scored.split), target=outcome),
        convention(criterion),
        _table(record, outcome, amount),
        [Ask(quantity_name(criterion, exercise.measure))],
        hint,
        [Formulas(formulas)],
    )


@_card.register
def _thresholds(exercise: exercises.Thresholds, outcome: str, amount: str) -> Card:
    feature = exercise.record.rows.data.features[exercise.feature].name
    middles = [
        Formula(
            "" if at else _("Midpoint"),
            (number(low) + number(high)) / number(2),
            symbols="" if at else _MIDPOINT,
        )
        for at, (low, high) in enumerate(pairwise(exercise.values))
    ]
    in_order = _("Sorted, without repeats: {values}.").format(values="; ".join(map(in_full, exercise.values)))
    return Card(
        _("Which thresholds does CART try on “{feature}”? List them all.").format(feature=feature),
        _("No logarithm is needed."),
        _table(exercise.record, outcome, amount),
        [Ask(_("Thresholds"))],
        _("Sort the different values, and take the midpoint of each two neighbours."),
        [Paragraph(in_order), Formulas(middles)],
    )


@_card.register
def _best(exercise: exercises.RootChoice, outcome: str, amount: str) -> Card:
    record, data, which = exercise.record, exercise.record.rows.data, exercise.questions[0]
    assert isinstance(which, ChoiceQuestion)
    measure = quantity_name(record.grower.criterion, exercise.measure)
    options = [split_text(data, scored.split) for scored in exercise.options]
    scores = [decimal(scored.measures[exercise.measure]) for scored in exercise.options]
    ranking = [Row(cells, at in which.answer) for at, cells in enumerate(zip(options, scores, strict=True))]
    if data.regression:
        hint = _(
            "For each split, add up the squared distances of each side from its own mean. The lowest wins."
        )
    else:
        hint = _("Work out the weighted impurity of each split. The lowest wins.")
    statement = _("Which of these splits is the best root for predicting “{target}”, and what is its score?")
    working = split_formulas(record, exercise.options[which.answer[0]], exercise.measure)
    return Card(
        statement.format(target=amount if data.regression else outcome),
        convention(record.grower.criterion),
        _table(record, outcome, amount),
        [Ask(_("Best split"), options), Ask(measure)],
        hint,
        [Table([_("Split"), measure], ranking, 1), Formulas(working)],
    )


@_card.register
def _prediction(exercise: exercises.Prediction, outcome: str, amount: str) -> Card:
    tree, data, leaf = exercise.tree, exercise.tree.data, exercise.tree.nodes[exercise.leaf]
    row = row_text(data, exercise.row)
    statement = _("A new row has {row}. What does this tree predict for “{target}”?")
    way = _("The row meets {rule}, so it ends in this leaf: {node}.")
    if data.regression:
        asks, formula = [Ask(_("Predicted value"))], Formula(_("Mean"), number(leaf.value[0]))
    else:
        probability = _("Probability of {label}").format(label=data.classes[0])
        asks = [Ask(_("Predicted class"), [str(label) for label in data.classes]), Ask(probability)]
        formula = Formula(probability, shares(leaf.class_counts)[0])
    return Card(
        statement.format(row=row, target=amount if data.regression else outcome),
        _("No logarithm is needed."),
        [TreeFigure(tree)],
        asks,
        _("Start at the top and follow the branch that the row meets. Only the leaf's own rows count."),
        [
            Paragraph(way.format(rule=rule_text(tree, exercise.leaf), node=node_label(tree, exercise.leaf))),
            Formulas([formula]),
        ],
    )


@_card.register
def _prune(exercise: exercises.NextPrune, outcome: str, amount: str) -> Card:
    tree, which = exercise.path.tree, exercise.questions[0]
    options = [node_label(tree, link.node) for link in exercise.links]
    assert isinstance(which, ChoiceQuestion)
    formulas = [
        Formula(options[at], link_term(exercise.path, link), at in which.answer)
        for at, link in enumerate(exercise.links)
    ]
    rule = _(
        "For each inner node, g = (its errors as a leaf − its branch's errors) / (its branch's leaves − 1)."
    )
    weakest = _(
        "The lowest g is the weakest link, and that g is α. R counts errors: of the node t as a "
        "leaf, and of its branch."
    )
    return Card(
        _("As α rises, which node of this tree is the first to be pruned to a leaf, and at what α?"),
        _("A tree costs its misclassified rows plus α for each leaf. No logarithm is needed."),
        [TreeFigure(tree)],
        [Ask(_("First to be pruned"), options), Ask("α")],
        rule,
        [Paragraph(weakest, _G), Formulas(formulas, side_by_side=True)],
    )


def _matrix_table(confusion: Confusion, classes: Labels, truth_in_rows: bool) -> Table:
    truths = [_("Truly {label}").format(label=label) for label in classes]
    predictions = [_("Predicted {label}").format(label=label) for label in classes]
    down, across = (truths, predictions) if truth_in_rows else (predictions, truths)
    cells = (confusion.cells if truth_in_rows else confusion.cells.T).tolist()
    rows = [Row([name, *map(str, line)]) for name, line in zip(down, cells, strict=True)]
    return Table(["", *across], rows, 1)


@_card.register
def _matrix(exercise: exercises.MatrixReading, outcome: str, amount: str) -> Card:
    classes, outcomes = exercise.data.classes, exercise.confusion.outcomes(exercise.positive)
    statement = _("A tree predicted “{target}” for these rows. Take {label} as the positive class.")
    cells = _("True positives: {tp}. False negatives: {fn}. False positives: {fp}. True negatives: {tn}.")
    tp, fn, fp, tn = outcomes
    return Card(
        statement.format(target=outcome, label=classes[exercise.positive]),
        _("No logarithm is needed."),
        [_matrix_table(exercise.confusion, classes, exercise.truth_in_rows)],
        [Ask(name(statistic)) for statistic in exercise.asked],
        _(
            "Sensitivity and specificity divide by the rows that truly are positive or negative. "
            "Predictive values divide by the rows predicted so, and accuracy by all the rows."
        ),
        [
            Paragraph(cells.format(tp=tp, fn=fn, fp=fp, tn=tn)),
            Formulas([Formula(name(statistic), line.term) for statistic, line in exercise.asked.items()]),
        ],
    )
