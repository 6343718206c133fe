"""One HTML file with the replay, the boundary and the pruning slider, which needs no server."""

import json
from collections.abc import Collection, Sequence

from pages.common.figures.math_font import embedded_font_face
from pages.common.figures.templates import render
from pages.common.formats.screen import Screen
from pages.common.lesson.as_read import for_others
from pages.common.lesson.playback import Clip
from pages.common.lesson.results import Results
from pages.common.locale import _, language
from pages.common.player import files
from pages.common.player.packing import json_script, pack
from pages.exports.displays import lesson_clips, screen_clips, shortened
from pages.exports.titles import credit_text, lesson_title
from pages.registry import STYLE


def offline_page(results: Results, screen: Screen | None = None, also: Collection[str] = ()) -> str:
    """Of a lesson, with only what may leave of its table. It opens on the `screen`, if that has a player."""
    shared = for_others(results, also)
    return handout(shared, screen_clips(screen, shared) if screen else lesson_clips(shared))


def handout(results: Results, clips: Sequence[Clip], notes: Sequence[str] = ()) -> str:
    """`notes` are plain text, shown on every tab."""
    page = render(
        "exports/handout.html",
        language=language.get(),
        title=lesson_title(results),
        style=embedded_font_face() + STYLE + files.CSS,
        tabs=[_tab(shortened(clip), notes) for clip in clips],
        needs_script=_("This page needs JavaScript."),
        credit=credit_text(results),
        files=files,
    )
    return str(page)


def _tab(clip: Clip, notes: Sequence[str]) -> dict[str, str]:
    stretch = pack(clip.scene, count=clip.scene.length)
    data = {"id": 1, "cue": 1, "start": clip.start, "stretch": stretch, "labels": files.labels()}
    scene = json_script(json.dumps(data, ensure_ascii=False))
    return {"title": clip.title, "note": " ".join([*notes, clip.note]).strip(), "scene": scene}
