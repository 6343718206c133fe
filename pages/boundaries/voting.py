"""The boundary of a model that votes: boosting trial by trial, or a rule set."""

import numpy as np

from engine.arrays import Floats
from engine.dataset import Dataset
from engine.explain.voting import Cells, staged_votes
from engine.methods.quinlan.boosting import Ensemble
from engine.methods.quinlan.rules import RuleSet
from engine.model import Model
from pages.figures import markup
from pages.figures.errors import ErrorChart, ErrorCurves
from pages.figures.formulas import formulas_html
from pages.figures.regions import RegionChart
from pages.figures.style import class_label
from pages.figures.tree import TreeView, tree_picture
from pages.locale import _
from pages.player.scene import Chart, Frame, Panel, Scene
from pages.scenes.stages import PlaneSetting, errors_text
from pages.wording.formulas import Formula
from pages.wording.numbers import count, decimal, percent
from pages.wording.phrases import name, phrase
from pages.wording.splits import condition_text, rows_text

_COLUMNS = "minmax(0, 1fr) minmax(0, 1fr)"
_BOOSTING = f'"regions voter" minmax(0, 68fr) "errors working" minmax(0, 32fr) / {_COLUMNS}'
_RULES = f'"regions voter" minmax(0, 1fr) / {_COLUMNS}'
_TREE_SIZE = (520, 320)
_MOST_RULES = 60


def voting_scene(setting: PlaneSetting, model: Model) -> Scene:
    figure, cells = RegionChart(setting.plane, setting.target, setting.test), Cells.of(model, setting.plane)
    stages = staged_votes(model, cells.centres())

    def errors(data: Dataset) -> Floats:
        return np.array([(labels != data.y).mean() for labels in staged_votes(model, data.values)])

    held_out = errors(setting.test) if len(setting.test) else None
    curves = ErrorCurves(False, np.arange(1, len(stages) + 1), errors(model.data), held_out)
    coarse = "" if cells.exact else _("There are too many cuts to draw them all.")
    note = f"{setting.view_text(model.trees)} {figure.note()} {coarse}".strip()

    def regions(stage: int, weights: Floats | None = None) -> Panel:
        patches = ((box, label, -1, stage, stage + 1) for box, label in cells.boxes(stages[stage]))
        traces = None if weights is None else figure.traces(weights)
        return Panel(
            figure.chart(figure.shapes(patches, outlined=False), traces=traces), figure.legend(), note
        )

    if not isinstance(model, Ensemble):
        sentence = _(
            "The tree is turned into rules. Every rule that matches a point votes with its confidence."
        )
        panels = {"regions": regions(0), "voter": _voter(model, _("The rules"))}
        only = Frame(f"{sentence} {errors_text(curves, 0)}", _("The rules"), _RULES, panels)
        return Scene(1, lambda _step: only, _("The rules"))
    chart = ErrorChart(curves)
    by_trial = chart.layout | {
        "xaxis": chart.layout["xaxis"] | {"title": {"text": _("Trials"), "standoff": 4}}
    }

    def frame(stage: int) -> Frame:
        trial, last = model.rounds[stage], stage == len(stages) - 1
        sentence = _(
            "Trial {number} gets {rows} wrong, {share} of the weight. The colours show the vote so far."
        )
        sentence = sentence.format(
            number=stage + 1, rows=rows_text(int(trial.wrong.sum())), share=percent(trial.error)
        )
        lines = [] if last else trial.working()
        working = [
            markup.text(_("A point's size is its weight in this trial. Mistakes weigh more in the next."))
        ]
        working += markup.box("sl-many", formulas_html([Formula(name(x.quantity), x.term) for x in lines]))
        working += [markup.aside(phrase(model.stopped))] if last and model.stopped else []
        panels = {
            "regions": regions(stage, trial.weights),
            "voter": _voter(trial.model, _("Trial {number} alone").format(number=stage + 1)),
            "errors": Panel(
                Chart(chart.traces, by_trial, _("The vote's error after each trial"), chart.at(stage).shapes)
            ),
            "working": Panel(working),
        }
        place = _("Trial {number} of {total}").format(number=stage + 1, total=len(stages))
        return Frame(f"{sentence} {errors_text(curves, stage)}", place, _BOOSTING, panels)

    return Scene(len(stages), frame, _("Trials"), stretch=12)


def _voter(model: Model, title: str) -> Panel:
    if not isinstance(model, RuleSet):
        picture = tree_picture(TreeView(model.trees[0], _TREE_SIZE))
        return Panel(picture.pieces, title, picture.folded)
    data, rows = model.data, []
    for number, rule in enumerate(model.rules[:_MOST_RULES], start=1):
        conditions = "; ".join(condition_text(data, condition) for condition in rule.conditions)
        label = class_label(rule.label, data.classes[rule.label])
        rows.append(
            markup.row(
                [
                    str(number),
                    conditions,
                    label,
                    f"{count(rule.correct)}/{count(rule.cover)}",
                    decimal(rule.confidence),
                ],
                3,
            )
        )
    notes = [_("If no rule matches, the answer is {label}.").format(label=data.classes[model.default])]
    if len(model.rules) > _MOST_RULES:
        notes.append(
            _("{shown} of {total} rules are listed.").format(shown=_MOST_RULES, total=len(model.rules))
        )
    head = [_("Rule"), _("If"), _("Then"), _("Right"), _("Confidence")]
    return Panel(markup.table(head, rows, 3), title, " ".join(notes))
