"""The boundary of a model that votes: boosting trial by trial, or a rule set."""

from engine.arrays import Floats
from engine.evaluation.errors import best_first
from engine.explain.curves import vote_curves
from engine.explain.voting import Cells
from engine.model import Ensemble, Model
from engine.tree import Tree
from pages.common.figures import markup
from pages.common.figures.errors import ErrorChart
from pages.common.figures.formulas import formulas_html
from pages.common.figures.regions import Patch
from pages.common.locale import _
from pages.common.player.scene import Frame, Panel, Scene
from pages.common.scenes.ensembles import member_step, model_panel
from pages.common.scenes.stages import PlaneSetting
from pages.common.wording.formulas import Formula
from pages.common.wording.phrases import name

_BOOSTING = (
    '"regions regions voter" minmax(0, 56fr) "errors working voter" minmax(0, 44fr)'
    " / minmax(0, 28fr) minmax(0, 32fr) minmax(0, 40fr)"
)
_RULES = '"regions voter" minmax(0, 1fr) / minmax(0, 1fr) minmax(0, 1fr)'
_MOST_RECTANGLES = 2_000  # of one member, which each frame sends anew


def voting_scene(setting: PlaneSetting, model: Ensemble) -> Scene:
    figure, cells = setting.figure(), Cells.of(model, setting.plane)
    stages = list(model.staged_answers(cells.centres()))
    errors = ErrorChart(vote_curves(model, setting.test), _("Trials"))
    coarse = "" if cells.exact else _("There are too many thresholds to draw them all.")
    note = " ".join(filter(None, [setting.view_text(model.trees), figure.note(), coarse]))

    def regions(stage: int, member: Model | None = None, weights: Floats | None = None) -> Panel:
        vote = ((box, label, -1, stage, stage + 1) for box, label in cells.boxes(stages[stage]))
        shapes = [figure.unfilled(_leaves(setting, member, stage)), *figure.shapes(vote, outlined=False)]
        traces = None if weights is None else figure.traces(weights)
        return Panel(figure.chart(shapes, traces=traces), figure.legend(), note)

    if not model.members:
        sentence = _(
            "The tree is turned into rules. Every rule that matches a point votes with its confidence."
        )
        panels = {"regions": regions(0), "voter": model_panel(model, _("The rules"))}
        only = Frame(f"{sentence} {errors.text(0)}", _("The rules"), _RULES, panels)
        return Scene(1, lambda _step: only, _("The rules"))

    def frame(stage: int) -> Frame:
        step, member = member_step(model, stage), model.members[stage]
        sizes = _("A point's size is its weight in this trial. Mistakes weigh more in the next.")
        if stage == len(stages) - 1:
            sizes = _("A point's size is its weight in this trial, which is the last.")
        working = [] if step.weights is None else [markup.text(sizes)]
        working += markup.box(
            "sl-many", formulas_html([Formula(name(x.quantity), x.term) for x in step.working])
        )
        working += [markup.aside(step.note)] if step.note else []
        panels = {
            "regions": regions(stage, member, step.weights),
            "voter": model_panel(member, _("Trial {number} alone").format(number=stage + 1)),
            "errors": errors.panel(stage),
            "working": Panel(working),
        }
        place = _("Trial {number} of {total}").format(number=stage + 1, total=len(stages))
        return Frame(step.sentence, place, _BOOSTING, panels, subject=("regions", "errors"))

    return Scene(len(stages), frame, _("Trials"), stretch=12)


def _leaves(setting: PlaneSetting, member: Model | None, stage: int) -> list[Patch]:
    """The regions of a member's own leaves, so that they and the leaves can light each other."""
    if not isinstance(member, Tree):
        return []
    splits = best_first(member)
    boxes, drawn = setting.plane.regions(member, splits, _MOST_RECTANGLES)
    return [
        (box, float(member.predictions[leaf]), leaf, stage, stage + 1)
        for leaf in sorted(boxes.keys() - set(splits[:drawn]))
        for box in boxes[leaf]
    ]
