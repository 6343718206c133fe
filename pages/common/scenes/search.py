"""The steps of a node's search: how a feature's candidates are drawn up, each one, and the best."""

from abc import ABC, abstractmethod
from decimal import Decimal
from typing import ClassVar

import numpy as np

from engine.candidates import Plan
from engine.explain.methods import picking_measure
from engine.explain.replay import Step, threshold_of
from engine.record import ScoredSplit, ScoredSplits
from engine.terms import number
from pages.common.locale import N_, _
from pages.common.scenes.limits import RowLimit
from pages.common.scenes.remarks import rows_taking
from pages.common.scenes.telling import Teller, Telling
from pages.common.wording.formulas import Formula
from pages.common.wording.growth import plan_text
from pages.common.wording.splits import (
    condition_text,
    rows_text,
    split_text,
    threshold_text,
)

_MOST_LISTED = 8


class SearchTeller(Teller, ABC):
    # What each feature brings to the comparison.
    so_far_title: ClassVar[str] = N_("Best so far, by feature")
    of_each_title: ClassVar[str] = N_("Best of each feature")
    which_wins: ClassVar[str] = N_(
        "Each feature has put forward its best split. Which one does the method take?"
    )
    # Of a {feature} whose thresholds are not midpoints.
    other_thresholds: ClassVar[str] = N_("These are the splits on {feature} that the method allows.")

    @property
    @abstractmethod
    def limit(self) -> RowLimit:
        """What bars a candidate."""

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
        remarks = [_("Candidates to try: {n}.").format(n=len(scored_splits))]
        remarks += self._missing_remarks(scored_splits)
        name = self.data.features[step.feature].name
        if scored_splits.plan is not Plan.CUTS:
            first = map(scored_splits.split, range(min(len(scored_splits), _MOST_LISTED)))
            listed = [split_text(self.data, split) for split in first]
            return Telling(plan_text(scored_splits.plan, name), [], remarks + listed)
        midpoints = self.midpoints(step, scored_splits)
        if midpoints is None:
            return Telling(_(self.other_thresholds).format(feature=name), [], remarks)
        return Telling(plan_text(Plan.CUTS, name), midpoints, remarks)

    def midpoints(self, step: Step, scored_splits: ScoredSplits) -> list[Formula] | None:
        """None unless every threshold is one."""
        values = np.unique(self.replay.record(step.node).rows.values(step.feature))
        formulas = []
        for cut in sorted({threshold_of(scored_splits, n) for n in range(len(scored_splits))} - {np.inf}):
            above = int(np.searchsorted(values, cut, side="right"))
            middle = (number(values[above - 1]) + number(values[above])) / number(2)
            if not np.isclose(float(middle.value), cut, rtol=1e-12, atol=0):
                return None
            shown = Decimal(threshold_text(self.data, step.feature, cut))
            formulas.append(Formula("", middle, least_places=-int(shown.as_tuple().exponent)))
        return formulas

    def _missing_remarks(self, scored_splits: ScoredSplits) -> list[str]:
        sides = [scored_splits.split(n).missing_branch for n in range(min(len(scored_splits), 2))]
        remark = _(
            "Some rows have no value here. Each split is tried with them on the left, and on the right."
        )
        return [remark] if sides == [0, 1] else []

    def candidate(self, step: Step) -> Telling:
        scored_splits = self.replay.scored_splits(step.node, step.feature)
        assert scored_splits
        scored, rows = scored_splits[step.candidate], self.replay.record(step.node).rows
        formulas, words = self._scored(step.node, scored, picking_measure(self.grower, scored_splits))
        if not scored.allowed:
            sentence = self.limit.not_allowed(scored, words["split"])
        elif scored.split.n_branches == 2:
            left, right = (rows_text(rows_taking(rows, scored.split, branch)) for branch in (0, 1))
            sentence = self.trying(scored).format(left=left, right=right, **words)
        else:
            sentence = _("Try “{split}”, with the rows divided among the branches. {measure}: {score}.")
            sentence = sentence.format(**words)
        remarks = [self._groups(scored)] if scored_splits.plan is Plan.MERGED_LEVELS else []
        return Telling(sentence, formulas, remarks, scored=scored)

    def trying(self, scored: ScoredSplit) -> str:
        return _("Try “{split}”: {left} to the left and {right} to the right. {measure}: {score}.")

    def _groups(self, scored: ScoredSplit) -> str:
        groups = " | ".join(condition_text(self.data, condition) for condition in scored.split.conditions())
        return _("Branches: {groups}").format(groups=groups)

    def best(self, step: Step) -> Telling:
        scored_splits = self.replay.scored_splits(step.node, step.feature)
        name = self.data.features[step.feature].name
        if not scored_splits:
            return self._no_candidates(step)
        if not (scored := self.replay.best(step.node, step.feature)):
            return Telling(self.limit.none_allowed(scored_splits, name))
        if len(scored_splits) == 1:
            return self.candidate(step._replace(candidate=0))
        sentence = _("Of the {n} candidates on {feature}, the best is “{split}”. {measure}: {score}.")
        if picking_measure(self.grower, scored_splits) != self.deciding:
            sentence = _("Of the {n} candidates on {feature}, “{split}” gains most. {measure}: {score}.")
        tries_all = scored_splits.plan in (Plan.CUTS, Plan.ALL_GROUPINGS)
        remarks = [] if tries_all else [plan_text(scored_splits.plan, name)]
        remarks += [self._groups(scored)] if scored_splits.plan is Plan.MERGED_LEVELS else []
        if barred := int(np.count_nonzero(~scored_splits.allowed)):
            remarks.append(self.limit.barred(barred))
        formulas, words = self._scored(step.node, scored, self.deciding)
        return Telling(
            sentence.format(n=len(scored_splits), feature=name, **words), formulas, remarks, scored=scored
        )
