"""A method that nobody has written yet is told truthfully, or not at all."""

from dataclasses import dataclass

import numpy as np
import pytest

from engine.candidates import branch_per_level
from engine.explain.criteria import score_working
from engine.explain.methods import split_working
from engine.explain.replay import Replay, Stage, Step
from engine.grower import Grower
from engine.growth import grow
from engine.impurity import Gini
from engine.measures import Measure
from engine.methods.cart import CartGrower
from engine.practice.questions import Mark
from engine.practice.quiz import quiz
from engine.pruning.chi_squared import ChiSquared
from engine.terms import Line, number
from pages.common.documents.text import text_lines
from pages.common.methods import LEARNERS, narrator_of
from pages.common.methods.narrators.trees import CartNarrator
from pages.common.scenes.narration import Narrator, narrates
from pages.common.scenes.scoring import ScoreNarrator
from pages.common.wording.quantities import WORDS, Words
from pages.exports.solution import growth_blocks, solution_text
from pages.step_through.asking import asker
from pages.step_through.candidates import candidate_table
from pages.step_through.scene import growth_scene
from tests.pages.lessons import frames, sample, words

P_VALUE = Measure("p_value", lower_is_better=True)
LOWEST = "The lowest p-value wins, since chance explains it least."
COMPARISON = Step(Stage.COMPARISON)


@dataclass(frozen=True, eq=False, kw_only=True)
class Chaid(Grower):
    ranked_by = P_VALUE

    def propose(self, rows):
        return (branch_per_level(rows, feature) for feature in rows.columns.categorical)

    def score(self, rows, candidates):
        scores = super().score(rows, candidates)
        test = ChiSquared.of(rows, candidates.split(0, 0))
        scores.measures[P_VALUE] = np.array([[test.p_value]])
        return scores


@split_working.register
def _with_the_test(grower: Chaid, rows, scored):
    return [*score_working(grower.criterion, rows, scored), Line(P_VALUE, number(scored.measures[P_VALUE]))]


def trial(*bases, narrator=None, criterion=Gini):
    """Each is a class of its own, so that no test registers anything for another."""
    grower = type("Trial", bases, {})
    if narrator:
        narrates(grower)(narrator)
    return Replay(grow(grower(data=sample("restaurant").train, criterion=criterion())))


@pytest.fixture
def worded(monkeypatch):
    monkeypatch.setitem(WORDS, P_VALUE, Words("p-value", "p", wins=LOWEST))


def test_with_its_words_and_a_narrator_it_is_told_truthfully(worded):
    replay = trial(Chaid, narrator=ScoreNarrator)
    told = narrator_of(replay).tell(COMPARISON)
    [starred] = [line for line in told.table.lines if line.leads]
    assert told.sentence == LOWEST and told.table.head == ["Split", "p-value"]
    assert float(starred.scores[0]) == min(float(line.scores[0]) for line in told.table.lines)
    assert told.formulas[0].symbols.startswith(r"\mathrm{min}")
    marks = quiz(replay, COMPARISON).question.marks
    assert Mark.HIGHEST_FOR_LOWEST in marks and Mark.LOWEST_FOR_HIGHEST not in marks
    assert "p-value" in candidate_table(narrator_of(replay), 0, list(replay.features))
    said = [
        *map(words, frames(growth_scene(replay, "wait", ask=asker(replay)))),
        *text_lines(growth_blocks(narrator_of(replay))),
    ]
    assert not [text for text in said if "highest" in text or "purest" in text]


@pytest.mark.parametrize("parent", [Chaid, CartGrower])
def test_a_grower_inherits_no_narrator(parent):
    with pytest.raises(NotImplementedError, match="Trial has no narrator"):
        narrator_of(trial(parent))


def test_a_narrator_must_say_how_a_split_wins():
    with pytest.raises(TypeError, match=r"limit.*on_tie.*who_wins"):
        narrator_of(trial(Chaid, narrator=Narrator))


def test_a_measure_must_say_why_it_wins(monkeypatch):
    monkeypatch.setitem(WORDS, P_VALUE, Words("p-value"))
    with pytest.raises(NotImplementedError, match="p_value"):
        narrator_of(trial(Chaid, narrator=ScoreNarrator)).tell(COMPARISON)


def test_carts_words_are_refused_for_a_cart_that_ranks_by_another_measure(worded):
    class ByTest(CartGrower):
        by_level, ranked_by = False, P_VALUE
        propose = Chaid.propose

        def score(self, rows, candidates):
            return Chaid(data=self.data, criterion=self.criterion).score(rows, candidates)

    with pytest.raises(NotImplementedError, match="p_value decides"):
        narrator_of(trial(ByTest, narrator=CartNarrator)).tell(COMPARISON)


def test_a_criterion_must_have_a_presentation():
    class Twoing(Gini.__base__):
        total = Gini.total
        score = Gini.score

    with pytest.raises(NotImplementedError, match="Twoing has no presentation"):
        narrator_of(trial(Chaid, narrator=ScoreNarrator, criterion=Twoing))


@pytest.mark.parametrize("method", LEARNERS)
def test_every_methods_star_is_on_the_best_score_that_may_win(method):
    narrator = narrator_of(sample("restaurant", method, minsplit=2).replay)
    lines = [line for line in narrator.tell(COMPARISON).table.lines if not line.barred]
    merits = [narrator.deciding.merit(float(line.scores[-1].replace("−", "-"))) for line in lines]
    assert {merit for merit, line in zip(merits, lines, strict=True) if line.leads} == {max(merits)}


def test_c45_says_where_m_and_the_threshold_come_from():
    text = " ".join(solution_text(sample("tennis_numeric", "c45")))
    assert "The penalty counts only the others: 11 − 2 = 9." in text
    assert "between 70 and 85. Its threshold, 75, is the largest value in the whole training set" in text
