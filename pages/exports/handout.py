"""One HTML file with the replay, the boundary and the pruning slider, which needs no server."""

import json
from collections.abc import Sequence
from pathlib import Path

from markupsafe import Markup

from pages.common.lesson.playback import Clip
from pages.common.lesson.results import Results
from pages.common.locale import _, language
from pages.common.player import files
from pages.common.player.packing import json_script, pack
from pages.exports.displays import lesson_clips, shortened
from pages.exports.titles import credit_text, lesson_title

_HERE = Path(__file__).parent


def handout(results: Results, tabs: Sequence[Clip] | None = None, notes: Sequence[str] = ()) -> str:
    """By default with the `lesson_clips`. `notes` are plain text, shown on every tab."""
    tabs = [shortened(tab) for tab in tabs or lesson_clips(results)]
    template, style, script = (
        (_HERE / f"handout.{kind}").read_text(encoding="utf-8") for kind in ("html", "css", "js")
    )
    return str(
        Markup(template).format(
            language=language.get(),
            title=lesson_title(results),
            style=Markup(files.CSS + style),
            buttons=Markup().join(Markup('<button type="button">{}</button>').format(t.title) for t in tabs),
            needs_script=_("This page needs JavaScript."),
            sections=Markup().join(_section(tab, notes) for tab in tabs),
            credit=credit_text(results),
            plotly=Markup(files.plotly_bundle().decode()),
            script=Markup(files.SCRIPT + script),
        )
    )


def _section(tab: Clip, notes: Sequence[str]) -> Markup:
    stretch = pack(tab.scene, count=tab.scene.length)
    data = {"id": 1, "cue": 1, "start": tab.start, "stretch": stretch, "labels": files.labels()}
    words = " ".join([*notes, tab.note]).strip()
    note = Markup('<p class="sl-left-out">{}</p>').format(words) if words else ""
    section = Markup("<section hidden>{}{}{}</section>")
    return section.format(note, Markup(files.HTML), json_script(json.dumps(data, ensure_ascii=False)))
