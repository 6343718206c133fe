"""What a replay can ask before it reveals a step."""

from dataclasses import dataclass

from engine.explain.methods import picking_measure, shown_measures
from engine.explain.replay import Replay, Stage, Step
from engine.measures import Measure
from engine.practice.mistakes import node_question, score_question
from engine.practice.questions import ChoiceQuestion, Mark, NumberQuestion, choice, lowest
from engine.record import ScoredSplit
from engine.terms import Named

MOST_OPTIONS = 6
_MOST_SQUARED = 20  # rows whose sum of squares can be asked for


@dataclass(frozen=True)
class NumberQuiz:
    question: NumberQuestion
    quantity: Named
    scored: ScoredSplit | None = None  # None asks about the node itself


@dataclass(frozen=True)
class WinnerQuiz:
    question: ChoiceQuestion
    options: list[ScoredSplit]  # each the best of its feature


def quiz(replay: Replay, step: Step) -> NumberQuiz | WinnerQuiz | None:
    if step.stage is Stage.COMPARISON:
        return _winner(replay, step.node)
    if step.stage not in (Stage.NODE, Stage.CANDIDATE):
        return None
    record = replay.record(step.node)
    if not len(record.rows) or (record.rows.data.regression and len(record.rows) > _MOST_SQUARED):
        return None
    if step.stage is Stage.NODE:
        line, asked = node_question(record)
        return NumberQuiz(asked, line.quantity)
    scored_splits = replay.scored_splits(step.node, step.feature)
    assert scored_splits
    scored, measure = scored_splits[step.candidate], picking_measure(record.grower, scored_splits)
    question = score_question(record, scored, measure) if scored.allowed else None
    return NumberQuiz(question, measure, scored) if question else None


def _winner(replay: Replay, node: int) -> WinnerQuiz | None:
    search_result, measure = replay.record(node).search_result, shown_measures(replay.tree.grower)[-1]
    if search_result.stop or len(search_result.best_splits) < 2:
        return None
    winners = [winner.feature for winner in search_result.winners]
    ranked = sorted(
        search_result.best_splits, key=lambda f: (f.feature not in winners, -f.measures[Measure.GAIN])
    )
    features = sorted(best_split.feature for best_split in ranked[:MOST_OPTIONS])
    options = [scored for feature in features if (scored := replay.best(node, feature))]
    merits = [measure.merit(scored.measures[measure]) for scored in options]
    barred = [feature in search_result.excluded for feature in features]
    backwards = Mark.HIGHEST_FOR_LOWEST if measure.lower_is_better else Mark.LOWEST_FOR_HIGHEST
    question = choice(
        (Mark.RIGHT, [feature in winners for feature in features]),
        (Mark.WRONG, barred),  # its score is not why it lost
        (backwards, lowest(merits)),
    )
    return WinnerQuiz(question, options) if question.worth_asking else None
