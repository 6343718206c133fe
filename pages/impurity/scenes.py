"""What is dragged on the Impurity page: the share p, a threshold, and the cost of a mistake."""

from dataclasses import replace

import numpy as np
from markupsafe import Markup

from engine.demos.concavity import CountedSplit, node_line, preferred
from engine.demos.costly_class import CostlyClass, Scan
from engine.impurity import CRITERIA, Criterion
from engine.methods.cart import Cart
from pages.common.figures import markup
from pages.common.figures.formulas import formula_html, formulas_html, mathml
from pages.common.figures.style import legend
from pages.common.locale import _
from pages.common.player.scene import Frame, Panel, Scene
from pages.common.wording.formulas import Formula
from pages.common.wording.impurity import measure_name
from pages.common.wording.numbers import decimal
from pages.common.wording.splits import split_text
from pages.impurity.figures import chord_chart, crowd, curves_chart, gains_chart, marks_at, row_strip
from pages.impurity.wording import split_formulas
from sample_data.worked import TWELVE_ROWS

NODE_ROWS = 100
HIGHEST_COST = 8

_ENTROPY = r"-p\,{log}\,p - (1 - p)\,{log}(1 - p)"
_IN_TERMS_OF_P = {
    "gini": "1 - (1 - p)^2 - p^2",
    "entropy": _ENTROPY.format(log=r"\log_2"),
    "error": r"1 - \max(p, 1 - p)",
    "entropy_nats": _ENTROPY.format(log=r"\ln"),
}
_DRAWN = [CRITERIA[measure] for measure in ("gini", "entropy", "error")]
_CHART_AND_WORKING = '"chart working" minmax(0, 1fr) / minmax(0, 3fr) minmax(0, 2fr)'


def curves_scene(live: bool = True) -> Scene:
    """Step k is a node with k rows of class B."""
    chart = curves_chart(_DRAWN, {"action": "p"} if live else None)

    def frame(step: int) -> Frame:
        p, counts = step / NODE_ROWS, [NODE_ROWS - step, step]
        formulas = [
            Formula(
                measure_name(CRITERIA[measure]),
                node_line(CRITERIA[measure], np.array(counts)).term,
                symbols=formula,
            )
            for measure, formula in _IN_TERMS_OF_P.items()
        ]
        note = _("Nats are bits times ln 2: another unit, which chooses the same splits.")
        title = legend([f"A: {counts[0]}", f"B: {counts[1]}"])
        panels = {
            "chart": Panel(replace(chart, shapes=marks_at(_DRAWN, p))),
            "working": Panel([*crowd(counts), *formulas_html(formulas)], title, note),
        }
        return Frame(_curve_sentence(step), f"p = {decimal(p)}", _CHART_AND_WORKING, panels)

    return Scene(NODE_ROWS + 1, frame, _("p, the share of class B"))


def _curve_sentence(step: int) -> str:
    if step in (0, NODE_ROWS):
        return _("Every row has the same class. The node is pure, and all three measures are 0.")
    if 2 * step == NODE_ROWS:
        return _(
            "Half and half: the node is as mixed as it can be, and all three measures are at their highest."
        )
    sentence = _(
        "Impurity says how mixed a node is. Class B has {n} of these {total} rows, so p = {p}. "
        "Drag the slider to change it."
    )
    return sentence.format(n=step, total=NODE_ROWS, p=decimal(step / NODE_ROWS))


def chord_scene(criterion: Criterion) -> Scene:
    """A step for each threshold of twelve rows."""
    scored_splits = Scan.of(Cart(), TWELVE_ROWS).scored_splits
    splits = [CountedSplit(criterion, scored_splits[at].children) for at in range(len(scored_splits))]
    best = preferred(splits)

    def frame(step: int) -> Frame:
        split, question = splits[step], split_text(TWELVE_ROWS, scored_splits.split(step))
        if not split.gain:
            sentence = _(
                "With “{split}”, the chord between the two children lies on the curve, so the impurity does "
                "not decrease."
            )
        elif step in best:
            sentence = _(
                "With “{split}”, the impurity decreases by {gain}, the drop from the parent to the chord. "
                "No threshold does better."
            )
        else:
            sentence = _(
                "“{split}” makes two children, and a chord joins them. The impurity decreases by {gain}, "
                "the drop from the parent to the chord."
            )
        note = _(
            "Right below the parent, the chord's height is the children's weighted impurity. The curve "
            "never dips under a chord, so a split never raises the impurity."
        )
        working = [row_strip(TWELVE_ROWS, step + 1), *formulas_html(split_formulas(split))]
        panels = {
            "chart": Panel(chord_chart(split), note=note),
            "working": Panel(working, _("Twelve rows, sorted by x")),
        }
        return Frame(
            sentence.format(split=question, gain=decimal(split.gain)), question, _CHART_AND_WORKING, panels
        )

    return Scene(len(splits), frame, _("Threshold"))


