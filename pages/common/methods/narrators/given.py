"""A given tree's splits were not chosen here. The search only shows how each ranks among the candidates."""

from engine.explain.given import rank
from engine.explain.replay import Stage, Step
from engine.methods.given.answers import GivenLeaf
from engine.methods.given.method import GivenGrower
from engine.record import ScoredSplit
from engine.splits import UNDECIDED
from pages.common.locale import N_, _
from pages.common.scenes import ranking
from pages.common.scenes.narration import narrates
from pages.common.scenes.scoring import ScoreNarrator
from pages.common.scenes.telling import Telling
from pages.common.wording.splits import node_label, prediction_text, split_text


@narrates(GivenGrower)
class GivenNarrator(ScoreNarrator):
    goes_on = N_("{node} holds {rows} ({contents}). The given tree splits them, so we score the candidates.")

    def place(self, step: Step) -> str:
        if step.stage is not Stage.WINNER:
            return super().place(step)
        return " › ".join([node_label(self.tree, step.node), _("the given split")])

    def node(self, step: Step) -> Telling:
        if not self.tree.nodes[step.node].n:
            sentence = _("No row reaches {node}, but the given tree splits it all the same.")
            return Telling(sentence.format(node=node_label(self.tree, step.node)))
        return super().node(step)

    def comparison(self, step: Step) -> Telling:
        if not self.replay.record(step.node).search_result.best_splits:
            return Telling(_("No split tells these rows apart, so there is nothing to compare."))
        return super().comparison(step)

    def who_wins(self, node: int) -> str:
        return _("Now compare the candidates. The star marks the best, which the given tree need not take.")

    def winner(self, step: Step) -> Telling:
        facts = self.tree.nodes[step.node]
        assert facts.routing
        record, split = self.replay.record(step.node), facts.routing.split
        if (split.branches(record.rows.values(split.feature)) == UNDECIDED).all():
            sentence = _("The given tree asks “{split}”. No row here can answer, so it has no score.")
            return Telling(sentence.format(split=split_text(self.data, split)))
        scored = record.scored(split)
        formulas, words = self._scored(step.node, scored, self.deciding)
        sentence = _("The given tree asks “{split}”. {measure}: {score}.").format(**words)
        remarks = self.on_split(step.node, scored)
        place, detail = self._rank(step.node, scored)
        return Telling(f"{sentence} {place}".strip(), formulas, [*detail, *remarks], scored=scored)

    def _rank(self, node: int, scored: ScoredSplit) -> tuple[str, list[str]]:
        found = rank(self.replay.record(node), scored)
        if not found.best:
            return "", []
        place = _("Its rank is {place}. Candidates that score better: {better} of {total}.").format(
            place=found.place, better=found.better, total=found.candidates
        )
        best = _("The best is “{split}”, with {score}.").format(
            split=split_text(self.data, found.best.split),
            score=ranking.score_text(found.best, self.deciding),
        )
        return place, [best] if found.better else []

    def leaf(self, step: Step) -> Telling:
        telling, facts = super().leaf(step), self.tree.nodes[step.node]
        assert isinstance(facts.stop, GivenLeaf)
        remarks = telling.remarks if facts.stop.answer is None else []
        if facts.stop.by_rows is not None:
            remark = _("Left to its rows, it would predict {prediction}.")
            remarks = [remark.format(prediction=prediction_text(self.data, facts.stop.by_rows))]
        elif not facts.n:
            remarks = [
                _("No row reaches it, so it answers as its parent does.")
                if facts.stop.answer is None
                else _("No row reaches it.")
            ]
        return Telling(telling.sentence, telling.formulas, remarks)
