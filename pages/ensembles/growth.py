"""How a booster's tree grows: XGBoost split by split, LightGBM leaf by leaf, CatBoost level by level."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial, singledispatch

import numpy as np
from markupsafe import Markup

from engine.arrays import Bools
from engine.ensembles.boosting import Booster
from engine.ensembles.variants import CatBoost, LightGBM, XGBoost
from engine.evaluation.errors import best_first
from engine.explain.ensemble_growth import gamma_tests, histogram, level_of, margin_term, waiting_leaves
from engine.explain.ensemble_nodes import Newton, split_working
from engine.tree import Tree
from pages.common.figures import markup
from pages.common.figures.chart import axis, layout, named_axis, numbers
from pages.common.figures.style import ACCENT, PATTERNS, SECOND
from pages.common.figures.tree import TreeView
from pages.common.locale import _
from pages.common.player.scene import Chart, Panel
from pages.common.wording import escaping
from pages.common.wording.criteria import Presentation, presentation
from pages.common.wording.formulas import Formula, abridged
from pages.common.wording.numbers import decimal, in_full
from pages.common.wording.splits import condition_text, node_label, value_text
from pages.ensembles.board import TREE_PX, Board, Sheet, Step, asked_features, cells
from pages.ensembles.libraries import on_split

MOST_SPLITS = 7  # of a tree, that get a step each
_MOST_RIVALS = 4
_MOST_TICKS = 7


@singledispatch
def growth_steps(method: Booster, tree: Tree, sheet: Sheet, residuals: Step) -> list[Step]:
    """Plain gradient boosting has none: its tree is an ordinary regression tree."""
    return []


@growth_steps.register
def _split_by_split(method: XGBoost, tree: Tree, sheet: Sheet, residuals: Step) -> list[Step]:
    growth, order = Growth(method, tree.grown, sheet, residuals), np.flatnonzero(~tree.grown.is_leaf).tolist()
    steps: list[Step] = [partial(growth.split, order, turn) for turn in range(len(order))[:MOST_SPLITS]]
    if method.gamma and order:
        steps.append(partial(growth.prune, tree, method.gamma))
    return steps


@growth_steps.register
def _leaf_by_leaf(method: LightGBM, tree: Tree, sheet: Sheet, residuals: Step) -> list[Step]:
    growth, order = Growth(method, tree.grown, sheet, residuals), best_first(tree.grown)
    return [partial(growth.best_leaf, order, turn) for turn in range(len(order))[:MOST_SPLITS]]


@growth_steps.register
def _level_by_level(method: CatBoost, tree: Tree, sheet: Sheet, residuals: Step) -> list[Step]:
    growth = Growth(method, tree.grown, sheet, residuals)
    return [partial(growth.level, depth) for depth in range(tree.grown.depth)]


@dataclass(frozen=True, eq=False)
class Growth:
    method: Booster
    tree: Tree  # as grown
    sheet: Sheet
    residuals: Step  # the board before these

    def _made(self, nodes: Sequence[int]) -> Bools:
        return np.isin(np.arange(len(self.tree.nodes)), nodes)

    def _view(self, is_split: Bools, focus: int | None = None) -> TreeView:
        return TreeView(self.tree, is_split, np.zeros_like(is_split), focus, height=TREE_PX)

    @property
    def _words(self) -> Presentation:
        return presentation(self.tree.grower.criterion, self.tree.data)

    def _rows(self, nodes: Sequence[int]) -> Panel:
        """Which child of these nodes each row goes to."""
        tree, listed = self.tree, self.sheet.rows
        children = (child for node in nodes for child in tree.children[node])
        goes = {
            row: str(child) for child in children for row in np.intersect1d(tree.rows(child).index, listed)
        }
        feature, columns = int(tree.features[nodes[0]]), {}
        features = list(dict.fromkeys([feature, *asked_features(tree)]))
        if tree.data.features[feature] != self.sheet.data.features[feature]:
            columns[_("Code")] = cells(tree.data.values[feature, listed])
            features = [feature]  # whose code it is
        columns["r"] = cells(tree.data.y[listed])
        if self.sheet.data.classes and tree.data.hessians is not None and len(columns) == 1:
            columns["h"] = cells(tree.data.hessians[listed])
        columns[_("Node")] = [goes.get(row, "") for row in listed]
        return self.sheet.panel(columns, features, [row not in goes for row in listed], picks=False)

    def split(self, order: list[int], turn: int) -> Board:
        tree, node = self.tree, order[turn]
        *scores, gain = split_working(tree, node)
        working: list[Formula | Markup] = [
            Formula(
                f"{node_label(tree, each)} · {self._words.name(Newton.SCORE)}",
                line.term,
                symbols=self._words.symbols(Newton.SCORE) * (each == node),
            )
            for each, line in zip((node, *tree.children[node]), scores, strict=True)
        ]
        working.append(
            Formula(self._words.name(Newton.GAIN), gain.term, True, symbols=self._words.symbols(Newton.GAIN))
        )
        sums = _("G adds up a node's residuals, and n counts its rows.")
        if self.sheet.data.classes:
            sums = _("G adds up a node's residuals. H, its cover, adds up their Hessians.")
        working += map(markup.aside, [sums, *on_split(self.method, tree, node)])
        if turn == MOST_SPLITS - 1 < len(order) - 1:
            working.append(markup.aside(_("The other splits are found in the same way.")))
        sentence = _("{node}: the best split is {question}. It raises the similarity score by {gain}.")
        question = condition_text(tree.data, tree.condition(node + 1))
        words = {"node": node_label(tree, node), "question": question, "gain": decimal(gain.value)}
        return self.board(order, turn, sentence.format(**words), working)

    def board(self, order: list[int], turn: int, sentence: str, working: list[Formula | Markup]) -> Board:
        """Of one split, with the tree as far as it."""
        return replace(
            self.residuals(),
            sentence=sentence,
            place=_("split {number}").format(number=turn + 1),
            rows=self._rows([order[turn]]),
            working=working,
            tree=self._view(self._made(order[: turn + 1]), order[turn]),
        )

    def prune(self, pruned: Tree, gamma: float) -> Board:
        tests, working = gamma_tests(pruned, gamma), list[Formula | Markup]()
        for test in tests[-MOST_SPLITS:]:
            outcome = _("{node} stays") if test.stays else _("{node} is pruned")
            if test.stays and not test.enough:
                outcome = _("{node} stays, since a split beneath it stays")
            label, margin = (
                outcome.format(node=node_label(self.tree, test.node)),
                margin_term(self.tree, test.node, gamma),
            )
            working.append(Formula(label, margin, symbols=r"S_L + S_R - S - \gamma" * (not working)))
        if len(tests) > MOST_SPLITS:
            working.insert(0, markup.aside(_("The deeper splits were tested in the same way.")))
        sentence = _(
            "From the leaves up, a split that gains less than γ = {gamma} is pruned. Pruned: {n} of {total}."
        )
        going = [test.node for test in tests if not test.stays]
        return replace(
            self.residuals(),
            sentence=sentence.format(gamma=in_full(gamma), n=len(going), total=len(tests)),
            place=_("pruning"),
            rows=self._rows([0]),
            working=working,
            tree=replace(self._view(~self.tree.is_leaf), doomed=going),
        )

    def best_leaf(self, order: list[int], turn: int) -> Board:
        board, tree, node = self.split(order, turn), self.tree, order[turn]
        gains = waiting_leaves(tree, self._made(order[:turn]))
        rivals = sorted(gains, key=lambda leaf: (leaf != node, -gains[leaf]))[:_MOST_RIVALS]
        lines = (
            markup.row([node_label(tree, leaf), decimal(gains[leaf])], 1, "strong" * (leaf == node))
            for leaf in rivals
        )
        contest = Markup().join(markup.table([_("Leaf"), _("Its best gain")], lines, 1))
        sentence = _("Of all the leaves, {node} gains most, so it is split next: {question}.")
        if not turn:
            sentence = _(
                "The residuals are added up in bins, and only whole bins are split apart. The best split is "
                "{question}."
            )
        question = condition_text(tree.data, tree.condition(node + 1))
        return replace(
            board,
            sentence=sentence.format(node=node_label(tree, node), question=question),
            rows=self._histogram(node),
            working=[*[contest] * bool(turn), *board.working],
        )

    def _histogram(self, node: int) -> Panel:
        tree, bins = self.tree, histogram(self.tree, node)
        feature = int(tree.features[node])
        text = partial(value_text, tree.data, feature)
        labels = [
            "–".join(dict.fromkeys(map(text, ends))) for ends in zip(bins.lowest, bins.highest, strict=True)
        ]
        traces = []
        for branch, child in enumerate(tree.children[node]):
            own = np.flatnonzero(bins.branches == branch)
            marker = {"color": (ACCENT, SECOND)[branch], "pattern": {"shape": PATTERNS[branch]}}
            bars = {"x": own.tolist(), "y": numbers(bins.gradients[own], 4), "marker": marker, "width": 0.85}
            bars["hovertext"] = [escaping.plotly(f"{labels[at]} (n = {bins.sizes[at]})") for at in own]
            traces.append({"type": "bar", "name": node_label(tree, child), "hoverinfo": "text+y"} | bars)
        across = named_axis(tree.data.features[feature].name, labels)
        every = 1 + len(across["tickvals"]) // (_MOST_TICKS + 1)
        across |= {part: across[part][::every] for part in ("tickvals", "ticktext")}
        title = _("Histogram: the sum of the residuals in each bin")
        frame = layout(across, axis("G", zeroline=True), legend=True, barmode="overlay")
        return Panel(Chart(traces, frame, title), title)

    def level(self, depth: int) -> Board:
        level = level_of(self.tree, depth)
        sentence = _(
            "Every node at depth {depth} asks one question: {question}. It gains most over them all."
        )
        working: list[Formula | Markup] = [
            Formula(
                _("Scores of these nodes"), abridged(level.before), symbols=self._words.symbols(Newton.SCORE)
            ),
            Formula(_("Scores of their children"), abridged(level.after)),
            Formula(self._words.name(Newton.GAIN), level.gain, True, symbols=r"\Sigma\,(S_L + S_R - S)"),
            markup.aside(_("G adds up a node's residuals, and n counts its rows.")),
        ]
        return replace(
            self.residuals(),
            sentence=sentence.format(depth=depth, question=condition_text(self.tree.data, level.question)),
            place=_("depth {depth}").format(depth=depth),
            rows=self._rows(level.nodes[: 2**MOST_SPLITS]),
            working=working,
            tree=self._view(~self.tree.is_leaf & (self.tree.depths <= depth)),
        )
