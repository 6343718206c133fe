"""What the Step through page shows. No Streamlit."""

import re
from dataclasses import replace

from engine.explain.replay import Replay, Stage
from engine.practice.decisions import Contest, Showing
from pages.common.lesson.members import chosen_replay, member_text
from pages.common.lesson.page import Page, Tab
from pages.common.lesson.playback import GROWTH, MOST_LIGHT_STEPS, MOST_STEPS, Playback
from pages.common.lesson.results import Results
from pages.common.lesson.view import Flag, Text, View, Whole
from pages.common.locale import N_
from pages.common.player.scene import Scene
from pages.step_through.asking import Reply, asker
from pages.step_through.deciding import with_buttons
from pages.step_through.scene import Asker, Opened, growth_scene

OPENED = Text("growth.candidate", of_table=True, of_method=True)
DETAIL = Flag("growth.detail")  # both scores, and the panels that a step otherwise leaves out
FEATURE = Whole("growth.feature", of_table=True)  # whose candidates are listed, if not all of them fit


def growth_playback(
    results: Results,
    replay: Replay,
    opened: Opened | None = None,
    ask: Asker | None = None,
    live: bool = False,
    detailed: bool = False,
    trying: bool = False,
) -> Playback:
    def scene() -> Scene:
        plain = growth_scene(replay, results.problem.target, opened, ask, live, detailed)
        asking = results.lesson.ask if live else None
        return with_buttons(
            plain, replay, opened, contest_of(results), live and editable(results), asking, trying
        )

    return Playback(
        GROWTH,
        scene,
        timeline=results.tree_key,
        look=(opened, bool(ask), detailed, trying),
        caption=member_text(results),
        most_steps=MOST_LIGHT_STEPS if replay.one_by_one else MOST_STEPS,
        ending=sum(replay[n].stage in (Stage.GROWN, Stage.PRUNED) for n in range(len(replay))[-2:]),
    )


def _display(results: Results, view: View, reply: Reply | None = None, trying: bool = False) -> Playback:
    replay = results.replay
    opened = opened_candidate(replay, view, view.steps.get(GROWTH, 0))
    ask = asker(replay, reply, view.live) if view.asks else None
    return growth_playback(results, replay, opened, ask, view.live, view[DETAIL], trying)


def opened_candidate(replay: Replay, view: View, number: int) -> Opened | None:
    """The candidate that the link names, if the player is on its step."""
    step = replay[min(number, len(replay) - 1)]
    named = re.fullmatch(rf"{step.node}-{step.feature}-([0-9]{{1,9}})", view[OPENED])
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


STEP_THROUGH = Page(
    "step_through",
    "",
    N_("Step through"),
    [Tab(display=_display, widgets="page:show", player=GROWTH)],
    prefix="growth",
    shown=lambda results, view: results.but(replace(results.lesson, subtree=None)),
    recap=lambda results: growth_playback(results, chosen_replay(results)).clip(),
)
