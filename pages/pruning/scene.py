"""The Pruning scene: the subtree for each α, with the arithmetic of its next cut."""

from dataclasses import replace

from markupsafe import Markup

from engine.evaluation.cross_validation import ValidatedPath
from engine.explain.cost_complexity import alpha_term, cost_term, link_term
from engine.explain.links import Links, links_of
from engine.pruning.cost_complexity import PruningPath
from engine.pruning.scales import Scale
from engine.terms import Form, Term, number
from pages.figures import markup
from pages.figures.errors import ErrorChart
from pages.figures.formulas import formula_html
from pages.figures.tree import TreeView, tree_picture
from pages.locale import _
from pages.player.scene import Frame, Panel, Scene
from pages.pruning.envelope import envelope_chart
from pages.scenes.stages import PlaneSetting, Regions, error_curves, errors_text, spaced
from pages.wording.formulas import PLAIN, Formula
from pages.wording.numbers import decimal, is_short_fraction, percent
from pages.wording.splits import leaves_text, node_name, split_text

_GRID = (
    '"tree working envelope" minmax(0, 47fr) "tree regions errors" minmax(0, 53fr)'
    " / minmax(0, 33fr) minmax(0, 39fr) minmax(0, 28fr)"
)
_TREE_SIZE = (350, 400)
_RIVALS = 3
_MOST_MARKED = 50
_LONGEST_FRACTION = 6  # characters
_PROGRAMS = {Scale.CCP_ALPHA: "scikit-learn", Scale.CP: "rpart"}


def slider_stops(path: PruningPath, *also: int) -> list[int]:
    """The steps that the slider offers: all of the smallest subtrees, a sample of the rest, and `also`."""
    return sorted({*(len(path) - 1 - back for back in spaced(len(path))), *also})


def pruning_scene(
    setting: PlaneSetting,
    path: PruningPath,
    stops: list[int],
    typed: float | None = None,
    validated: ValidatedPath | None = None,
) -> Scene:
    """`typed` is an α to show in place of the first one of its step's range."""
    splits, made = path.splits()
    curves = replace(error_curves(setting, splits, made), validated=validated)
    regions, errors, links = (
        Regions(setting, splits, made[stops].tolist()),
        ErrorChart(curves),
        links_of(path),
    )
    razor = _("Occam's razor: α is the price of a leaf, so a branch stays only if it explains enough.")
    shown = {path.step(alpha): number(alpha) for alpha in (links.own_alpha, typed) if alpha is not None}

    def frame(stop: int) -> Frame:
        step = stops[stop]
        alpha, weakest = shown.get(step) or alpha_term(path, step), links.weakest(step)
        price, focus = float(alpha.value), weakest[0] if weakest else None
        view = TreeView(path.tree, _TREE_SIZE, path.cut_at > step, focus=focus, doomed=weakest[:_MOST_MARKED])
        picture = tree_picture(view)
        panels = {
            "tree": Panel(picture.pieces, _scales(path, price), f"{picture.folded} {razor}"),
            "working": Panel(_working(links, step, alpha), note=_one_pass_note(links, step, price)),
            "regions": Panel(regions.figure.chart(regions.shapes), regions.legend, regions.note(stop)),
            "envelope": Panel(envelope_chart(path, links.cheapest, stops, step, price)),
            "errors": Panel(errors.at(step), note=errors.note()),
        }
        place = f"α = {_exactly(path, alpha)} · {leaves_text(int(path.n_leaves[step]))}"
        lit = None if focus is None else (focus, int(path.tree.ends[focus]))
        sentences = [_sentence(links, step), errors_text(curves, step)]
        if validated:
            error = validated_text(path, validated, validated.errors[step])
            sentences.append(_("Cross-validated (CV): {error}.").format(error=error))
        return Frame(" ".join(sentences), place, _GRID, panels, lit)

    return Scene(len(stops), frame, _("α, the price of a leaf"))


def validated_text(path: PruningPath, validated: ValidatedPath, error: float) -> str:
    return decimal(error) if path.tree.data.regression or validated.weighted else percent(error)


