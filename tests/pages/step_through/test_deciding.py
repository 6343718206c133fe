import pytest

from engine.checks import Unsuitable
from engine.explain.replay import Stage
from engine.practice import homework
from engine.practice.decisions import Contest, Showing, decide, outcome_step
from engine.practice.questions import Mark
from engine.practice.quiz import NumberQuiz, quiz
from engine.splits import Threshold
from pages.common.lesson.data_choice import DataChoice, Sample
from pages.common.lesson.lesson import Lesson
from pages.common.lesson.memo import Memo
from pages.common.lesson.results import Results
from pages.common.player.packing import pack
from pages.step_through.asking import Reply, asker
from pages.step_through.deciding import with_buttons
from pages.step_through.homework import entry_name
from pages.step_through.scene import growth_scene
from tests.pages.lessons import SINGLE_TREES

MEMO = Memo(100)


def results_of(sample, method="cart"):
    return Results(Lesson(DataChoice(Sample(sample)), method), MEMO)


def after(results, node, split):
    return results.but(
        results.lesson.with_imposed(decide(results.lesson.imposed, results.replay.tree, node, split))
    )


def suited():
    for sample in ("loan", "ten_rows", "penguins"):
        for method in SINGLE_TREES:
            try:
                yield pytest.param(
                    results_of(sample, method).replay and (sample, method), id=f"{sample}-{method}"
                )
            except Unsuitable:
                continue


@pytest.mark.parametrize("method", ["cart", "id3"])
def test_one_decision_beats_the_greedy_tree_on_the_tea_table(method):
    greedy = results_of("greedy_trap", method)
    own = after(greedy, 0, greedy.replay.scored_splits(0, 0).split(0))
    contest = Contest(*(Showing.of(side.model, side.train, side.test) for side in (own, greedy)))
    assert contest == Contest(Showing(4, 2, 0, None), Showing(6, 3, 0, None))
    assert contest.as_good == (True, False)


def test_a_decision_replaces_those_below_it_and_the_greedy_choice_is_no_edit():
    greedy = results_of("popcorn")
    stopped = after(greedy, 1, None)
    assert stopped.lesson.imposed == (((0,), None),)
    assert stopped.replay[outcome_step(stopped.replay, (0,))][:2] == (Stage.LEAF, 1)
    assert after(stopped, 0, greedy.replay.record(0).taken).lesson == stopped.lesson
    by_age = after(stopped, 0, Threshold(2, 15))
    assert by_age.lesson.imposed == (((), Threshold(2, 15)),)
    assert by_age.replay[outcome_step(by_age.replay, ())].stage is Stage.WINNER
    assert after(by_age, 0, greedy.replay.record(0).taken).lesson == greedy.lesson


@pytest.mark.parametrize(
    ("at", "reply", "mark"),
    [
        (1, "3", Mark.OTHER_BRANCH),
        (6, "0.52", Mark.NOT_FROM_ONE),
        (7, "0,24", Mark.UNWEIGHTED),
        (8, "0.343", Mark.IMPURITY_FOR_GAIN),
    ],
)
def test_homework_points_to_the_first_line_that_differs(at, reply, mark):
    record = results_of("popcorn").replay.record(0)
    asked = homework.entries(record, record.scored(homework.cut_at(record, 2, 13)))
    replies = ["24/49", "0", "2", "0", "3", "", "0,48", "0.343", "0.147"]
    assert homework.first_difference(asked, replies) is None
    replies[-1], replies[at] = "7", reply
    assert homework.first_difference(asked, replies) == (at, mark)


@pytest.mark.parametrize("case", list(suited()))
def test_any_split_can_be_checked_and_imposed_under_any_method(case):
    results = results_of(*case)
    record = results.replay.record(0)
    for number, feature in list(enumerate(results.train.features))[:3]:
        values = homework.known_values(record, number)
        if feature.numeric:
            splits = [homework.cut_at(record, number, values[1] + 0.01)]
        else:
            splits = [homework.grouping(record, number, left) for left in ([int(values[0])], None)]
        for split in splits:
            assert homework.divides(record, split)
            asked = homework.entries(record, record.scored(split))
            assert all(entry_name(record, entry) for entry in asked)
            assert (
                homework.first_difference(asked, [f"{entry.question.answer:.4f}" for entry in asked]) is None
            )
        assert after(results, 0, split).replay.record(0).taken == split


@pytest.mark.parametrize("case", list(suited()))
def test_the_replay_asks_for_what_it_then_shows(case):
    replay = results_of(*case).replay
    for number in range(min(len(replay), 25)):
        step = replay[number]
        if isinstance(asked := quiz(replay, step), NumberQuiz) and asked.scored:
            assert asked.question.answer == pytest.approx(asked.scored.measures[asked.quantity], abs=1e-9)
        elif asked and step.stage is Stage.COMPARISON:
            assert replay.record(step.node).taken in [asked.options[at].split for at in asked.question.answer]
    scene = with_buttons(growth_scene(replay, "y", ask=asker(replay, None)), replay, None, None, True, True)
    assert "Ask me first" in pack(scene, 0, 12)


def test_a_question_gives_nothing_away_and_marks_its_reply():
    replay = results_of("popcorn").replay

    def shown(number, reply=None):
        question = growth_scene(replay, "y", ask=asker(replay, reply)).frame(number).question
        return question.sentence + "".join(
            str(piece) for panel in question.panels.values() for piece in panel.content
        )

    comparison = next(number for number in range(len(replay)) if replay[number].stage is Stage.COMPARISON)
    assert "0.405" not in shown(1) and "★" not in shown(comparison)
    assert "✓ Right" in shown(1, Reply(1, "17/42"))
    assert "not weighted" in shown(1, Reply(1, "0.410"))
    assert "<img" not in shown(1, Reply(1, '"><img>'))
    assert "lowest wins" in shown(comparison, Reply(comparison, "0"))
