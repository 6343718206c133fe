"""What the Step through page shows. No Streamlit."""

import re

from engine.explain.replay import Replay, Stage
from engine.practice.decisions import Contest, Showing
from pages.common.lesson.members import member_text
from pages.common.lesson.playback import Playback, View
from pages.common.lesson.results import Results
from pages.common.player.scene import Scene
from pages.step_through.deciding import with_buttons
from pages.step_through.scene import Asker, Opened, growth_scene

PLAYER, OPENED = "growth", "growth.candidate"


def growth_playback(
    results: Results,
    replay: Replay,
    opened: Opened | None = None,
    ask: Asker | None = None,
    live: bool = False,
) -> Playback:
    def scene() -> Scene:
        plain = growth_scene(replay, results.problem.target, opened, ask, live)
        asking = results.lesson.ask if live else None
        return with_buttons(plain, replay, opened, contest_of(results), live and editable(results), asking)

    return Playback(PLAYER, scene, results.tree_key, (opened, bool(ask)), caption=member_text(results))


def opened_candidate(replay: Replay, view: View, number: int) -> Opened | None:
    """The candidate that the link names, if the player is on its step."""
    step = replay[min(number, len(replay) - 1)]
    named = re.fullmatch(rf"{step.node}-{step.feature}-([0-9]{{1,9}})", view.get(OPENED, ""))
    if named and step.stage is Stage.BEST and int(named[1]) < len(replay.scored_splits(*step[1:3]) or ()):
        return Opened(step.node, step.feature, int(named[1]))
    return None


def editable(results: Results) -> bool:
    """A boosted model's later trees follow from its first."""
    return results.lesson.descriptor.editable and results.tree_number == 0


def greedy(results: Results) -> Results:
    return results.but(results.lesson.with_imposed(()))


def contest_of(results: Results) -> Contest | None:
    def build() -> Contest:
        return Contest(
            *(Showing.of(side.model, results.train, results.test) for side in (results, greedy(results)))
        )

    return results.memo.get(("contest", results.lesson.fit), build) if results.lesson.imposed else None
