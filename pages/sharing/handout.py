"""One HTML file with the replay, the boundary and the pruning slider, which needs no server."""

import json
import re
from dataclasses import dataclass, replace
from pathlib import Path

from markupsafe import Markup

from engine.explain.replay import Stage
from pages.boundaries.scene import boundaries_scene
from pages.ensembles.scene import ensemble_scene
from pages.lesson.data_choice import Sample
from pages.lesson.members import is_ensemble, member_text
from pages.lesson.plane import boundary_setting, slice_of
from pages.lesson.results import Results
from pages.locale import _, language
from pages.player import files
from pages.player.packing import pack
from pages.player.scene import Frame, Scene
from pages.pruning.decisions import decisions_scene
from pages.pruning.scene import pruning_scene, slider_stops
from pages.sharing.shown import chosen_replay
from pages.sharing.titles import lesson_title
from pages.step_through.scene import growth_scene
from sample_data import SAMPLES

# The steps of a lecture-sized table are light; those of a larger one each hold two charts of its rows.
MOST_LIGHT_STEPS, MOST_STEPS = 2000, 200
_HERE = Path(__file__).parent


@dataclass(frozen=True)
class _Tab:
    title: str
    scene: Scene
    left_out: str = ""
    start: int = 0


def handout(results: Results) -> str:
    if is_ensemble(results.lesson):
        tabs = _of_ensemble(results)
    else:
        tabs = [_growth(results), _boundaries(results), _pruning(results)]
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
            sections=Markup().join(map(_section, tabs)),
            credit=_credit(results),
            plotly=Markup(files.plotly_bundle().decode()),
            script=Markup(files.SCRIPT + script),
        )
    )


def _of_ensemble(results: Results) -> list[_Tab]:
    """Every round in brief, if there are too many steps to work each of them out."""
    rounds, growth = ensemble_scene(results), _growth(results)
    if rounds.length > MOST_STEPS:
        rounds = ensemble_scene(results, detailed=False)
    return [
        _within(MOST_STEPS, _("Ensembles"), rounds, finished=1),
        replace(growth, left_out=f"{member_text(results)} {growth.left_out}".strip()),
    ]


def _growth(results: Results) -> _Tab:
    replay = chosen_replay(results)
    scene = growth_scene(replay, results.problem.target, live=False)
    finished = sum(replay[n].stage in (Stage.GROWN, Stage.PRUNED) for n in range(len(replay))[-2:])
    return _within(MOST_LIGHT_STEPS if replay.one_by_one else MOST_STEPS, _("Step through"), scene, finished)


def _within(most: int, title: str, scene: Scene, finished: int) -> _Tab:
    """A long scene keeps its first steps, and the last ones, which show the `finished` tree."""
    if scene.length <= most:
        return _Tab(title, scene)
    kept = [*range(most - finished), *range(scene.length - finished, scene.length)]
    left_out = _(
        "This file holds the first {kept} of {total} steps, and then the end. The app has them all."
    ).format(kept=most - finished, total=scene.length)

    def frame(number: int) -> Frame:
        whole = scene.frame(kept[number])
        # A skip back from the ending would aim at a step that is not here.
        return replace(whole, skips=[(min(back, max(number - 1, 0)), on) for back, on in whole.skips])

    return _Tab(title, replace(scene, length=most, frame=frame), left_out)


def _boundaries(results: Results) -> _Tab:
    setting = boundary_setting(results) if results.choice is None else slice_of(results, results.chosen_tree)
    scene, sizes = boundaries_scene(setting), int((~setting.tree.is_leaf).sum()) + 1
    return _Tab(_("Boundaries"), scene, _some_trees(scene.length, sizes))


def _pruning(results: Results) -> _Tab:
    if decisions := results.decisions:
        scene = decisions_scene(slice_of(results, decisions.grown), decisions)
        tab = _within(MOST_STEPS, _("Pruning"), scene, finished=1)
        return replace(tab, start=min(results.choice or 0, tab.scene.length - 1))
    path = results.path
    stops = slider_stops(path, results.step)
    scene = pruning_scene(slice_of(results, path.tree), path, stops)
    return _Tab(_("Pruning"), scene, _some_trees(len(stops), len(path)), stops.index(results.step))


def _some_trees(kept: int, total: int) -> str:
    words = _("The slider stops at {kept} of the {total} trees, among them the smallest ones.")
    return words.format(kept=kept, total=total) if kept < total else ""


def _section(tab: _Tab) -> Markup:
    stretch = pack(tab.scene, count=tab.scene.length)
    data = {"id": 1, "cue": 1, "start": tab.start, "stretch": stretch, "labels": files.labels()}
    # In a user's text, "</script" would end the element and "<!--" would hide its end.
    inert = re.sub("<(?=[/!])", r"\\u003c", json.dumps(data, ensure_ascii=False))
    note = Markup('<p class="sl-left-out">{}</p>').format(tab.left_out) if tab.left_out else ""
    section = Markup('<section hidden>{}{}<script type="application/json">{}</script></section>')
    return section.format(note, Markup(files.HTML), Markup(inert))


def _credit(results: Results) -> str:
    source, made = results.lesson.data.source, _("Made with SplitLab.")
    if not isinstance(source, Sample):
        return made
    return f"{made} " + _("Source: {credit}").format(credit=_(SAMPLES[source.id].credit))
