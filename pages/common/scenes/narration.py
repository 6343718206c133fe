"""What the lecturer says and writes at each step of the growth. The player and the text exports share it."""

from abc import abstractmethod
from collections.abc import Callable
from typing import ClassVar, TypeVar

import numpy as np

from engine.explain.criteria import node_working
from engine.explain.replay import Replay, Stage, Step
from engine.grower import Grower
from engine.impurity import Criterion
from engine.node import Chooser, NoSplitAllowed, Stop
from engine.record import ScoredSplit
from engine.splits import Surrogate
from engine.terms import number
from engine.tree import Tree
from pages.common.locale import N_, _
from pages.common.scenes import ranking
from pages.common.scenes.remarks import on_undecided, on_vote, tied_with
from pages.common.scenes.search import SearchTeller
from pages.common.scenes.telling import Telling
from pages.common.wording.formulas import Formula
from pages.common.wording.phrases import phrase
from pages.common.wording.splits import (
    condition_text,
    counts_text,
    leaves_text,
    node_label,
    prediction_text,
    rows_text,
    split_text,
)

__all__ = ["Narrator", "Telling", "narrates", "narrator_of"]

_HOW_TO_PREDICT = N_("To predict, follow a row's answers from the top down to a leaf.")


class Narrator(SearchTeller):
    """It says only what holds of any method. How a split comes to win, each method's narrator must say."""

    goes_on: ClassVar[str] = N_(
        "{node} holds {rows} ({contents}). They still differ, so the search starts again with them alone."
    )
    gains_nothing: ClassVar[str] = N_(
        "This split does not lower the impurity: the decrease is 0. "
        "It is made all the same, and a later one may pay off."
    )

    @abstractmethod
    def who_wins(self, node: int) -> str:
        """The sentence over the comparison of the features."""

    @abstractmethod
    def on_tie(self, others: str) -> str:
        """Why the winner was taken, and not these others that are as good."""

    def comparison_working(self, node: int) -> list[Formula]:
        return []

    def tell(self, step: Step) -> Telling:
        return {
            Stage.NODE: self.node,
            Stage.FEATURE: self.feature,
            Stage.CANDIDATE: self.candidate,
            Stage.BEST: self.best,
            Stage.COMPARISON: self.comparison,
            Stage.WINNER: self.winner,
            Stage.SURROGATES: self.surrogates,
            Stage.LEAF: self.leaf,
            Stage.GROWN: self.grown,
            Stage.PRUNED: self.pruned,
        }[step.stage](step)

    def is_users(self, node: int) -> bool:
        return self.tree.nodes[node].chosen_by is Chooser.USER

    def place(self, step: Step) -> str:
        if step.stage in (Stage.GROWN, Stage.PRUNED):
            return _("The finished tree") if step.stage is Stage.GROWN else _("After pruning")
        words = {
            Stage.COMPARISON: _("comparison"),
            Stage.WINNER: _("winner"),
            Stage.SURROGATES: _("surrogates"),
            Stage.LEAF: _("leaf"),
        }
        crumbs = [node_label(self.tree, step.node), *([words[step.stage]] if step.stage in words else [])]
        if step.feature >= 0:
            crumbs.append(self.data.features[step.feature].name)
        is_candidate = step.stage is Stage.CANDIDATE
        total = len(self.replay.scored_splits(step.node, step.feature) or ()) if is_candidate else 0
        if total > 1:
            crumbs.append(_("{number} of {total}").format(number=step.candidate + 1, total=total))
        return " › ".join(crumbs)

    def _contents(self, node: int) -> dict[str, str]:
        facts = self.tree.nodes[node]
        if self.data.regression:
            contents = _("mean {mean}").format(mean=prediction_text(self.data, facts.value[0]))
        else:
            contents = counts_text(self.data, facts.class_counts)
        return {"node": node_label(self.tree, node), "rows": rows_text(facts.n), "contents": contents}

    def _own_working(self, node: int) -> tuple[list[Formula], list[str]]:
        facts, remarks = self.tree.nodes[node], []
        if not self.data.regression and not np.allclose(facts.criterion_stats, facts.class_counts):
            sentence = _("The rows are weighted, so the classes count as {counts}.")
            remarks.append(sentence.format(counts=counts_text(self.data, facts.criterion_stats, places=4)))
        rows = self.replay.record(node).rows
        return self._formulas(node_working(self.grower.criterion, rows) if len(rows) else []), remarks

    def node(self, step: Step) -> Telling:
        formulas, remarks = self._own_working(step.node)
        if not step.node:
            sentence = _(self.presentation.opening)
            remarks += self.presentation.key()
        elif self.is_users(step.node):
            sentence = _("{node} holds {rows} ({contents}). You chose to split them.")
        else:
            sentence = _(self.goes_on)
        return Telling(sentence.format(**self._contents(step.node)), formulas, remarks)

    def comparison(self, step: Step) -> Telling:
        record = self.replay.record(step.node)
        if self.is_users(step.node) and not self.tree.greedy_split(step.node, record):
            sentence = _("The method itself would make this node a leaf.")
        else:
            sentence = self.who_wins(step.node)
        table = ranking.final(self.replay, step.node, 14, every_candidate=True, one_score=self.one_score)
        return Telling(sentence, self.comparison_working(step.node), table=table)

    def taken(self, node: int) -> ScoredSplit:
        routing = self.tree.nodes[node].routing
        assert routing
        return self.replay.record(node).scored(routing.split)

    def winner(self, step: Step) -> Telling:
        scored = self.taken(step.node)
        if self.is_users(step.node):
            sentence = _("You chose “{split}”. {measure}: {score}.")
            remarks = [self._overruled(step.node)]
        else:
            sentence = _("“{split}” wins and becomes this node's question. {measure}: {score}.")
            others = tied_with(self.replay, step.node, scored)
            remarks = [self.on_tie(others)] if others else []
        formulas, words = self._scored(step.node, scored, self.deciding)
        remarks += self.on_split(step.node, scored)
        return Telling(sentence.format(**words), formulas, remarks, scored=scored)

    def _overruled(self, node: int) -> str:
        record = self.replay.record(node)
        split = self.tree.greedy_split(node, record)
        if split is None:
            return _("The method itself would make this node a leaf.")
        if record.taken and record.divide_alike(record.taken, split):
            sentence = _("It divides the rows as the method's own “{split}” does, so it scores the same.")
        else:
            sentence = _("The method would have taken “{split}”.")
        return sentence.format(split=split_text(self.data, split))

    def on_split(self, node: int, scored: ScoredSplit) -> list[str]:
        """What holds of a split whoever chose it."""
        no_gain = [_(self.gains_nothing)] if self.replay.record(node).gains_nothing(scored) else []
        return no_gain + on_undecided(self.replay, node)

    def surrogates(self, step: Step) -> Telling:
        routing = self.tree.nodes[step.node].routing
        assert routing
        left = condition_text(self.data, routing.split.condition(0))

        def agreement(surrogate: Surrogate) -> Formula:
            stand_in = condition_text(self.data, surrogate.split.condition(surrogate.leads_to.index(0)))
            label = _("{surrogate} agrees with {split}").format(surrogate=stand_in, split=left)
            return Formula(label, number(surrogate.agreeing) / number(surrogate.known))

        first = routing.surrogates[0]
        majority = Formula(
            _("Sending every row to the larger side"), number(first.majority) / number(first.known)
        )
        sentence = _(
            "A row with no {feature} is sent on by a surrogate: a split on another feature that "
            "mostly agrees."
        )
        remark = _("The surrogates are asked in this order. Each must beat the larger side.")
        if any(routing.fallback):
            last = _("A row that none of them can place goes to the larger side.")
        else:
            last = _("A row that none of them can place goes no further.")
        feature = self.data.features[routing.split.feature].name
        return Telling(
            sentence.format(feature=feature),
            [*map(agreement, routing.surrogates), majority],
            [f"{remark} {last}"],
        )

    def leaf(self, step: Step) -> Telling:
        facts = self.tree.nodes[step.node]
        formulas, remarks = self._own_working(step.node)
        prediction = prediction_text(self.data, self.tree.predictions[step.node])
        remarks += on_vote(self.tree, step.node)
        sentence = _("{node} is a leaf and predicts {prediction}.").format(
            node=node_label(self.tree, step.node), prediction=prediction
        )
        return Telling(
            f"{sentence} {self.why_leaf(facts.stop)}", formulas, remarks, self._rejected(step.node)
        )

    def why_leaf(self, stop: Stop | None) -> str:
        return self.limit.at_leaf() if isinstance(stop, NoSplitAllowed) else phrase(stop)

    def _rejected(self, leaf: int) -> ranking.Ranking | None:
        """The best splits that were tried at a leaf, if any were."""
        searched = not self.grower.stop(self.replay.record(leaf).rows)
        table = ranking.final(self.replay, leaf, 6, one_score=self.one_score) if searched else None
        return table if table and table.lines else None

    def grown(self, step: Step) -> Telling:
        sentence = _size(_("The tree is grown: {leaves}, depth {depth}."), self.tree)
        if self.replay[len(self.replay) - 1] == step:
            sentence += " " + _(_HOW_TO_PREDICT)
        stopped = self.tree.cut_short
        return Telling(sentence, remarks=[phrase(stopped)] if stopped else [])

    def pruned(self, step: Step) -> Telling:
        sentence = _size(_("Pruning then cuts it back to {leaves}, depth {depth}."), self.replay.result)
        return Telling(f"{sentence} {_(_HOW_TO_PREDICT)}", remarks=[_("The Pruning page shows how.")])


def _size(sentence: str, tree: Tree) -> str:
    return sentence.format(leaves=leaves_text(tree.n_leaves), depth=tree.depth)


_NARRATORS: dict[tuple[type[Grower], type[Criterion]], type[Narrator]] = {}
_Kind = TypeVar("_Kind", bound=type[Narrator])


def narrates(*growers: type[Grower], under: type[Criterion] = Criterion) -> Callable[[_Kind], _Kind]:
    """Of just these growers: one that inherits from them may choose otherwise, so it names its own."""

    def register(narrator: _Kind) -> _Kind:
        _NARRATORS.update({(grower, under): narrator for grower in growers})
        return narrator

    return register


def narrator_of(replay: Replay, one_score: bool = False) -> Narrator:
    grower = replay.tree.grower
    for criterion in (type(grower.criterion), Criterion):
        if narrator := _NARRATORS.get((type(grower), criterion)):
            return narrator(replay, one_score)
    raise NotImplementedError(f"{type(grower).__name__} has no narrator")
