"""The Pruning scene: the subtree for each α, with the arithmetic of its next cut."""

from dataclasses import replace

import numpy as np
from markupsafe import Markup

from engine.arrays import Floats
from engine.pruning.cost_complexity import Link, PruningPath, Risk
from engine.pruning.working import alpha_term, cost_term, link_term
from engine.terms import Number, number
from pages.figures import markup
from pages.figures.envelope import envelope_chart
from pages.figures.errors import ErrorChart
from pages.figures.formulas import formula_html
from pages.figures.tree import TreeView, tree_picture
from pages.locale import _
from pages.scenes.scene import Frame, Panel, Scene
from pages.scenes.stages import Regions, Setting, error_curves, errors_text, spaced
from pages.wording.formulas import PLAIN, Formula
from pages.wording.numbers import decimal, is_short_fraction
from pages.wording.splits import leaves_text, node_name, split_text

_GRID = (
    '"tree working envelope" minmax(0, 46fr) "tree regions errors" minmax(0, 54fr)'
    " / minmax(0, 35fr) minmax(0, 37fr) minmax(0, 28fr)"
)
_TREE_SIZE = (360, 460)
_RIVALS = 3


def slider_stops(path: PruningPath, *also: int) -> list[int]:
    """The steps that the slider offers: all of the smallest subtrees, a sample of the rest, and `also`."""
    return sorted({*(len(path) - 1 - back for back in spaced(len(path))), *also})


def pruning_scene(
    setting: Setting,
    path: PruningPath,
    stops: list[int],
    typed: float | None = None,
    validated: tuple[Floats, Floats] | None = None,
) -> Scene:
    """`typed` is an α to show in place of the first one of its step's range."""
    splits, made = path.splits()
    curves = replace(error_curves(setting, splits, made), validated=validated)
    regions, errors = Regions(setting, splits, made[stops].tolist()), ErrorChart(curves)
    razor = _("Occam's razor: α is the price of a leaf, so a branch stays only if it explains enough.")

    def frame(stop: int) -> Frame:
        step = stops[stop]
        alpha = number(typed) if typed is not None and path.step(typed) == step else alpha_term(path, step)
        links = path.links(step, _RIVALS)
        doomed = _topmost(path, np.flatnonzero(path.cut_at == step + 1).tolist())
        focus = doomed[0] if doomed else None
        picture = tree_picture(
            TreeView(path.tree, _TREE_SIZE, path.cut_at > step, focus=focus, doomed=doomed[:50])
        )
        cost = Formula(
            Markup("{} C<sub>α</sub>(T) = Σ N<sub>m</sub>Q<sub>m</sub> + α|T|").format(_("Cost")),
            cost_term(path, step, alpha),
            True,
        )
        working = [*formula_html(cost), *(_link_table(path, step, links) if links else [])]
        panels = {
            "tree": Panel(picture.pieces, _scales(path, float(alpha.value)), f"{picture.folded} {razor}"),
            "regions": Panel(regions.figure.chart(regions.shapes), regions.legend, regions.note(stop)),
            "working": Panel(working),
            "envelope": Panel(envelope_chart(path, stops, step, float(alpha.value))),
            "errors": Panel(errors.at(step), note=errors.note()),
        }
        place = f"α = {_exactly(alpha.value)} · {leaves_text(int(path.n_leaves[step]))}"
        lit = None if focus is None else (focus, int(path.tree.ends[focus]))
        return Frame(
            f"{_sentence(path, step, doomed)} {errors_text(curves, step)}", place, _GRID, panels, lit
        )

    return Scene(len(stops), frame, _("α, the price of a leaf"))


def _topmost(path: PruningPath, nodes: list[int]) -> list[int]:
    return [node for node in nodes if path.gone_at[node] > path.cut_at[node]]


def _exactly(value: Number) -> str:
    return f"{value} ({decimal(value)})" if is_short_fraction(value) else decimal(value)


def _sentence(path: PruningPath, step: int, doomed: list[int]) -> str:
    if len(path) == 1:
        return _("This tree is a single leaf, so there is nothing to prune.")
    if not doomed:
        return _(
            "From α = {alpha} on, no split is worth the price of its leaves, and only the root is left."
        ).format(alpha=decimal(path.alphas[step]))
    division = path.tree.nodes[doomed[0]].division
    assert division
    if len(doomed) == 1:
        sentence = _("With {leaves}, the weakest link is {split} (✂): it goes when α reaches {alpha}.")
    else:
        sentence = _(
            "With {leaves}, {n} links tie as the weakest, among them {split} (✂): they go when α "
            "reaches {alpha}."
        )
    split = split_text(path.tree.data, division.split)
    return sentence.format(
        leaves=leaves_text(int(path.n_leaves[step])),
        n=len(doomed),
        split=split,
        alpha=decimal(path.alphas[step + 1]),
    )


def _scales(path: PruningPath, alpha: float) -> str:
    """α as each program would take it, where the program prunes by the same risk."""
    regression, scales = path.tree.data.regression, [f"α = {decimal(alpha, 4)}"]
    per_row = decimal(alpha / path.total_weight, 5)
    if regression or path.risk is Risk.IMPURITY:
        scales.append(_("scikit-learn: ccp_alpha = {value}").format(value=per_row))
    else:
        scales.append(_("per row: {value}").format(value=per_row))
    if regression or path.risk is Risk.LOSS or (path.risk is Risk.ERRORS and path.tree.parts.loss is None):
        scales.append(_("rpart: cp = {value}").format(value=decimal(alpha / (path.node_risks[0] or 1), 5)))
    return " · ".join(scales)


def _link_table(path: PruningPath, step: int, links: list[Link]) -> list[Markup]:
    rows = []
    for link in links:
        term, goes = link_term(path, link), path.cut_at[link.node] == step + 1
        arithmetic = Formula("", term).pieces(PLAIN)[0].replace(")/(", ") / (")
        keys = Markup(' data-keys="[{},{}]"').format(link.node, path.tree.ends[link.node])
        cells = [
            ("✂ " if goes else "") + node_name(link.node).replace(" ", "\u00a0"),
            arithmetic,
            _exactly(term.value),
        ]
        rows.append(markup.row(cells, 2, "strong" if goes else "", keys))
    head = [_("Link t"), _("risk added / leaves saved"), "g(t)"]
    return markup.table(head, rows, 2)
