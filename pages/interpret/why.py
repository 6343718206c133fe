"""Why this prediction? The question, the idea, the working if it fits a blackboard, and the waterfall."""

from collections.abc import Callable
from functools import partial
from itertools import accumulate, permutations
from math import factorial

from markupsafe import Markup

from engine.evaluation.predictions import uses_surrogates
from engine.explain.shapley.case import BY_HAND_UP_TO, CaseExplanation
from engine.explain.shapley.substitution import MOST_ROWS
from engine.terms import number
from engine.tree_sum import Scale
from pages.common.figures import markup
from pages.common.figures.formulas import formulas_html
from pages.common.locale import N_, _
from pages.common.player.scene import Frame, Panel, Scene
from pages.common.wording.formulas import Formula
from pages.common.wording.splits import prediction_text
from pages.interpret.blackboard import Blackboard, Step
from pages.interpret.waterfall import Waterfall
from pages.interpret.wording import amount, feature_name, output_names, sample_note

_GRID = '"working picture" minmax(0, 1fr) / minmax(0, 42fr) minmax(0, 58fr)'
_MOST_ORDERS = 6
_STRETCH = 16

_SCALES = {
    Scale.LOG_ODDS: N_(
        "This model adds up log-odds, ln(p / (1 − p)), so the values are in log-odds too. "
        "The last step turns their sum into a probability."
    ),
    Scale.SCORE: N_(
        "This model adds up a score for each class, so the values are scores too. "
        "The last step turns the scores into a probability."
    ),
}
_TO_PROBABILITY = {Scale.LOG_ODDS: r"p = 1 / (1 + e^{-F})", Scale.SCORE: r"p = e^{F} / \Sigma\,e^{F_k}"}


def why_scene(waterfall: Waterfall) -> Scene:
    """It comes in parts, between which a button skips. No value is worked out until a frame is asked for."""
    found = waterfall.found
    parts: list[list[Callable[[], Step]]] = [[partial(_question, waterfall), partial(_idea, waterfall)]]
    if not found.players:
        parts = []
    elif found.is_by_hand:
        board = Blackboard(waterfall)
        parts += [board.coalition_steps(), *map(board.feature_steps, range(waterfall.length))]
    else:
        parts.append([partial(_bar, waterfall, place) for place in range(waterfall.length)])
    parts.append([partial(_result, waterfall)])
    steps = [step for part in parts for step in part]
    starts = [0, *accumulate(map(len, parts[:-1]))]

    def frame(at: int) -> Frame:
        sentence, working, picture = steps[at]()
        place = _("Step {number} of {total}").format(number=at + 1, total=len(steps))
        back = max((start for start in starts if start < at), default=0)
        forth = min((start for start in starts if start > at), default=at)
        skips = [(back, forth), (0, len(steps) - 1)]
        return Frame(
            sentence, place, _GRID, {"working": working, "picture": picture}, skips=skips, subject=["picture"]
        )

    skips = [(_("Part »"), _("Skip to the next part")), (_("Result »"), _("Skip to the result"))]
    return Scene(len(steps), frame, _("The steps of the explanation"), skips, _STRETCH)


def _picture(waterfall: Waterfall, shown: int, lit: bool = False) -> Panel:
    bars = waterfall.bars[:shown]
    return Panel(waterfall.html(bars, bars[-1] if lit else None), waterfall.output_names[0])


def _question(waterfall: Waterfall) -> Step:
    found = waterfall.found
    sentence = _(
        "Why does this case get its own prediction, and not the average one? "
        "Shapley values share out the difference among its features."
    )
    ends = _(
        "Knowing nothing about a case, we would expect {what} to be {base}. That is the base value. "
        "For this case it is {result}."
    ).format(what=waterfall.output_names[1], base=amount(found.base), result=amount(found.result))
    scale = [markup.hint(_(_SCALES[found.explainer.scale]))] if found.explainer.scale in _SCALES else []
    return sentence, Panel([markup.text(ends), *scale], _("The question")), _picture(waterfall, 0)


