"""The boundary of a model that votes: boosting trial by trial, or a rule set."""

import numpy as np

from engine.arrays import Floats
from engine.dataset import Dataset
from engine.explain.voting import Cells
from engine.loss import row_errors
from engine.model import Ensemble
from pages.figures import markup
from pages.figures.errors import ErrorChart, ErrorCurves
from pages.figures.formulas import formulas_html
from pages.figures.regions import RegionChart
from pages.locale import _
from pages.player.scene import Chart, Frame, Panel, Scene
from pages.scenes.ensembles import member_step, model_panel
from pages.scenes.stages import PlaneSetting, errors_text
from pages.wording.formulas import Formula
from pages.wording.phrases import name

_COLUMNS = "minmax(0, 1fr) minmax(0, 1fr)"
_BOOSTING = f'"regions voter" minmax(0, 68fr) "errors working" minmax(0, 32fr) / {_COLUMNS}'
_RULES = f'"regions voter" minmax(0, 1fr) / {_COLUMNS}'


def voting_scene(setting: PlaneSetting, model: Ensemble) -> Scene:
    figure, cells = RegionChart(setting.plane, setting.target, setting.test), Cells.of(model, setting.plane)
    stages = list(model.staged_answers(cells.centres()))

    def errors(data: Dataset) -> Floats:
        return np.array([row_errors(data, data.y, each).mean() for each in model.staged_answers(data.values)])

    held_out = errors(setting.test) if len(setting.test) else None
    curves = ErrorCurves(model.data.regression, np.arange(1, len(stages) + 1), errors(model.data), held_out)
    coarse = "" if cells.exact else _("There are too many cuts to draw them all.")
    note = f"{setting.view_text(model.trees)} {figure.note()} {coarse}".strip()

    def regions(stage: int, weights: Floats | None = None) -> Panel:
        patches = ((box, label, -1, stage, stage + 1) for box, label in cells.boxes(stages[stage]))
        traces = None if weights is None else figure.traces(weights)
        return Panel(
            figure.chart(figure.shapes(patches, outlined=False), traces=traces), figure.legend(), note
        )

    if not model.members:
        sentence = _(
            "The tree is turned into rules. Every rule that matches a point votes with its confidence."
        )
        panels = {"regions": regions(0), "voter": model_panel(model, _("The rules"))}
        only = Frame(f"{sentence} {errors_text(curves, 0)}", _("The rules"), _RULES, panels)
        return Scene(1, lambda _step: only, _("The rules"))
    chart = ErrorChart(curves)
    by_trial = chart.layout | {
        "xaxis": chart.layout["xaxis"] | {"title": {"text": _("Trials"), "standoff": 4}}
    }

    def frame(stage: int) -> Frame:
        step = member_step(model, stage)
        sizes = _("A point's size is its weight in this trial. Mistakes weigh more in the next.")
        working = [] if step.weights is None else [markup.text(sizes)]
        working += markup.box(
            "sl-many", formulas_html([Formula(name(x.quantity), x.term) for x in step.working])
        )
        working += [markup.aside(step.note)] if step.note else []
        panels = {
            "regions": regions(stage, step.weights),
            "voter": model_panel(model.members[stage], _("Trial {number} alone").format(number=stage + 1)),
            "errors": Panel(
                Chart(chart.traces, by_trial, _("The vote's error after each trial"), chart.at(stage).shapes)
            ),
            "working": Panel(working),
        }
        place = _("Trial {number} of {total}").format(number=stage + 1, total=len(stages))
        return Frame(f"{step.sentence} {errors_text(curves, stage)}", place, _BOOSTING, panels)

    return Scene(len(stages), frame, _("Trials"), stretch=12)
