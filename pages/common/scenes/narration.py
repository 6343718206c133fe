"""What the lecturer says and writes at each step of the growth. The player and the text exports share it."""

import numpy as np

from engine.explain.methods import rationale, shown_measures, split_working
from engine.explain.replay import Stage, Step
from engine.explain.working import average_term, node_working
from engine.methods.quinlan.gain_ratio import GAIN_RATIO
from engine.node import Chooser
from engine.splits import Surrogate
from engine.terms import number
from engine.tree import Tree
from pages.common.locale import N_, _
from pages.common.scenes import ranking
from pages.common.scenes.draws import with_draw
from pages.common.scenes.remarks import on_vote, on_winner
from pages.common.scenes.search import SearchTeller
from pages.common.scenes.telling import Teller, Telling
from pages.common.wording.formulas import Formula, abridged
from pages.common.wording.numbers import decimal
from pages.common.wording.phrases import phrase
from pages.common.wording.splits import (
    condition_text,
    counts_text,
    leaves_text,
    node_label,
    prediction_text,
    rows_text,
)
from pages.common.wording.symbols import optimum

__all__ = ["Narrator", "Telling"]

_HOW_TO_PREDICT = N_("To predict, follow a row's answers from the top down to a leaf.")


class Narrator(Teller):
    search_teller = SearchTeller

    def tell(self, step: Step) -> Telling:
        search = self.search_teller(self.replay)
        telling = {
            Stage.NODE: self._node,
            Stage.FEATURE: search.feature,
            Stage.CANDIDATE: search.candidate,
            Stage.BEST: search.best,
            Stage.COMPARISON: self._comparison,
            Stage.WINNER: self._winner,
            Stage.SURROGATES: self._surrogates,
            Stage.LEAF: self._leaf,
            Stage.GROWN: self._grown,
            Stage.PRUNED: self._pruned,
        }[step.stage](step)
        return with_draw(self.replay, step, telling)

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
        if (
            step.stage is Stage.CANDIDATE
            and (total := len(self.replay.scored_splits(step.node, step.feature) or ())) > 1
        ):
            crumbs.append(_("{number} of {total}").format(number=step.candidate + 1, total=total))
        return " › ".join(crumbs)

    def _contents(self, node: int) -> dict[str, str]:
        facts = self.tree.nodes[node]
        mean = _("mean {mean}").format(mean=decimal(facts.value[0]))
        contents = mean if self.data.regression else counts_text(self.data, facts.class_counts)
        return {"node": node_label(self.tree, node), "rows": rows_text(facts.n), "contents": contents}

    def _own_working(self, node: int) -> tuple[list[Formula], list[str]]:
        facts, remarks = self.tree.nodes[node], []
        if not self.data.regression and not np.allclose(facts.criterion_stats, facts.class_counts):
            sentence = _("The rows are weighted, so the classes count as {counts}.")
            remarks.append(sentence.format(counts=counts_text(self.data, facts.criterion_stats, places=4)))
        return self._formulas(node_working(self.grower.criterion, self.replay.record(node).rows)), remarks

    def _node(self, step: Step) -> Telling:
        formulas, remarks = self._own_working(step.node)
        imposed = self.tree.nodes[step.node].chosen_by is Chooser.USER
        if step.node and imposed:
            sentence = _("{node} holds {rows} ({contents}). You chose to split them.")
        elif step.node:
            sentence = _(
                "{node} holds {rows} ({contents}). "
                "They still differ, so the search starts again with them alone."
            )
        elif self.data.regression:
            sentence = _(
                "We start with {rows} in the root. First we measure how far they lie from their mean."
            )
        else:
            sentence = _(
                "We start with {rows} in the root ({contents}). First we measure how mixed they are."
            )
        if not step.node and not self.data.regression:
            remarks.append(
                _("An impurity of 0 means a single class. The higher it is, the more mixed the rows.")
            )
        if not step.node:
            remarks.append(
                _("In the formulas, y is a row's target, ȳ their mean and n the number of rows.")
                if self.data.regression
                else _("In the formulas, p is a class's share of the rows, and Σ adds over the classes.")
            )
        if not imposed and (case := rationale(self.grower, self.replay.record(step.node).rows)):
            remarks.append(phrase(case))
        return Telling(sentence.format(**self._contents(step.node)), formulas, remarks)

    def _comparison(self, step: Step) -> Telling:
        record = self.replay.record(step.node)
        measure, search_result = shown_measures(self.grower)[-1], record.search_result
        if self.tree.nodes[step.node].chosen_by is Chooser.USER and not self.tree.greedy_split(
            step.node, record
        ):
            sentence = _("The method itself would make this node a leaf.")
        elif search_result.excluded:
            sentence = _("Now compare the features. Some may not win here, and the table says why.")
        elif len(shown_measures(self.grower)) > 1:
            sentence = _("Now compare each feature's best split. The highest score in the last column wins.")
        elif measure.lower_is_better:
            sentence = _(
                "Now compare the splits. The lowest score wins, since it leaves the purest children."
            )
        else:
            sentence = _("Now compare the splits. The highest score wins, since it tells us the most.")
        label = _("Average information gain, after any penalty")
        formulas = (
            [Formula(label, abridged(average_term(search_result.averaged)))]
            if len(search_result.averaged) > 1
            else []
        )
        table = ranking.final(self.replay, step.node, 14, every_candidate=True)
        return Telling(sentence, formulas + self._optimum(step.node), table=table)

    def _optimum(self, node: int) -> list[Formula]:
        """Nothing for a method that does not choose its feature by a score."""
        record, criterion = self.replay.record(node), self.grower.criterion
        split, measure = self.tree.greedy_split(node, record), shown_measures(self.grower)[-1]
        if split is None or rationale(self.grower, record.rows):
            return []
        lines = {
            line.quantity: line for line in split_working(self.grower, record.rows, record.scored(split))
        }
        label = (
            _("The best of the features j that may win")
            if measure is GAIN_RATIO or record.search_result.excluded
            else _("The best allowed split s of any feature j")
        )
        return [Formula(label, lines[measure].term.result, True, symbols=optimum(criterion, measure, lines))]

    def _winner(self, step: Step) -> Telling:
        facts = self.tree.nodes[step.node]
        assert facts.routing
        scored = self.replay.record(step.node).scored(facts.routing.split)
        if facts.chosen_by is Chooser.USER:
            sentence = _("You chose “{split}”. {measure}: {score}.")
        else:
            sentence = _("“{split}” wins and becomes this node's question. {measure}: {score}.")
        formulas, words = self._scored(step.node, scored, shown_measures(self.grower)[-1])
        return Telling(
            sentence.format(**words), formulas, on_winner(self.replay, step.node, scored), scored=scored
        )

    def _surrogates(self, step: Step) -> Telling:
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

    def _leaf(self, step: Step) -> Telling:
        facts = self.tree.nodes[step.node]
        formulas, remarks = self._own_working(step.node)
        prediction = prediction_text(self.data, self.tree.predictions[step.node])
        remarks += on_vote(self.tree, step.node)
        sentence = _("{node} is a leaf and predicts {prediction}.").format(
            node=node_label(self.tree, step.node), prediction=prediction
        )
        return Telling(f"{sentence} {phrase(facts.stop)}", formulas, remarks, self._rejected(step.node))

    def _rejected(self, leaf: int) -> ranking.Ranking | None:
        """The best splits that were tried at a leaf, if any were."""
        searched = not self.grower.stop(self.replay.record(leaf).rows)
        table = ranking.final(self.replay, leaf, 6) if searched else None
        return table if table and table.lines else None

    def _grown(self, step: Step) -> Telling:
        sentence = _size(_("The tree is grown: {leaves}, depth {depth}."), self.tree)
        if self.replay[len(self.replay) - 1] == step:
            sentence += " " + _(_HOW_TO_PREDICT)
        stopped = self.tree.cut_short
        return Telling(sentence, remarks=[phrase(stopped)] if stopped else [])

    def _pruned(self, step: Step) -> Telling:
        sentence = _size(_("Pruning then cuts it back to {leaves}, depth {depth}."), self.replay.result)
        return Telling(f"{sentence} {_(_HOW_TO_PREDICT)}", remarks=[_("The Pruning page shows how.")])


def _size(sentence: str, tree: Tree) -> str:
    return sentence.format(leaves=leaves_text(tree.n_leaves), depth=tree.depth)