def loss_scene() -> Scene:
    """At step k, a missed B costs k + 1."""
    cases = [CostlyClass.of(TWELVE_ROWS, cost) for cost in range(1, HIGHEST_COST + 1)]
    loss_top = max(float(case.with_loss.gains.max()) for case in cases)
    weights_top = max(float(case.with_weights.gains.max()) for case in cases)
    grid = '"loss weights" minmax(0, 1fr) "why how" minmax(0, 1fr) / minmax(0, 1fr) minmax(0, 1fr)'

    def frame(step: int) -> Frame:
        case, cost = cases[step], step + 1
        panels = {
            "loss": Panel(
                gains_chart(case.plain, case.with_loss, _("With the loss matrix"), loss_top),
                _("Loss matrix: a missed A costs 1, a missed B costs {cost}").format(cost=cost),
            ),
            "why": _why_it_stays(case),
            "weights": Panel(
                gains_chart(case.plain, case.with_weights, _("With class weights"), weights_top),
                _("Class weights: each A counts as 1, each B as {cost}").format(cost=cost),
            ),
            "how": _why_it_moves(case),
        }
        return Frame(
            _loss_sentence(case, cost),
            _("A missed B costs {cost}").format(cost=cost),
            grid,
            panels,
            subject=("loss", "weights"),
        )

    return Scene(len(cases), frame, _("The cost of a missed B"))


def _best_split(scan: Scan) -> str:
    return split_text(TWELVE_ROWS, scan.scored_splits.split(scan.best))


def _loss_sentence(case: CostlyClass, cost: int) -> str:
    if cost == 1:
        sentence = _(
            "Both mistakes cost the same, and the best split is “{plain}”. Drag the slider to make a "
            "missed B cost more."
        )
    else:
        sentence = _(
            "With two classes, the loss matrix only multiplies every Gini decrease by {scale}, so the "
            "best split is still “{loss}”. Class weights move it from “{plain}” to “{weights}”."
        )
    plain, loss, weights = map(_best_split, (case.plain, case.with_loss, case.with_weights))
    return sentence.format(plain=plain, loss=loss, weights=weights, scale=decimal(case.scale.value))


def _why_it_stays(case: CostlyClass) -> Panel:
    sides = (r"L_{AB}\,(1-p)\,p + L_{BA}\,p\,(1-p)", r"= \frac{L_{AB}+L_{BA}}{2} \cdot 2p(1-p)")
    formulas = [
        Formula(_("The root's Gini with the loss matrix"), case.with_loss.root.term),
        Formula(_("Best decrease ÷ the plain one"), case.scale, decides=True),
    ]
    pieces = [
        row_strip(TWELVE_ROWS, case.with_loss.best + 1),
        markup.text(_("Both mistakes multiply the same product, so every node's Gini is scaled alike:")),
        markup.text(Markup(" ").join(map(mathml, sides))),  # apart, since MathML does not wrap
        Markup('<div class="sl-many">{}</div>').format(Markup().join(formulas_html(formulas))),
    ]
    return Panel(pieces)


def _why_it_moves(case: CostlyClass) -> Panel:
    pieces = [
        row_strip(TWELVE_ROWS, case.with_weights.best + 1),
        markup.text(
            _("Weights change p itself, by a different amount in each child, so another threshold can win.")
        ),
        *formula_html(Formula(_("The root's Gini with class weights"), case.with_weights.root.term)),
        markup.aside(
            _(
                "The matrix still decides what a leaf answers. With three or more classes, each pair has "
                "a factor of its own, so it can move the split too."
            )
        ),
    ]
    return Panel(pieces)
