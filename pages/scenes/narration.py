"""What the lecturer says and writes at each step of the growth. The player and the text exports share it."""

from dataclasses import dataclass, field

import numpy as np

from engine.candidates import Plan
from engine.explain.methods import rationale, shown_measures, split_working
from engine.explain.replay import Replay, Stage, Step, threshold_of
from engine.explain.working import average_term, node_working
from engine.record import ScoredSplit, ScoredSplits
from engine.search import Measure
from engine.splits import Surrogate
from engine.stops import OutOfBudget
from engine.terms import Line, number
from engine.tree import Tree
from pages.locale import N_, _
from pages.scenes import ranking
from pages.scenes.ranking import Ranking
from pages.scenes.remarks import on_vote, on_winner, rows_taking
from pages.wording.formulas import Formula, abridged
from pages.wording.growth import plan_text, quantity_name
from pages.wording.numbers import count, decimal
from pages.wording.phrases import phrase
from pages.wording.splits import (
    condition_text,
    counts_text,
    leaves_text,
    node_label,
    prediction_text,
    rows_text,
    split_text,
    threshold_text,
)
from pages.wording.symbols import optimum, symbols

_HOW_TO_PREDICT = N_("To predict, follow a row's answers from the top down to a leaf.")


@dataclass(frozen=True)
class Telling:
    sentence: str
    formulas: list[Formula] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    table: Ranking | None = None
    scored: ScoredSplit | None = None  # the candidate that the step is about


