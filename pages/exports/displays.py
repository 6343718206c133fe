"""What the pages show with no app behind them: in the offline page, a notebook or a course's site."""

from collections.abc import Sequence
from dataclasses import replace

from pages.common.figures.blocks import Block
from pages.common.formats.screen import Screen
from pages.common.lesson.page import Exercises
from pages.common.lesson.playback import Clip, Playback
from pages.common.lesson.results import Results
from pages.common.lesson.view import View
from pages.common.locale import _
from pages.common.player.excerpt import excerpt
from pages.registry import PAGES


def view_of(screen: Screen, asks: bool = False) -> View:
    players = PAGES[screen.page].players
    steps = {players[key]: step for key, step in screen.steps.items()}
    return View(screen.view, steps, screen.sheet, asks=asks)


def screen_content(
    screen: Screen, results: Results, asks: bool = True
) -> Clip | Exercises | Sequence[Block] | None:
    """As the app would open it. None for what only the app can show. Raises Unsuitable."""
    page, view = PAGES[screen.page], view_of(screen, asks)
    tab = page.open_tab(results, view)
    display = tab.display or tab.stand_in
    content = display(results, view) if display else None
    if isinstance(content, Playback):
        return replace(content.clip(view.steps.get(content.name)), title=_(page.title))
    return content or None


def screen_clips(screen: Screen, results: Results) -> list[Clip]:
    """The `lesson_clips`, after the screen's own player if it has one."""
    plays = PAGES[screen.page].open_tab(results, view_of(screen)).player
    own = screen_content(screen, results, asks=False) if plays else None
    if not isinstance(own, Clip):
        return lesson_clips(results)
    return [own, *(clip for clip in lesson_clips(results) if clip.title != own.title)]


def lesson_clips(results: Results) -> list[Clip]:
    """How the chosen model was made, in whole scenes."""
    pages = sorted(PAGES.values(), key=lambda page: not page.recap_first)
    return [replace(clip, title=_(page.title)) for page in pages if (clip := page.recap(results))]


def shortened(clip: Clip, most: int | None = None) -> Clip:
    """A long scene keeps a run of steps that holds its start, and its ending."""
    most, total = most or clip.most_steps, clip.scene.length
    if total <= most:
        return clip
    run, end = most - clip.ending, total - clip.ending
    first = 0 if clip.start < run * 3 // 4 or clip.start >= end else min(clip.start - run // 4, end - run)
    kept = [*range(first, first + run), *range(end, total)]
    words = _("This file holds the first {kept} of {total} steps, and then the end. The app has them all.")
    if first:
        words = _("This file holds steps {first} to {last} of {total}, and the end. The app has them all.")
    words = words.format(kept=run, first=first + 1, last=first + run, total=total)
    return replace(clip.noted(words), scene=excerpt(clip.scene, kept), start=kept.index(clip.start))
