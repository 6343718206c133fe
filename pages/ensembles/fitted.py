"""The rounds of a model that another library fitted. Not all of them can be worked out again."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from markupsafe import Markup

from engine import RandomForest
from engine.explain.ensemble_votes import median_round_terms
from engine.explain.replay import Replay, Stage
from engine.explain.replay import Step as ReplayStep
from engine.fitted.boosting import FittedBoosted, FittedBooster
from engine.fitted.growers import FollowingCart
from engine.fitted.tree import FollowedTree
from engine.fitted.voting import FittedForest, MedianBoosted
from engine.terms import number as exactly
from engine.tree import Tree
from pages.common.figures import markup
from pages.common.figures.tree import tree_picture
from pages.common.locale import N_, _
from pages.common.methods import narrator_of
from pages.common.player.scene import Frame, Panel, Scene
from pages.common.wording.fitted import obstacle_text, stored_splits
from pages.common.wording.formulas import Formula
from pages.common.wording.numbers import decimal
from pages.common.wording.splits import leaves_text, node_label
from pages.ensembles.adaboost import first_weights
from pages.ensembles.board import MOST_CLASSES, Board, Sheet, Step, asked_features, cells, whole
from pages.ensembles.boosting import BoostingLecture
from pages.ensembles.forest import ForestLecture
from pages.ensembles.growth import MOST_SPLITS, Growth, growth_steps

_BESIDE = '"working tree" minmax(0, 1fr) / minmax(0, 42fr) minmax(0, 58fr)'
_LOSSES = {
    "linear": N_("A row's loss is its error over the largest error."),
    "square": N_("A row's loss is the square of its error over the largest error."),
    "exponential": N_("A row's loss is 1 − exp(−e), where e is its error over the largest error."),
}


def _obstacle(tree: Tree) -> list[Markup]:
    assert isinstance(tree, FollowedTree)
    return [markup.hint(obstacle_text(tree.obstacle, tree.grower.library))] if tree.obstacle else []


def stored_table(tree: FollowedTree) -> list[Markup]:
    head, *lines = stored_splits(tree)
    return markup.table(head, (markup.row(line, 2) for line in lines), 2) if lines else []


def lone_scene(tree: FollowedTree) -> Scene:
    """Of a single tree that cannot be replayed."""

    def frame(_step: int) -> Frame:
        picture = tree_picture(whole(tree))
        panels = {
            "working": Panel([*_obstacle(tree), *stored_table(tree)]),
            "tree": Panel(picture.pieces, note=picture.folded),
        }
        return Frame(_("As it was stored") + ".", "", _BESIDE, panels)

    return Scene(1, frame, _("Step"))


def _taken(tree: Tree, node: int) -> tuple[str, list[Formula | Markup]]:
    """As Step through tells it: the split, its gain and its rank."""
    told = narrator_of(Replay(tree)).tell(ReplayStep(Stage.WINNER, node))
    return told.sentence, [*told.formulas, *map(markup.aside, told.remarks)]


@growth_steps.register
def _as_taken(method: FittedBooster, tree: Tree, sheet: Sheet, residuals: Step) -> list[Step]:
    growth, order = Growth(method, tree, sheet, residuals), np.flatnonzero(~tree.is_leaf).tolist()

    def split(turn: int) -> Board:
        sentence, working = _taken(tree, order[turn])
        return growth.board(order, turn, f"{node_label(tree, order[turn])}: {sentence}", working)

    if _obstacle(tree) or isinstance(method.following, FollowingCart):
        return []
    return [partial(split, turn) for turn in range(len(order))[:MOST_SPLITS]]


class FittedBoostingLecture(BoostingLecture):
    @property
    def model(self) -> FittedBoosted:
        assert isinstance(self.ledger.model, FittedBoosted)
        return self.ledger.model

    def _tree(self, number: int, score: int) -> FollowedTree:
        tree = self.model.rounds[number][score]
        assert isinstance(tree, FollowedTree)
        return tree

    def _start(self) -> Board:
        board, data = super()._start(), self.model.data
        if self.model.starts_from_target:
            return board
        label = _("Initial prediction") if data.regression else _("Score of {label}")
        starts = [
            Formula(label.format(label=self._label(k)), exactly(self.model.start[k]), True, 4)
            for k in self._scores[:MOST_CLASSES]
        ]
        sentence = _("Every row starts from the same F, which is the one that {library} stored.")
        library = self.model.fitted_by.following.library
        if self.model.fitted_by.usual_start(data) is not None:
            sentence = _(
                "Every row starts with a score F for each class: the logarithm of its share, less their mean."
            )
        return replace(
            board,
            sentence=sentence.format(library=library.name),
            working=[*starts, *board.working[len(starts) :]],
        )

    def _residuals(self, number: int, score: int) -> Board:
        obstacle = self._tree(number, score).obstacle
        if not obstacle or obstacle.has_residuals:
            return super()._residuals(number, score)
        return Board(
            _("These are the scores so far. What the next tree learnt from them cannot be worked out here."),
            _("the scores"),
            self.sheet.panel({"F": cells(self.ledger.scores[number, :, score])}, picks=False),
            _obstacle(self._tree(number, score)),
            member=number * len(self._scores) + score,
        )

    def _leaves(self, number: int, score: int) -> Board:
        tree = self._tree(number, score)
        if not tree.obstacle:
            return super()._leaves(number, score)
        sentence = _(
            "This is the tree that {library} stored. Its leaves' values, v, are before the learning rate."
        )
        values = {"v": cells(self.ledger.leaf_values(number, score), 4)}
        return Board(
            sentence.format(library=tree.grower.library.name),
            _("leaf values"),
            self.sheet.panel(values, asked_features(tree), picks=False),
            [*_obstacle(tree), *stored_table(tree)],
            whole(tree),
            number * len(self._scores) + score,
        )

    def of_member(self, member: int) -> list[Step]:
        number, score = divmod(member, len(self._scores))
        return [partial(self._residuals, number, score), partial(self._leaves, number, score)]

    def summary(self, number: int) -> Board:
        board, tree = super().summary(number), self._tree(number, 0)
        if tree.obstacle and len(self._scores) == 1:
            sentence = _("Round {number} adds a tree of {leaves}.")
            board = replace(
                board, sentence=sentence.format(number=number + 1, leaves=leaves_text(tree.n_leaves))
            )
        return replace(board, hints=[*board.hints, *_obstacle(tree)])


class FittedForestLecture(ForestLecture):
    model: FittedForest

    @classmethod
    def of(cls, model: FittedForest, sheet: Sheet) -> "FittedForestLecture":
        n_features, words = len(model.data.features), ""
        if model.tree_features < n_features:
            words = _("Each tree draws {m} of the {p} features.").format(m=model.tree_features, p=n_features)
        drawn = model.node_features if model.node_features < model.tree_features else None
        return cls(model, RandomForest(bootstrap=model.bootstrap, max_features=drawn), sheet, words)

    def _sampling(self) -> list[Formula | Markup]:
        """scikit-learn may draw by the rows' weights, and then no one chance holds for all."""
        told = super()._sampling()
        return told if np.ptp(self.model.data.weights) == 0 and not self.model.weighs_classes else told[:1]

    def _at_the_root(self, number: int) -> list[Markup]:
        """Which splits it compared is not known."""
        tree = self.model.grown[number]
        if _obstacle(tree) or not tree.depth:
            return _obstacle(tree)
        return [markup.text(f"{node_label(tree, 0)}: {_taken(tree, 0)[0]}")]

    def _drawn_features(self, number: int) -> list[Markup]:
        unknown = _(
            "scikit-learn does not record which features a node drew. Step through shows what they hid."
        )
        draws = self.model.node_features < self.model.tree_features
        obstacle = _obstacle(self.model.grown[number]) if self._samples else []  # or the root's place has it
        return obstacle or [markup.aside(unknown)] * draws

    def of_member(self, member: int) -> list[Step]:
        return [partial(self._tree, member)]


