"""What the lecturer says and writes at each step of the growth. The player and the text exports share it."""

from dataclasses import dataclass, field

import numpy as np

from engine.candidates import Plan
from engine.explain.replay import Replay, Stage, Step, threshold_of
from engine.explain.working import average_term, node_working, split_working
from engine.record import Trial, Trials
from engine.search import Measure
from engine.splits import Surrogate
from engine.stops import OutOfBudget
from engine.terms import Line, number
from engine.tree import Tree
from pages.locale import _
from pages.scenes import ranking
from pages.scenes.ranking import Standings
from pages.scenes.remarks import on_vote, on_winner, own_choice, rows_taking
from pages.wording.formulas import Formula, abridged
from pages.wording.growth import plan_text, quantity_name
from pages.wording.numbers import count, decimal
from pages.wording.phrases import phrase
from pages.wording.splits import (
    condition_text,
    counts_text,
    leaves_text,
    node_name,
    prediction_text,
    rows_text,
    split_text,
    threshold_text,
)


@dataclass(frozen=True)
class Telling:
    sentence: str
    formulas: list[Formula] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    table: Standings | None = None
    trial: Trial | None = None  # the candidate that the step is about


class Narrator:
    def __init__(self, replay: Replay) -> None:
        self.replay, self.tree = replay, replay.tree
        self.parts, self.data = replay.tree.parts, replay.tree.data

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
        crumbs = [node_name(step.node), *([words[step.stage]] if step.stage in words else [])]
        if step.feature >= 0:
            crumbs.append(self.data.features[step.feature].name)
        if (
            step.stage is Stage.CANDIDATE
            and (total := len(self.replay.trials(step.node, step.feature) or ())) > 1
        ):
            crumbs.append(_("{number} of {total}").format(number=step.candidate + 1, total=total))
        return " › ".join(crumbs)

    def _formulas(self, lines: list[Line], trial: Trial | None = None) -> list[Formula]:
        formulas = []
        for line in lines:
            label = quantity_name(self.parts.criterion, line.quantity)
            if trial and line.branch is not None:
                label += f" · {condition_text(self.data, trial.split.conditions()[line.branch], 3)}"
            decides = line.quantity is self.parts.shown[-1] if trial else line is lines[-1]
            formulas.append(Formula(label, line.term, decides))
        return formulas

    def _scored(self, node: int, trial: Trial, measure: Measure) -> tuple[list[Formula], dict[str, str]]:
        """The working, and the words for a sentence that quotes one of its results."""
        lines = split_working(self.parts, self.replay.record(node).rows, trial)
        return self._formulas(lines, trial), {
            "split": split_text(self.data, trial.split),
            "measure": quantity_name(self.parts.criterion, measure),
            "score": decimal(next(line.value for line in lines if line.quantity is measure)),
        }

    def _contents(self, node: int) -> dict[str, str]:
        facts = self.tree.nodes[node]
        mean = _("mean {mean}").format(mean=decimal(facts.value[0]))
        contents = mean if self.data.regression else counts_text(self.data, facts.counts)
        return {"node": node_name(node), "rows": rows_text(facts.n), "contents": contents}

    def _own_working(self, node: int) -> tuple[list[Formula], list[str]]:
        facts, remarks = self.tree.nodes[node], []
        if not self.data.regression and not np.allclose(facts.stats, facts.counts):
            sentence = _("The rows are weighted, so the classes count as {counts}.")
            remarks.append(sentence.format(counts=counts_text(self.data, facts.stats)))
        return self._formulas(node_working(self.parts.criterion, self.replay.record(node).rows)), remarks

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
        if not imposed and (rationale := self.parts.rationale(self.replay.record(step.node).rows)):
            remarks.append(phrase(rationale))
        return Telling(sentence.format(**self._contents(step.node)), formulas, remarks)

    def _no_candidates(self, step: Step) -> Telling:
        if len(np.unique(self.replay.record(step.node).rows.values(step.feature))) > 1:
            sentence = _("{feature} offers no split here: this method has no way to part its values.")
        else:
            sentence = _("{feature} offers no split here: it cannot tell these rows apart.")
        return Telling(sentence.format(feature=self.data.features[step.feature].name))

    def _feature(self, step: Step) -> Telling:
        trials = self.replay.trials(step.node, step.feature)
        if not trials:
            return self._no_candidates(step)
        remarks = [_("Candidates to try: {n}.").format(n=len(trials)), *self._gap_remarks(trials)]
        sentence = plan_text(trials.plan, self.data.features[step.feature].name)
        if trials.plan is not Plan.CUTS:
            return Telling(
                sentence,
                [],
                remarks + [split_text(self.data, trials.split(n)) for n in range(len(trials))][:8],
            )
        values = np.unique(self.replay.record(step.node).rows.values(step.feature))
        formulas = []
        for cut in sorted({threshold_of(trials, n) for n in range(len(trials))} - {np.inf}):
            above = int(np.searchsorted(values, cut, side="right"))
            middle = (number(values[above - 1]) + number(values[above])) / number(2)
            if not np.isclose(float(middle.value), cut, rtol=1e-12, atol=0):
                sentence = _(
                    "Sort the rows by {feature} and cut between neighbouring values. "
                    "The threshold is a value from the table, not the midpoint."
                )
                return Telling(sentence.format(feature=self.data.features[step.feature].name), [], remarks)
            shown = float(threshold_text(self.data, step.feature, cut))
            places = next((n for n in range(3, 15) if float(decimal(cut, n)) == shown), 15)
            formulas.append(Formula("", middle, places=places))
        return Telling(sentence, formulas, remarks)

    def _gap_remarks(self, trials: Trials) -> list[str]:
        if len(trials) > 1 and trials.split(0).gap_branch == 0 and trials.split(1).gap_branch == 1:
            return [
                _(
                    "Some rows have no value here. Each split is tried with them on the left, and on "
                    "the right."
                )
            ]
        return []

    def _candidate(self, step: Step) -> Telling:
        trials = self.replay.trials(step.node, step.feature)
        assert trials
        trial, remarks = trials[step.candidate], []
        if not trial.allowed and trial.split.n_branches > 2:
            sentence = _(
                "“{split}” is not allowed: at least two branches must reach the minimum size, {minimum}."
            )
        elif not trial.allowed:
            sentence = _(
                "“{split}” is not allowed: it leaves too few rows in a branch (the minimum is {minimum})."
            )
        elif trial.split.n_branches == 2:
            sentence = _("Try “{split}”: {left} to the left and {right} to the right. {measure}: {score}.")
        else:
            sentence = _("Try “{split}”, with the rows divided among the branches. {measure}: {score}.")
        if trials.plan is Plan.MERGED_LEVELS:
            remarks.append(self._groups(trial))
        rows = self.replay.record(step.node).rows
        left, right = (rows_text(rows_taking(rows, trial.split, branch)) for branch in (0, 1))
        formulas, words = self._scored(step.node, trial, self.parts.shown[0])
        words |= {"left": left, "right": right, "minimum": count(trial.minimum)}
        return Telling(sentence.format(**words), formulas, remarks, trial=trial)

    def _groups(self, trial: Trial) -> str:
        groups = " | ".join(condition_text(self.data, condition) for condition in trial.split.conditions())
        return _("Branches: {groups}").format(groups=groups)

    def _best(self, step: Step) -> Telling:
        trials, name = self.replay.trials(step.node, step.feature), self.data.features[step.feature].name
        if not trials:
            return self._no_candidates(step)
        if not (trial := self.replay.best(step.node, step.feature)):
            sentence = _(
                "No split on {feature} is allowed: each leaves too few rows in a branch (the minimum "
                "is {minimum})."
            )
            return Telling(sentence.format(feature=name, minimum=count(trials.minimum)))
        if len(trials) == 1:
            return self._candidate(step._replace(candidate=0))
        sentence = _("Of the {n} candidates on {feature}, the best is “{split}”. {measure}: {score}.")
        remarks = [] if trials.plan in (Plan.CUTS, Plan.ALL_GROUPINGS) else [plan_text(trials.plan, name)]
        remarks += [self._groups(trial)] if trials.plan is Plan.MERGED_LEVELS else []
        if barred := int(np.count_nonzero(~trials.allowed)):
            remarks.append(_("Not allowed, for leaving too few rows in a branch: {n}.").format(n=barred))
        # A method with several measures picks a cut by the first, and a grouping by the last.
        formulas, words = self._scored(
            step.node, trial, self.parts.shown[0 if trials.plan is Plan.CUTS else -1]
        )
        return Telling(sentence.format(n=len(trials), feature=name, **words), formulas, remarks, trial=trial)

    def _comparison(self, step: Step) -> Telling:
        measure, verdict = self.parts.shown[-1], self.replay.record(step.node).verdict
        if self.tree.nodes[step.node].imposed and own_choice(self.replay, step.node) is None:
            sentence = _("The method itself would make this node a leaf.")
        elif verdict.excluded:
            sentence = _("Now compare the features. Some may not win here, and the table says why.")
        elif len(self.parts.shown) > 1:
            sentence = _("Now compare each feature's best split. The highest score in the last column wins.")
        elif measure.lower_is_better:
            sentence = _(
                "Now compare the splits. The lowest score wins, since it leaves the purest children."
            )
        else:
            sentence = _("Now compare the splits. The highest score wins, since it tells us the most.")
        label = _("Average gain, after any penalty")
        formulas = (
            [Formula(label, abridged(average_term(verdict.averaged)))] if len(verdict.averaged) > 1 else []
        )
        return Telling(
            sentence, formulas, table=ranking.final(self.replay, step.node, 14, every_candidate=True)
        )

    def _winner(self, step: Step) -> Telling:
        facts = self.tree.nodes[step.node]
        assert facts.division
        trial = self.replay.record(step.node).trial(facts.division.split)
        if facts.imposed:
            sentence = _("You chose “{split}”. {measure}: {score}.")
        else:
            sentence = _("“{split}” wins and becomes this node's question. {measure}: {score}.")
        formulas, words = self._scored(step.node, trial, self.parts.shown[-1])
        return Telling(
            sentence.format(**words), formulas, on_winner(self.replay, step.node, trial), trial=trial
        )

    def _surrogates(self, step: Step) -> Telling:
        division = self.tree.nodes[step.node].division
        assert division
        left = condition_text(self.data, division.split.conditions()[0])

        def agreement(surrogate: Surrogate) -> Formula:
            stand_in = condition_text(self.data, surrogate.split.conditions()[surrogate.leads_to.index(0)])
            label = _("{surrogate} agrees with {split}").format(surrogate=stand_in, split=left)
            return Formula(label, number(surrogate.agreeing) / number(surrogate.known))

        first = division.surrogates[0]
        majority = Formula(
            _("Sending every row to the larger side"), number(first.majority) / number(first.known)
        )
        sentence = _(
            "A row with no {feature} is sent on by a surrogate: a split on another feature that "
            "mostly agrees."
        )
        remark = _("The surrogates are asked in this order. Each must beat the larger side.")
        if any(division.fallback):
            last = _("A row that none of them can place goes to the larger side.")
        else:
            last = _("A row that none of them can place goes no further.")
        feature = self.data.features[division.split.feature].name
        return Telling(
            sentence.format(feature=feature),
            [*map(agreement, division.surrogates), majority],
            [f"{remark} {last}"],
        )

    def _leaf(self, step: Step) -> Telling:
        facts, rows = self.tree.nodes[step.node], self.replay.record(step.node).rows
        formulas, remarks = self._own_working(step.node)
        prediction = prediction_text(self.data, self.tree.predictions[step.node])
        remarks += on_vote(self.tree, step.node)
        searched = not self.parts.stop(rows, facts, int(self.tree.depths[step.node]))
        table = ranking.final(self.replay, step.node, 6) if searched else None
        sentence = _("{node} is a leaf and predicts {prediction}.").format(
            node=node_name(step.node), prediction=prediction
        )
        return Telling(
            f"{sentence} {phrase(facts.stop)}", formulas, remarks, table if table and table.lines else None
        )

    def _grown(self, step: Step) -> Telling:
        sentence = _(
            "The tree is grown: {leaves}, depth {depth}. "
            "To predict, follow a row's answers from the top down to a leaf."
        )
        stopped = next((node.stop for node in self.tree.nodes if isinstance(node.stop, OutOfBudget)), None)
        return Telling(_size(sentence, self.tree), remarks=[phrase(stopped)] if stopped else [])

    def _pruned(self, step: Step) -> Telling:
        sentence = _("The method then prunes it to {leaves}, depth {depth}. The Pruning page shows how.")
        return Telling(_size(sentence, self.replay.result))


def _size(sentence: str, tree: Tree) -> str:
    return sentence.format(leaves=leaves_text(tree.n_leaves), depth=tree.depth)
