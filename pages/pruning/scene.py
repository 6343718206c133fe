"""The Pruning scene: the subtree for each α, and on request the arithmetic of its next cut."""

from enum import IntEnum, auto

from markupsafe import Markup

from engine.evaluation.cross_validation import ValidatedPath
from engine.explain.cost_complexity import alpha_term, cost_term, link_term
from engine.explain.curves import path_curves
from engine.explain.links import Links, links_of
from engine.explain.replay import LECTURE_ROWS
from engine.pruning.cost_complexity import PruningPath, Risk
from engine.pruning.scales import Scale
from engine.terms import Form, Term, number
from pages.common.figures import markup
from pages.common.figures.errors import ErrorChart
from pages.common.figures.formulas import formula_html
from pages.common.figures.more import more_detail
from pages.common.figures.tree import TreeView, tree_picture
from pages.common.locale import _
from pages.common.player.scene import Frame, Panel, Scene
from pages.common.scenes.stages import PlaneSetting, Regions, spaced, stretch_for
from pages.common.wording.formulas import PLAIN, Formula
from pages.common.wording.numbers import decimal, in_full, is_short_fraction
from pages.common.wording.splits import leaves_text, node_label, split_text
from pages.pruning.envelope import envelope_chart


class Showing(IntEnum):
    """Each has all that the one before it has."""

    PLAIN = auto()  # the tree and the curve
    MORE = auto()  # the regions, the cost, and α on the programs' scales
    ARITHMETIC = auto()


_GRIDS = {
    Showing.PLAIN: '"tree errors" minmax(0, 1fr) / minmax(0, 56fr) minmax(0, 44fr)',
    Showing.MORE: (
        '"tree regions" minmax(0, 46fr) "tree errors" minmax(0, 54fr) / minmax(0, 56fr) minmax(0, 44fr)'
    ),
    Showing.ARITHMETIC: (
        '"tree working envelope" minmax(0, 48fr) "tree regions errors" minmax(0, 52fr)'
        " / minmax(0, 39fr) minmax(0, 35fr) minmax(0, 26fr)"
    ),
}
_RIVALS = 3
_MOST_MARKED = 50
_LONGEST_FRACTION = 6  # characters


def slider_stops(path: PruningPath, *also: int) -> list[int]:
    """The steps that the slider offers: all of the smallest subtrees, a sample of the rest, and `also`."""
    return sorted({*(len(path) - 1 - back for back in spaced(len(path))), *also})


def fits_a_blackboard(path: PruningPath) -> bool:
    """Such a tree is pruned by hand, so its arithmetic comes with the other options."""
    return path.tree.data.n_distinct <= LECTURE_ROWS


def pruning_scene(
    setting: PlaneSetting,
    path: PruningPath,
    stops: list[int],
    typed: float | None = None,
    validated: ValidatedPath | None = None,
    showing: Showing = Showing.PLAIN,
    live: bool = True,
) -> Scene:
    """`typed` is an α to show in place of the first one of its step's range."""
    splits, made = path.splits()
    layout = max(showing, Showing.PLAIN if live else Showing.MORE)  # a static page has no switch
    regions = Regions(setting, splits, made[stops].tolist()) if layout >= Showing.MORE else None
    links = links_of(path)
    errors = ErrorChart(path_curves(path, setting.test, validated))
    razor = _("Occam's razor: α is the price of a leaf, so a branch stays only if it explains enough.")
    given = {path.step(alpha): alpha for alpha in (links.own_alpha, typed) if alpha is not None}

    def frame(stop: int) -> Frame:
        step = stops[stop]
        alpha, weakest = number(given[step]) if step in given else alpha_term(path, step), links.weakest(step)
        price, focus = float(alpha.value), weakest[0] if weakest else None
        marked = weakest[:_MOST_MARKED]
        picture = tree_picture(
            TreeView(path.tree, path.cut_at > step, focus=focus, doomed=marked, still=True)
        )
        title = _prices(links, step, typed)
        note = Markup('<div><span class="sl-razor">{}</span> {}</div>').format(razor, picture.folded)
        if showing is Showing.MORE:
            note = _cost_line(path, step, alpha) + note
        elif showing is Showing.PLAIN:
            if not live:
                note += Markup().join(more_detail([markup.text(title), *_working(links, step, alpha)]))
            title = leaves_text(int(path.n_leaves[step]))
        panels = {"tree": Panel(picture.pieces, title, note), "errors": errors.panel(step)}
        if showing is Showing.ARITHMETIC:
            panels["working"] = Panel(_working(links, step, alpha), note=_one_pass_note(links, step, price))
            panels["envelope"] = Panel(envelope_chart(path, links.cheapest, stops, step, price))
        if regions:
            panels["regions"] = regions.panel(stop)
        shown = _with_fraction(path, alpha, _alpha_text(links, step, typed))
        place = f"α = {shown} · {leaves_text(int(path.n_leaves[step]))}"
        if step < path.step(0):
            place = _("Grown") + " · " + leaves_text(int(path.n_leaves[step]))
        lit = None if focus is None else (focus, int(path.tree.ends[focus]))
        return Frame(_sentence(links, step), place, _GRIDS[layout], panels, lit, subject=("tree", "errors"))

    return Scene(len(stops), frame, _("α, the price of a leaf"), stretch=stretch_for(path.tree))