def _idea(waterfall: Waterfall) -> Step:
    found = waterfall.found
    sentence = _(
        "Learn the case's features one at a time: each changes what we expect. "
        "Its Shapley value is that change, averaged over every order."
    )
    if found.is_by_hand:
        names = [feature_name(waterfall.data, feature, 14) for feature in found.players]
        orders = [" → ".join(order) for order in permutations(names)]
        shown = orders if len(orders) <= _MOST_ORDERS else orders[:: factorial(len(names) - 1)]
        rows = [markup.row([order]) for order in shown]
        if more := len(orders) - len(shown):
            rows.append(markup.remark_row(_("… and {n} more").format(n=more), 1))
        next_up = _(
            "The features that are known at some moment form a coalition. "
            "We first work out what each coalition expects."
        )
        pieces = [*markup.table([_("The possible orders")], rows), markup.text(next_up)]
    else:
        pieces = [markup.text(_too_many(found)), markup.hint(_by_hand_advice())]
    pieces += map(markup.aside, _notes(found))
    return sentence, Panel(pieces, _("The idea")), _picture(waterfall, 0)


def _too_many(found: CaseExplanation) -> str:
    if found.is_exact:
        words = _(
            "With {n} features the orders are too many to write out. A shortcut gives the exact values."
        )
    else:
        words = _(
            "With {n} features the orders are too many to try, so the values are estimated from random ones."
        )
    return words.format(n=len(found.players))


def _by_hand_advice() -> str:
    return _(
        "With at most {most} features, every step is worked out here. "
        "Lower the maximum depth, or use fewer features."
    ).format(most=BY_HAND_UP_TO)


def _notes(found: CaseExplanation) -> list[str]:
    model, notes = found.explainer.model, []
    if not found.by_trees:
        notes.append(
            _(
                "This model's answer is not a sum of its trees' leaves, so we ask the model itself, "
                "with training rows standing in for the unknown features."
            )
        )
        notes.append(sample_note(MOST_ROWS, len(model.data)))
    elif uses_surrogates(model):
        notes.append(
            _("Where a surrogate answers for a missing value, the split's own feature gets the credit.")
        )
    if len(found.players) < len(model.data.features):
        notes.append(_("A feature that the model never splits on gets 0, and is not shown."))
    return [note for note in notes if note]


def _push(waterfall: Waterfall, place: int) -> str:
    bar = waterfall.bars[place]
    if bar.value > 0:
        words = _("{fact}: this raises {what} by {value}.")
    elif bar.value < 0:
        words = _("{fact}: this lowers {what} by {value}.")
    else:
        words = _("{fact}: this does not change {what}.")
    return words.format(
        fact=waterfall.label(bar), what=waterfall.output_names[1], value=amount(abs(bar.value))
    )


def _bar(waterfall: Waterfall, place: int) -> Step:
    so_far = Formula(
        _("The base value, and the values so far"), waterfall.found.total(waterfall.bars[: place + 1]), True
    )
    working = Panel(formulas_html([so_far]), _("The sum"))
    return _push(waterfall, place), working, _picture(waterfall, place + 1, lit=True)


def _result(waterfall: Waterfall) -> Step:
    found, bars, data = waterfall.found, waterfall.bars, waterfall.data
    if not bars:
        sentence = _("This model asks about no feature, so every case gets the base value.")
    elif not bars[0].value:
        sentence = _("No feature moves this case away from the base value.")
    else:
        words = _(
            "The values add up from the base value to the model's own answer. The largest is that of {fact}."
        )
        sentence = words.format(fact=waterfall.label(bars[0]))
    total = found.total(bars) if bars else number(found.base)
    formulas = [
        Formula(waterfall.output_names[0], total, True, symbols=r"F = v(\emptyset) + \Sigma\,\varphi")
    ]
    if probability := found.probability:
        label = output_names(data, Scale.PROBABILITY, found.explainer.classes[found.output])[0]
        formulas.append(Formula(label, probability, True, symbols=_TO_PROBABILITY[found.explainer.scale]))
    answer = Markup('<div class="sl-prediction">{} <b>{}</b></div>').format(
        _("Prediction:"), prediction_text(data, found.prediction.decision)
    )
    caution = markup.aside(_("This explains the model. It does not show what causes what in the world."))
    working = Panel([*formulas_html(formulas), answer, caution], _("The result"))
    return sentence, working, _picture(waterfall, len(bars))
