"""What the lecturer says and writes at each step of the growth. The player and the text exports share it."""

from dataclasses import dataclass, field

import numpy as np

from engine.candidates import Plan
from engine.record import Trial, Trials
from engine.replay import Replay, Stage, Step, threshold_of
from engine.search import Measure
from engine.splits import Surrogate
from engine.stops import OutOfBudget
from engine.terms import Line, number
from engine.tree import Tree
from engine.working import node_working, split_working
from pages.locale import _
from pages.scenes import standings
from pages.scenes.standings import Standings, score_text
from pages.wording.formulas import Formula
from pages.wording.growth import plan_text, quantity_name
from pages.wording.numbers import count, decimal
from pages.wording.phrases import phrase
from pages.wording.splits import (
    all_of,
    condition_text,
    counts_text,
    leaves_text,
    node_name,
    prediction_text,
    rows_text,
    split_text,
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

    def _working(self, node: int, trial: Trial) -> list[Formula]:
        return self._formulas(split_working(self.parts, self.replay.record(node).rows, trial), trial)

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
        if step.node:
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
        if rationale := self.parts.rationale(self.replay.record(step.node).rows):
            remarks.append(phrase(rationale))
        return Telling(sentence.format(**self._contents(step.node)), formulas, remarks)

    def _no_candidates(self, step: Step) -> Telling:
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
            formulas.append(Formula("", middle))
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

    def _score(self, trial: Trial) -> dict[str, str]:
        measure = self.parts.shown[0]
        name = quantity_name(self.parts.criterion, measure)
        return {
            "split": split_text(self.data, trial.split),
            "measure": name,
            "score": score_text(trial, measure),
        }

    def _candidate(self, step: Step) -> Telling:
        trials = self.replay.trials(step.node, step.feature)
        assert trials
        trial, remarks = trials[step.candidate], []
        sizes = [rows_text(size) for size in trial.sizes]
        if not trial.allowed:
            sentence = _(
                "“{split}” is not allowed: it leaves too few rows in a branch (the minimum is {minimum})."
            )
        elif len(sizes) == 2:
            sentence = _("Try “{split}”: {left} to the left and {right} to the right. {measure}: {score}.")
        else:
            sentence = _("Try “{split}”, with the rows divided among the branches. {measure}: {score}.")
        if trials.plan is Plan.MERGED_LEVELS:
            remarks.append(self._groups(trial))
        words = self._score(trial) | {"left": sizes[0], "right": sizes[-1], "minimum": count(trial.minimum)}
        return Telling(sentence.format(**words), self._working(step.node, trial), remarks, trial=trial)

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
        words = self._score(trial) | {"n": str(len(trials)), "feature": name}
        return Telling(sentence.format(**words), self._working(step.node, trial), remarks, trial=trial)

    def _comparison(self, step: Step) -> Telling:
        measure = self.parts.shown[-1]
        if self.replay.record(step.node).verdict.excluded:
            sentence = _("Now compare the features. Some may not win here, and the table says why.")
        elif measure.lower_is_better:
            sentence = _(
                "Now compare the splits. The lowest score wins, since it leaves the purest children."
            )
        else:
            sentence = _("Now compare the splits. The highest score wins, since it tells us the most.")
        return Telling(sentence, table=standings.final(self.replay, step.node, 14, every_candidate=True))

    def _winner(self, step: Step) -> Telling:
        facts, record = self.tree.nodes[step.node], self.replay.record(step.node)
        assert facts.division
        trial, measure = record.trial(facts.division.split), self.parts.shown[-1]
        words = self._score(trial) | {
            "measure": quantity_name(self.parts.criterion, measure),
            "score": score_text(trial, measure),
        }
        if facts.imposed:
            sentence, remarks = _("You chose “{split}”. {measure}: {score}."), []
            if record.verdict.winners:
                greedy = split_text(self.data, record.verdict.winners[0].split)
                remarks.append(_("The method would have taken “{split}”.").format(split=greedy))
        else:
            sentence, remarks = (
                _("“{split}” wins and becomes this node's question. {measure}: {score}."),
                self._ties(step.node, trial),
            )
        if score_text(trial, Measure.GAIN) == "0":
            remarks.append(
                _(
                    "The gain is 0: each child is as mixed as this node. "
                    "The split is made all the same, since a later one may pay off."
                )
            )
        remarks += self._undecided(step.node, trial)
        return Telling(sentence.format(**words), self._working(step.node, trial), remarks, trial=trial)

    def _ties(self, node: int, trial: Trial) -> list[str]:
        own = self.replay.trials(node, trial.split.feature)
        tied = [own.split(int(n)) for n in np.flatnonzero(own.tied)[:4]] if own else []
        tied += [winner.split for winner in self.replay.record(node).verdict.winners[1:5]]
        others = [split_text(self.data, split) for split in tied if split != trial.split]
        sentence = _(
            "It ties with {others}. The first column wins a tie, and within a column the first candidate."
        )
        return [sentence.format(others=all_of(others[:3] + ["…"] * (len(others) > 3)))] if others else []

    def _undecided(self, node: int, trial: Trial) -> list[str]:
        division, waiting = (
            self.tree.nodes[node].division,
            len(self.replay.record(node).rows) - trial.sizes.sum(),
        )
        if not division or not waiting or division.surrogates:
            return []
        if max(division.fallback) < 1:
            sentence = _(
                "With no value here: {rows}. Each goes down every branch, in proportion to the branch's size."
            )
        else:
            sentence = _("With no value here: {rows}. They follow the largest branch.")
        return [sentence.format(rows=rows_text(waiting))]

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
        remark = _(
            "The surrogates are asked in this order. "
            "Each must beat the larger side, which is the last resort."
        )
        feature = self.data.features[division.split.feature].name
        return Telling(
            sentence.format(feature=feature), [*map(agreement, division.surrogates), majority], [remark]
        )

    def _leaf(self, step: Step) -> Telling:
        facts, rows = self.tree.nodes[step.node], self.replay.record(step.node).rows
        formulas, remarks = self._own_working(step.node)
        prediction = prediction_text(self.data, self.tree.predictions[step.node])
        tied = np.flatnonzero(np.isclose(facts.value, facts.value.max()))
        if len(tied) > 1 and self.parts.loss is None:
            remark = _("The vote is tied between {classes}, and the first of them is taken.")
            remarks.append(remark.format(classes=all_of(str(self.data.classes[code]) for code in tied[:6])))
        elif self.parts.loss is not None and self.tree.predictions[step.node] != facts.value.argmax():
            remarks.append(
                _("That is not its commonest class, but it is the cheapest answer under the loss matrix.")
            )
        searched = not self.parts.stop(rows, facts, int(self.tree.depths[step.node]))
        table = standings.final(self.replay, step.node, 6) if searched else None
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
