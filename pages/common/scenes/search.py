"""The steps of a node's search: how a feature's candidates are drawn up, each one, and the best."""

import numpy as np

from engine.candidates import Plan
from engine.explain.methods import shown_measures
from engine.explain.replay import Step, threshold_of
from engine.record import ScoredSplit, ScoredSplits
from engine.terms import number
from pages.common.locale import _
from pages.common.scenes.remarks import rows_taking
from pages.common.scenes.telling import Teller, Telling
from pages.common.wording.formulas import Formula
from pages.common.wording.growth import plan_text
from pages.common.wording.numbers import count, decimal
from pages.common.wording.splits import (
    condition_text,
    rows_text,
    split_text,
    threshold_text,
)


class SearchTeller(Teller):
    def _no_candidates(self, step: Step) -> Telling:
        if len(np.unique(self.replay.record(step.node).rows.values(step.feature))) > 1:
            sentence = _("{feature} offers no split here: this method has no way to part its values.")
        else:
            sentence = _("{feature} offers no split here: it cannot tell these rows apart.")
        return Telling(sentence.format(feature=self.data.features[step.feature].name))

    def feature(self, step: Step) -> Telling:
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

    def candidate(self, step: Step) -> Telling:
        scored_splits = self.replay.scored_splits(step.node, step.feature)
        assert scored_splits
        scored, remarks = scored_splits[step.candidate], []
        if not scored.allowed:
            sentence = self._not_allowed(scored)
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

    @property
    def _min_weight(self) -> float:
        return getattr(self.grower, "min_weight", 0.0)

    def _too_light(self) -> str:
        words = _("Each branch needs at least {rows} and a weight of {weight}.")
        return words.format(rows=rows_text(self.grower.min_leaf), weight=decimal(self._min_weight))

    def _not_allowed(self, scored: ScoredSplit) -> str:
        if self._min_weight:
            return " ".join([_("“{split}” is not allowed."), self._too_light()])
        if scored.split.n_branches > 2:
            return _(
                "“{split}” is not allowed: at least two branches must reach the minimum size, {minimum}."
            )
        return _("“{split}” is not allowed: it leaves too few rows in a branch (the minimum is {minimum}).")

    def _none_allowed(self, name: str, scored_splits: ScoredSplits) -> str:
        if self._min_weight:
            return " ".join([_("No split on {feature} is allowed.").format(feature=name), self._too_light()])
        sentence = _(
            "No split on {feature} is allowed: each leaves too few rows in a branch (the minimum "
            "is {minimum})."
        )
        return sentence.format(feature=name, minimum=count(scored_splits.minimum))

    def _barred(self, n: int) -> str:
        if self._min_weight:
            return " ".join([_("Not allowed: {n}.").format(n=n), self._too_light()])
        return _("Not allowed, for leaving too few rows in a branch: {n}.").format(n=n)

    def _groups(self, scored: ScoredSplit) -> str:
        groups = " | ".join(condition_text(self.data, condition) for condition in scored.split.conditions())
        return _("Branches: {groups}").format(groups=groups)

    def best(self, step: Step) -> Telling:
        scored_splits, name = (
            self.replay.scored_splits(step.node, step.feature),
            self.data.features[step.feature].name,
        )
        if not scored_splits:
            return self._no_candidates(step)
        if not (scored := self.replay.best(step.node, step.feature)):
            return Telling(self._none_allowed(name, scored_splits))
        if len(scored_splits) == 1:
            return self.candidate(step._replace(candidate=0))
        sentence = _("Of the {n} candidates on {feature}, the best is “{split}”. {measure}: {score}.")
        remarks = (
            []
            if scored_splits.plan in (Plan.CUTS, Plan.ALL_GROUPINGS)
            else [plan_text(scored_splits.plan, name)]
        )
        remarks += [self._groups(scored)] if scored_splits.plan is Plan.MERGED_LEVELS else []
        if barred := int(np.count_nonzero(~scored_splits.allowed)):
            remarks.append(self._barred(barred))
        # A method with several measures picks a cut by the first, and a grouping by the last.
        formulas, words = self._scored(
            step.node, scored, shown_measures(self.grower)[0 if scored_splits.plan is Plan.CUTS else -1]
        )
        return Telling(
            sentence.format(n=len(scored_splits), feature=name, **words), formulas, remarks, scored=scored
        )