class Narrator:
    def __init__(self, replay: Replay) -> None:
        self.replay, self.tree = replay, replay.tree
        self.grower, self.data = replay.tree.grower, replay.tree.data

    def tell(self, step: Step) -> Telling:
        return {
            Stage.NODE: self._node,
            Stage.FEATURE: self._feature,
            Stage.CANDIDATE: self._candidate,
            Stage.BEST: self._best,
            Stage.COMPARISON: self._comparison,
            Stage.WINNER: self._winner,
            Stage.SURROGATES: self._surrogates,
            Stage.LEAF: self._leaf,
            Stage.GROWN: self._grown,
            Stage.PRUNED: self._pruned,
        }[step.stage](step)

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

    def _formulas(self, lines: list[Line], scored: ScoredSplit | None = None) -> list[Formula]:
        """The first line of each kind also has its formula in symbols."""
        criterion, formulas, seen = self.grower.criterion, [], set()
        conditions, quantities = (
            scored.split.conditions() if scored else (),
            {line.quantity for line in lines},
        )
        for line in lines:
            label = quantity_name(criterion, line.quantity)
            if line.branch is not None:
                label += f" · {condition_text(self.data, conditions[line.branch], 3)}"
            decides = line.quantity is shown_measures(self.grower)[-1] if scored else line is lines[-1]
            general = "" if line.quantity in seen else symbols(criterion, line.quantity, quantities)
            seen.add(line.quantity)
            formulas.append(Formula(label, line.term, decides, symbols=general))
        return formulas

    def _scored(
        self, node: int, scored: ScoredSplit, measure: Measure
    ) -> tuple[list[Formula], dict[str, str]]:
        """The working, and the words for a sentence that quotes one of its results."""
        lines = split_working(self.grower, self.replay.record(node).rows, scored)
        return self._formulas(lines, scored), {
            "split": split_text(self.data, scored.split),
            "measure": quantity_name(self.grower.criterion, measure),
            "score": decimal(next(line.value for line in lines if line.quantity is measure)),
        }

    def _contents(self, node: int) -> dict[str, str]:
        facts = self.tree.nodes[node]
        mean = _("mean {mean}").format(mean=decimal(facts.value[0]))
        contents = mean if self.data.regression else counts_text(self.data, facts.class_counts)
        return {"node": node_label(self.tree, node), "rows": rows_text(facts.n), "contents": contents}

    def _own_working(self, node: int) -> tuple[list[Formula], list[str]]:
        facts, remarks = self.tree.nodes[node], []
        if not self.data.regression and not np.allclose(facts.criterion_stats, facts.class_counts):
            sentence = _("The rows are weighted, so the classes count as {counts}.")
            remarks.append(sentence.format(counts=counts_text(self.data, facts.criterion_stats)))
        return self._formulas(node_working(self.grower.criterion, self.replay.record(node).rows)), remarks

    def _node(self, step: Step) -> Telling:
        formulas, remarks = self._own_working(step.node)
        imposed = self.tree.nodes[step.node].imposed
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

    def _no_candidates(self, step: Step) -> Telling:
        if len(np.unique(self.replay.record(step.node).rows.values(step.feature))) > 1:
            sentence = _("{feature} offers no split here: this method has no way to part its values.")
        else:
            sentence = _("{feature} offers no split here: it cannot tell these rows apart.")
        return Telling(sentence.format(feature=self.data.features[step.feature].name))

    def _feature(self, step: Step) -> Telling:
        scored_splits = self.replay.scored_splits(step.node, step.feature)
        if not scored_splits:
            return self._no_candidates(step)
        remarks = [
            _("Candidates to try: {n}.").format(n=len(scored_splits)),
            *self._missing_remarks(scored_splits),
        ]
        sentence = plan_text(scored_splits.plan, self.data.features[step.feature].name)
        if scored_splits.plan is not Plan.CUTS:
            return Telling(
                sentence,
                [],
                remarks
                + [split_text(self.data, scored_splits.split(n)) for n in range(len(scored_splits))][:8],
            )
        values = np.unique(self.replay.record(step.node).rows.values(step.feature))
        formulas = []
        for cut in sorted({threshold_of(scored_splits, n) for n in range(len(scored_splits))} - {np.inf}):
            above = int(np.searchsorted(values, cut, side="right"))
            middle = (number(values[above - 1]) + number(values[above])) / number(2)
            if not np.isclose(float(middle.value), cut, rtol=1e-12, atol=0):
                sentence = _(
                    "Sort the rows by {feature} and split between neighbouring values. "
                    "The threshold is a value from the table, not the midpoint."
                )
                return Telling(sentence.format(feature=self.data.features[step.feature].name), [], remarks)
            shown = float(threshold_text(self.data, step.feature, cut))
            places = next((n for n in range(3, 15) if float(decimal(cut, n)) == shown), 15)
            formulas.append(Formula("", middle, places=places))
        return Telling(sentence, formulas, remarks)

    def _missing_remarks(self, scored_splits: ScoredSplits) -> list[str]:
        if (
            len(scored_splits) > 1
            and scored_splits.split(0).missing_branch == 0
            and scored_splits.split(1).missing_branch == 1
        ):
            return [
                _(
                    "Some rows have no value here. Each split is tried with them on the left, and on "
                    "the right."
                )
            ]
        return []

    def _candidate(self, step: Step) -> Telling:
        scored_splits = self.replay.scored_splits(step.node, step.feature)
        assert scored_splits
        scored, remarks = scored_splits[step.candidate], []
        if not scored.allowed and scored.split.n_branches > 2:
            sentence = _(
                "“{split}” is not allowed: at least two branches must reach the minimum size, {minimum}."
            )
        elif not scored.allowed:
            sentence = _(
                "“{split}” is not allowed: it leaves too few rows in a branch (the minimum is {minimum})."
            )
        elif scored.split.n_branches == 2:
            sentence = _("Try “{split}”: {left} to the left and {right} to the right. {measure}: {score}.")
        else:
            sentence = _("Try “{split}”, with the rows divided among the branches. {measure}: {score}.")
        if scored_splits.plan is Plan.MERGED_LEVELS:
            remarks.append(self._groups(scored))
        rows = self.replay.record(step.node).rows
        left, right = (rows_text(rows_taking(rows, scored.split, branch)) for branch in (0, 1))
        formulas, words = self._scored(step.node, scored, shown_measures(self.grower)[0])
        words |= {"left": left, "right": right, "minimum": count(scored.minimum)}
        return Telling(sentence.format(**words), formulas, remarks, scored=scored)

    def _groups(self, scored: ScoredSplit) -> str:
        groups = " | ".join(condition_text(self.data, condition) for condition in scored.split.conditions())
        return _("Branches: {groups}").format(groups=groups)

    def _best(self, step: Step) -> Telling:
        scored_splits, name = (
            self.replay.scored_splits(step.node, step.feature),
            self.data.features[step.feature].name,
        )
        if not scored_splits:
            return self._no_candidates(step)
        if not (scored := self.replay.best(step.node, step.feature)):
            sentence = _(
                "No split on {feature} is allowed: each leaves too few rows in a branch (the minimum "
                "is {minimum})."
            )
            return Telling(sentence.format(feature=name, minimum=count(scored_splits.minimum)))
        if len(scored_splits) == 1:
            return self._candidate(step._replace(candidate=0))
        sentence = _("Of the {n} candidates on {feature}, the best is “{split}”. {measure}: {score}.")
        remarks = (
            []
            if scored_splits.plan in (Plan.CUTS, Plan.ALL_GROUPINGS)
            else [plan_text(scored_splits.plan, name)]
        )
        remarks += [self._groups(scored)] if scored_splits.plan is Plan.MERGED_LEVELS else []
        if barred := int(np.count_nonzero(~scored_splits.allowed)):
            remarks.append(_("Not allowed, for leaving too few rows in a branch: {n}.").format(n=barred))
        # A method with several measures picks a cut by the first, and a grouping by the last.
        formulas, words = self._scored(
            step.node, scored, shown_measures(self.grower)[0 if scored_splits.plan is Plan.CUTS else -1]
        )
        return Telling(
            sentence.format(n=len(scored_splits), feature=name, **words), formulas, remarks, scored=scored
        )

    def _comparison(self, step: Step) -> Telling:
        record = self.replay.record(step.node)
        measure, search_result = shown_measures(self.grower)[-1], record.search_result
        if self.tree.nodes[step.node].imposed and not self.tree.greedy_split(step.node, record):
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
            if measure is Measure.GAIN_RATIO
            else _("The best allowed split s of any feature j")
        )
        return [Formula(label, lines[measure].term.result, True, symbols=optimum(criterion, measure, lines))]

    def _winner(self, step: Step) -> Telling:
        facts = self.tree.nodes[step.node]
        assert facts.routing
        scored = self.replay.record(step.node).scored(facts.routing.split)
        if facts.imposed:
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
        left = condition_text(self.data, routing.split.conditions()[0])

        def agreement(surrogate: Surrogate) -> Formula:
            stand_in = condition_text(self.data, surrogate.split.conditions()[surrogate.leads_to.index(0)])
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
        facts, rows = self.tree.nodes[step.node], self.replay.record(step.node).rows
        formulas, remarks = self._own_working(step.node)
        prediction = prediction_text(self.data, self.tree.predictions[step.node])
        remarks += on_vote(self.tree, step.node)
        searched = not self.grower.stop(rows, facts)
        table = ranking.final(self.replay, step.node, 6) if searched else None
        sentence = _("{node} is a leaf and predicts {prediction}.").format(
            node=node_label(self.tree, step.node), prediction=prediction
        )
        return Telling(
            f"{sentence} {phrase(facts.stop)}", formulas, remarks, table if table and table.lines else None
        )

    def _grown(self, step: Step) -> Telling:
        sentence = _size(_("The tree is grown: {leaves}, depth {depth}."), self.tree)
        if self.replay[len(self.replay) - 1] == step:
            sentence += " " + _(_HOW_TO_PREDICT)
        stopped = next((node.stop for node in self.tree.nodes if isinstance(node.stop, OutOfBudget)), None)
        return Telling(sentence, remarks=[phrase(stopped)] if stopped else [])

    def _pruned(self, step: Step) -> Telling:
        sentence = _size(_("Pruning then cuts it back to {leaves}, depth {depth}."), self.replay.result)
        return Telling(f"{sentence} {_(_HOW_TO_PREDICT)}", remarks=[_("The Pruning page shows how.")])


def _size(sentence: str, tree: Tree) -> str:
    return sentence.format(leaves=leaves_text(tree.n_leaves), depth=tree.depth)