def _exactly(path: PruningPath, term: Term) -> str:
    """A fraction helps if it is brief and comes from counts, not from decimals that someone typed."""
    value, counted = term.value, term.form is not Form.NUMBER and not path.tree.data.regression
    is_brief = is_short_fraction(value) and len(str(value)) <= _LONGEST_FRACTION
    return f"{value} ({decimal(value)})" if counted and is_brief else decimal(value)


def _sentence(links: Links, step: int) -> str:
    path, weakest = links.path, links.weakest(step)
    if len(path) == 1:
        return _("This tree is a single leaf, so there is nothing to prune.")
    if not weakest:
        sentence = _(
            "From α = {alpha} on, no split is worth the price of its leaves, and only the root is left."
        )
        if not links.exact:
            sentence = _("From α = {alpha} on, the one pass leaves only the root.")
        return sentence.format(alpha=decimal(path.alphas[step]))
    if not links.exact:
        sentence = _(
            "With {leaves}, the one pass gives its lowest score to {split} (✂): it goes at α = {alpha}."
        )
    elif not path.alphas[step + 1]:
        sentence = _("With {leaves}, {split} (✂) lowers the risk by nothing, so any α above 0 cuts it.")
    else:
        sentence = _("With {leaves}, the weakest link is {split} (✂): it goes when α reaches {alpha}.")
    routing = path.tree.nodes[weakest[0]].routing
    assert routing
    sentence = sentence.format(
        leaves=leaves_text(int(path.n_leaves[step])),
        split=split_text(path.tree.data, routing.split),
        alpha=decimal(path.alphas[step + 1]),
    )
    tie = _("{n} links tie, and go together.").format(n=len(weakest))
    return f"{sentence} {tie}" if len(weakest) > 1 else sentence


def _scales(path: PruningPath, alpha: float) -> str:
    """α as each program would take it, where the program prunes by the same risk."""
    scales = [f"α = {decimal(alpha, 4)}"]
    for scale, program in _PROGRAMS.items():
        value = decimal(alpha / scale.unit(path), 4)
        if scale.fits(path):
            scales.append(f"{program}: {scale} = {value}".replace(" ", "\u00a0"))
        elif scale is Scale.CCP_ALPHA:
            scales.append(_("per row: {value}").format(value=value))
    return " · ".join(scales)


def _working(links: Links, step: int, alpha: Term) -> list[Markup]:
    path, weakest, rows = links.path, links.weakest(step), []
    for link in links.ranked(step, _RIVALS):
        term, goes = link_term(path, link), link.node in weakest
        cells = [
            (("✂ " if goes else "") + node_name(link.node)).replace(" ", "\u00a0"),
            Formula("", term).pieces(PLAIN)[0].replace(")/(", ") / ("),
            _exactly(path, term),
        ]
        keys = Markup(' data-keys="[{},{}]"').format(link.node, path.tree.ends[link.node])
        rows.append(markup.row(cells, 2, "strong" if goes else "", keys))
    label = Markup("{} C<sub>α</sub>(T) = Σ N<sub>m</sub>Q<sub>m</sub> + α|T|").format(_("Cost"))
    table = markup.table([_("Link t"), _("risk added / leaves saved"), "g(t)"], rows, 2) if rows else []
    cost = formula_html(Formula(label, cost_term(path, step, alpha), True))
    return [*cost, *markup.box("sl-links", table)]


def _one_pass_note(links: Links, step: int, alpha: float) -> str:
    if links.exact:
        return ""
    path, cheapest = links.path, links.cheapest
    rule = _("Each g(t) is worked out once; a weaker child counts as a leaf.")
    best = cheapest.step(alpha)
    if cheapest.n_leaves[best] == path.n_leaves[step] or not alpha:
        return rule
    exact = _("The exact rule keeps {leaves} at this α, and costs {cost}.").format(
        leaves=leaves_text(int(cheapest.n_leaves[best])),
        cost=decimal(cheapest.risks[best] + alpha * cheapest.n_leaves[best]),
    )
    return f"{rule} {exact}"
