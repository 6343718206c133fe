"""What a replay can ask before it reveals a step."""

from dataclasses import dataclass
from enum import Enum

from engine.explain.replay import Replay, Stage, Step
from engine.practice.mistakes import node_question, score_question
from engine.practice.questions import ChoiceQuestion, Mark, NumberQuestion, choice, lowest
from engine.record import Trial
from engine.search import Measure

MOST_OPTIONS = 6
_MOST_SQUARED = 20  # rows whose sum of squares can be asked for


@dataclass(frozen=True)
class NumberQuiz:
    question: NumberQuestion
    quantity: Enum
    trial: Trial | None = None  # None asks about the node itself


@dataclass(frozen=True)
class WinnerQuiz:
    question: ChoiceQuestion
    options: list[Trial]  # each the best of its feature


def quiz(replay: Replay, step: Step) -> NumberQuiz | WinnerQuiz | None:
    if step.stage is Stage.COMPARISON:
        return _winner(replay, step.node)
    if step.stage not in (Stage.NODE, Stage.CANDIDATE):
        return None
    record = replay.record(step.node)
    if record.rows.data.regression and len(record.rows) > _MOST_SQUARED:
        return None
    if step.stage is Stage.NODE:
        line, asked = node_question(record)
        return NumberQuiz(asked, line.quantity)
    trials, measure = replay.trials(step.node, step.feature), record.parts.shown[0]
    assert trials
    trial = trials[step.candidate]
    question = score_question(record, trial, measure) if trial.allowed else None
    return NumberQuiz(question, measure, trial) if question else None


def _winner(replay: Replay, node: int) -> WinnerQuiz | None:
    verdict, measure = replay.record(node).verdict, replay.tree.parts.shown[-1]
    if verdict.stop or len(verdict.finalists) < 2:
        return None
    winners = [winner.feature for winner in verdict.winners]
    ranked = sorted(verdict.finalists, key=lambda f: (f.feature not in winners, -f.measures[Measure.GAIN]))
    features = sorted(finalist.feature for finalist in ranked[:MOST_OPTIONS])
    options = [trial for feature in features if (trial := replay.best(node, feature))]
    costs = [trial.measures[measure] * (1 if measure.lower_is_better else -1) for trial in options]
    backwards = Mark.HIGHEST_FOR_LOWEST if measure.lower_is_better else Mark.LOWEST_FOR_HIGHEST
    question = choice(
        (Mark.RIGHT, [feature in winners for feature in features]),
        (Mark.WRONG, [feature in verdict.excluded for feature in features]),  # its score is not why it lost
        (backwards, lowest([-cost for cost in costs])),
    )
    return WinnerQuiz(question, options)