@dataclass(frozen=True, eq=False)
class MedianLecture:
    """AdaBoost.R2."""

    model: MedianBoosted
    sheet: Sheet

    @property
    def n_rounds(self) -> int:
        return len(self.model.rounds)

    def opening(self) -> list[Step]:
        return [self._start]

    def steps(self, number: int) -> list[Step]:
        return [partial(self.summary, number)]

    of_member = steps

    def _start(self) -> Board:
        weights = self.model.rounds[0].weights
        sentence, first = first_weights(weights)
        plan = _(
            "In each round a tree learns from rows that are drawn by their weights. The smaller its errors, "
            "the larger its say, α. The rows that it fits well then weigh less. The prediction is the median "
            "of the trees' answers, each weighted by its α."
        )
        rows = self.sheet.panel({"w": cells(weights[self.sheet.rows], 4)}, picks=False)
        return Board(sentence, "", rows, [*first, markup.text(plan)], weights=weights)

    def summary(self, number: int) -> Board:
        made, listed = self.model.rounds[number], self.sheet.rows
        error, say = median_round_terms(made)
        columns = {
            "w": cells(made.weights[listed], 4),
            _("Tree"): cells(made.tree.answers(self.sheet.values)),
            _("Loss"): cells(made.losses[listed]),
            _("new w"): cells(made.next_weights[listed], 4),
        }
        rate = r"\eta\," * (made.learning_rate != 1)
        working: list[Formula | Markup] = [
            Formula(_("Weighted loss"), error, symbols=r"\epsilon = \Sigma\,w\,L"),
            Formula(_("Its say"), say, True, 4, rf"\alpha = {rate}\ln\frac{{1 - \epsilon}}{{\epsilon}}"),
            markup.aside(_(_LOSSES[self.model.loss_name])),
            markup.aside(
                _("Each weight is multiplied by exp(−α (1 − L)), and all are scaled to add up to 1.")
            ),
            *_obstacle(made.tree),
        ]
        sentence = _("Tree {number} has a weighted loss of ε = {error}, so its say is α = {say}.")
        return Board(
            sentence.format(number=number + 1, error=decimal(made.error), say=decimal(made.alpha)),
            _("the tree"),
            self.sheet.panel(columns, asked_features(made.tree), picks=False),
            working,
            whole(made.tree),
            number,
            added=True,
            weights=made.weights,
        )
