"""The ROC scene: the threshold for calling a row positive comes down, one probability at a time."""

import numpy as np

from engine.evaluation.metrics import Roc, Statistic
from engine.evaluation.predictions import Evaluation
from pages.common.figures import markup
from pages.common.figures.formulas import formulas_html
from pages.common.lesson.playback import Playback
from pages.common.lesson.results import Results
from pages.common.locale import _
from pages.common.player.scene import Frame, Panel, Scene
from pages.common.wording.evaluation import PLACES
from pages.common.wording.formulas import Formula
from pages.common.wording.numbers import decimal, in_full
from pages.common.wording.phrases import name
from pages.evaluate.confusion import confusion_table
from pages.evaluate.evaluations import EvaluationSet, evaluation, evaluation_key
from pages.evaluate.figures import roc_chart

PLAYER = "evaluate"
_GRID = '"curve counts" minmax(0, 1fr) / minmax(0, 58fr) minmax(0, 42fr)'
_MOST_STOPS = 101


def roc_playback(results: Results, rows: EvaluationSet, positive: int) -> Playback | None:
    """None unless the rows hold both the positive class and another."""
    scored, timeline = evaluation(results, rows), (evaluation_key(results, rows), positive)
    if (curve := results.memo.get(("roc", timeline), lambda: scored.roc(positive))) is None:
        return None
    return Playback(PLAYER, lambda: roc_scene(scored, positive, curve), timeline)


def roc_scene(evaluation: Evaluation, positive: int, curve: Roc) -> Scene:
    classes, points = evaluation.train.classes, len(curve.thresholds)
    stops = np.linspace(0, points - 1, min(points, _MOST_STOPS)).round().astype(np.intp)
    label, other = str(classes[positive]), 1 - positive if len(evaluation.confusion.cells) == 2 else None
    names = [label, _("the others") if other is None else str(classes[other])]
    title = _("Area under the curve (AUC): {auc}. Guessing scores 0.5.").format(
        auc=decimal(curve.auc, PLACES)
    )
    meaning = _(
        "The area is the chance that a row of class {label} gets a higher probability of it than a row "
        "of another class, with a tie counting half."
    ).format(label=label)
    note = (
        _("{shown} of {total} points are drawn.").format(shown=len(stops), total=points)
        if len(stops) < points
        else ""
    )

    def frame(number: int) -> Frame:
        point = int(stops[number])
        confusion = evaluation.at_point(positive, curve, point)
        counts, rates = confusion.outcomes(0), confusion.by_class(0)
        if point:
            sentence = _(
                "Predict {label} when its probability is at least {threshold}. "
                "True positives: {found}. False positives: {alarms}."
            )
        else:
            sentence = _(
                "The model gives each row a probability of being in class {label}. With the threshold above "
                "them all, no row is called positive. Step forwards to lower it."
            )
        words = sentence.format(
            label=label,
            threshold=in_full(curve.short_threshold(point, PLACES)) if point else "",
            found=counts.true_positives,
            alarms=counts.false_positives,
        )
        formulas = [
            Formula(name(each), rates[each].term) for each in (Statistic.SENSITIVITY, Statistic.SPECIFICITY)
        ]
        pieces = [
            *confusion_table(confusion, names, 0, [positive, other]),
            *formulas_html(formulas),
            markup.aside(meaning),
        ]
        panels = {
            "curve": Panel(roc_chart(curve, stops, point), title, note),
            "counts": Panel(pieces, _("At the ringed point")),
        }
        return Frame(
            words, _("Point {number} of {total}").format(number=point + 1, total=points), _GRID, panels
        )

    return Scene(len(stops), frame, _("The probability threshold"))