def _alpha_text(links: Links, step: int, typed: float | None = None) -> str:
    return in_full(links.price(step, Scale.ALPHA, typed) or 0)


def _start_text(path: PruningPath, step: int) -> str:
    """The α at which a step begins."""
    return in_full(Scale.ALPHA.value_for(path, step))


def _with_fraction(path: PruningPath, term: Term, rounded: str) -> str:
    """A fraction helps if it is brief and comes from counts, not from decimals that someone typed."""
    value, counted = term.value, term.form is not Form.NUMBER and not path.tree.data.regression
    is_brief = is_short_fraction(value) and len(str(value)) <= _LONGEST_FRACTION
    return f"{value} ({rounded})" if counted and is_brief else rounded


def _sentence(links: Links, step: int) -> str:
    path, weakest = links.path, links.weakest(step)
    if len(path) == 1:
        return _("This tree is a single leaf, so there is nothing to prune.")
    if not weakest:
        sentence = _(
            "From α = {alpha} on, no split is worth the price of its leaves, and only the root is left."
        )
        if not links.exact:
            sentence = _("From α = {alpha} on, only the root is left.")
        return sentence.format(alpha=_start_text(path, step))
    if not links.exact:
        sentence = _("With {leaves}, the next to go is “{split}” (✂), when α reaches {alpha}.")
    elif not path.alphas[step + 1]:
        sentence = _("With {leaves}, “{split}” (✂) does not improve the fit, so any α above 0 cuts it.")
    else:
        sentence = _("With {leaves}, the weakest link is “{split}” (✂): it goes when α reaches {alpha}.")
    routing = path.tree.nodes[weakest[0]].routing
    assert routing
    sentence = sentence.format(
        leaves=leaves_text(int(path.n_leaves[step])),
        split=split_text(path.tree.data, routing.split),
        alpha=_start_text(path, step + 1),
    )
    tie = _("{n} links tie, and go together.").format(n=len(weakest))
    return f"{sentence} {tie}" if len(weakest) > 1 else sentence


def _prices(links: Links, step: int, typed: float | None) -> str:
    """α on each scale that belongs to this risk. Any of them, typed back, gives this tree."""
    prices = {scale: links.price(step, scale, typed) for scale in Scale if scale.fits(links.path)}
    texts = [f"{scale}\u00a0=\u00a0{in_full(price)}" for scale, price in prices.items() if price is not None]
    return " · ".join(texts) or _("The tree as it was grown")


def _risk_name(path: PruningPath) -> str:
    if path.tree.data.regression:
        return _("sum of squares")
    if path.risk is Risk.IMPURITY:
        return _("rows × impurity")
    return _("loss") if path.risk is Risk.LOSS and path.tree.loss is not None else _("mistakes")


def _cost_line(path: PruningPath, step: int, alpha: Term) -> Markup:
    cost = Formula("", cost_term(path, step, alpha, by_leaf=False))
    return Markup('<div class="sl-cost">C<sub>α</sub>(T) = R(T) + α|T| = {} {}</div><div>{}</div>').format(
        " ".join(cost.pieces(PLAIN)),
        cost.result,
        _("R(T) is the risk ({risk}), and |T| the number of leaves.").format(risk=_risk_name(path)),
    )


def _working(links: Links, step: int, alpha: Term) -> list[Markup]:
    path, weakest, rows = links.path, set(links.weakest(step)), []
    for link in links.ranked(step, _RIVALS):
        term, goes = link_term(path, link), link.node in weakest
        cells = [
            (("✂ " if goes else "") + node_label(path.tree, link.node)).replace(" ", "\u00a0"),
            Formula("", term).pieces(PLAIN)[0].replace(")/(", ") / ("),
            _with_fraction(path, term, decimal(term.value)),
        ]
        keys = Markup(' data-keys="[{},{}]"').format(link.node, path.tree.ends[link.node])
        rows.append(markup.row(cells, 2, "strong" if goes else "", keys))
    table = markup.table([_("Link t"), _("risk added / leaves saved"), "g(t)"], rows, 2) if rows else []
    symbols = r"C_\alpha(T) = \sum_m N_m Q_m + \alpha \lvert T \rvert"
    cost = formula_html(Formula(_("Cost"), cost_term(path, step, alpha), True, symbols=symbols))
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
