"""The player as a Streamlit component."""

from bisect import bisect_right
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import streamlit as st

from pages.common.controls import state
from pages.common.lesson.playback import Playback
from pages.common.player import files
from pages.common.player.packing import stretch_around
from pages.common.visit.value import Cue, token
from pages.common.wording.numbers import how_worded

Action = dict[str, Any]  # what a frame's control sent, with the step at which it was used

TOOLBAR_PX = 56  # one row of widgets above a player
_HEADER_PX = 72
_MEASURED = "var(--sl-above, 0px) - var(--sl-advice, 0px) - var(--sl-notices, 0px)"  # by the shell


@dataclass
class _Seat:
    """What Python knows of one mounted player."""

    content: Hashable = None
    timeline: Hashable = None
    rounds: Sequence[int] = ()
    id: str = ""  # of the content
    cue: str = ""  # a new one moves the player to `start`; otherwise it keeps its own place
    start: int = 0
    last: int = 0  # the scene's last step
    wanted: int = 0  # a step in the stretch to send


def play(
    playback: Playback,
    *,
    on_move: Callable[[int], None] | None = None,
    on_action: Callable[[Action], None] | None = None,
    above: int = 0,
    keep_end: bool = True,
    veiled: bool = False,
) -> int:
    """Show a scene, and return the step on screen.

    The position is kept under the player's name, unless the page keeps it with `on_move`.
    `above` is the height in pixels of the page's own controls, so that the whole fits the window.
    With `keep_end`, a player that keeps its own position goes from one timeline's end to the next one's.
    A `veiled` player opens on its frame's question.
    """
    name, timeline = playback.name, playback.timeline
    key, memo = _key(name), state.results().memo
    content = (name, timeline, playback.look, how_worded())
    scene = memo.get(("scene", content), playback.build)
    seat: _Seat = st.session_state.setdefault(f"seat_{name}", _Seat())
    remember = on_move or partial(state.set_step, name)
    step = playback.start if on_move else state.step(name, playback.start)
    cues = state.visit().cues
    if timeline != seat.timeline:
        rounds = playback.rounds()
        unmoved = not on_move and name in cues and cues[name].step == step > 0
        if unmoved and keep_end and step == seat.last:
            remember(step := scene.length - 1)
        elif unmoved and rounds and seat.rounds:
            remember(step := _same_round(step, seat.rounds, rounds))
        seat.timeline, seat.rounds = timeline, rounds
    seat.last = scene.length - 1
    step = max(0, min(step, seat.last))
    if name not in cues or cues[name].step != step:
        cues[name] = Cue(token(), step)
    if not is_on_screen(name) or (cues[name].name, content) != (seat.cue, seat.content):
        seat.cue, seat.start, seat.wanted = cues[name].name, step, step
    if content != seat.content:
        seat.id, seat.content = token(), content

    def moved() -> None:
        position, cues = st.session_state[key].get("position"), state.visit().cues
        if not (position and name in cues and position["cue"] == cues[name].name):
            return
        if position["wanted"] is not None:
            seat.wanted = max(0, int(position["wanted"]))
        if (reached := max(0, int(position["step"]))) != cues[name].step:
            cues[name] = replace(cues[name], step=reached)
            remember(reached)

    def acted() -> None:
        if on_action and (action := st.session_state[key].get("action")):
            on_action(action)

    # The data stays the same while the player only moves, so Streamlit does not send it again.
    data = {
        "id": seat.id,
        "cue": seat.cue,
        "start": seat.start,
        "veiled": veiled,
        "keeps": True,
        "stretch": stretch_around(scene, seat.wanted, memo.get, content),
        "labels": files.labels(),
        "height": f"calc(100dvh - {_HEADER_PX + above}px - {_MEASURED})",
        "plotly": files.PLOTLY_FILE,
    }
    _component()(key=key, data=data, on_position_change=moved, on_action_change=acted)
    return step


def _key(name: str) -> str:
    return f"player_{name}"


def is_on_screen(name: str) -> bool:
    """Whether the last run showed this player."""
    return _key(name) in st.session_state


def _same_round(step: int, old: Sequence[int], new: Sequence[int]) -> int:
    """As far into its round as it was, or else at that round's end."""
    number = min(bisect_right(old, step), len(old) - 1, len(new) - 1) - 1
    return min(new[number] + step - old[number], new[number + 1] - 1)


def _component() -> Callable[..., Any]:
    # Registered on each run, since the registry belongs to the runtime. Plotly needs the page's own styles.
    return st.components.v2.component(
        "player", html=files.HTML, css=files.CSS, js=files.SCRIPT, isolate_styles=False
    )
