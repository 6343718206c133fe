"""The pages' scenes for a player with no app behind it: the offline page, a notebook, a course's site."""

from dataclasses import dataclass, replace

from engine.explain.replay import Replay, Stage
from pages.boundaries import display as boundaries
from pages.common.lesson.plane import boundary_results
from pages.common.lesson.playback import Playback
from pages.common.lesson.results import Results
from pages.common.locale import _
from pages.common.player.excerpt import excerpt
from pages.common.player.scene import Scene
from pages.ensembles import display as ensembles
from pages.exports.shown import chosen_replay
from pages.pruning.display import pruning_playback
from pages.registry import PAGES
from pages.step_through.display import growth_playback

# The steps of a lecture-sized table are light; those of a larger one each hold two charts of its rows.
MOST_LIGHT_STEPS, MOST_STEPS = 2000, 200


@dataclass(frozen=True)
class Tab:
    title: str
    scene: Scene
    note: str = ""  # plain text, shown above the player
    start: int = 0
    light: bool = False  # whether many steps fit in a file
    ending: int = 1  # the last steps, which show the finished model


def tab_of(page: str, playback: Playback, step: int | None = None) -> Tab:
    scene = playback.build()
    start = min(playback.start if step is None else step, scene.length - 1)
    return Tab(_(PAGES[page].title), scene, playback.caption, start)


def growth_tab(playback: Playback, replay: Replay, step: int | None = None) -> Tab:
    ending = sum(replay[n].stage in (Stage.GROWN, Stage.PRUNED) for n in range(len(replay))[-2:])
    return replace(tab_of("", playback, step), light=replay.one_by_one, ending=ending)


def lesson_tabs(results: Results) -> list[Tab]:
    """How the chosen model was made, in whole scenes."""
    replay = chosen_replay(results)
    growth = growth_tab(growth_playback(results, replay), replay)
    return (
        [_rounds(results), growth]
        if results.lesson.descriptor.rounds
        else [growth, _boundaries(results), _pruning(results)]
    )


def shortened(tab: Tab, most: int | None = None) -> Tab:
    """A long scene keeps a run of steps that holds its start, and its ending."""
    most, total = most or (MOST_LIGHT_STEPS if tab.light else MOST_STEPS), tab.scene.length
    if total <= most:
        return tab
    run, end = most - tab.ending, total - tab.ending
    first = 0 if tab.start < run * 3 // 4 or tab.start >= end else min(tab.start - run // 4, end - run)
    kept = [*range(first, first + run), *range(end, total)]
    words = _("This file holds the first {kept} of {total} steps, and then the end. The app has them all.")
    if first:
        words = _("This file holds steps {first} to {last} of {total}, and the end. The app has them all.")
    words = words.format(kept=run, first=first + 1, last=first + run, total=total)
    return replace(_noted(tab, words), scene=excerpt(tab.scene, kept), start=kept.index(tab.start))


def _noted(tab: Tab, note: str) -> Tab:
    return replace(tab, note=f"{tab.note} {note}".strip())


def _rounds(results: Results) -> Tab:
    """Every round in brief, if there are too many steps to work each of them out."""
    usual, brief = (
        ensembles.ensembles_playback(results, view) for view in ({}, {ensembles.DETAIL: "rounds"})
    )
    assert usual and brief
    tab = tab_of("ensembles", usual)
    return tab if tab.scene.length <= MOST_STEPS else tab_of("ensembles", brief)


def _boundaries(results: Results) -> Tab:
    view, pruned = {boundaries.SHOW: boundaries.ONE_TREE}, results.choice is not None
    tab = tab_of("boundaries", boundaries.boundaries_playback(results, view, pruned=pruned))
    tree = results.chosen_tree if pruned else boundary_results(results).tree
    return _some_trees(tab, int((~tree.is_leaf).sum()) + 1)


def _pruning(results: Results) -> Tab:
    if not results.decisions and results.pruning not in results.path_methods:
        results = results.pruned_by(results.path_methods[0])
    playback = pruning_playback(results, {}, validate=False)
    assert playback
    tab = tab_of("pruning", playback)
    return tab if results.decisions else _some_trees(tab, len(results.path))


def _some_trees(tab: Tab, total: int) -> Tab:
    words = _("The slider stops at {kept} of the {total} trees, among them the smallest ones.")
    return _noted(tab, words.format(kept=tab.scene.length, total=total)) if tab.scene.length < total else tab
