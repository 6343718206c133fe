"""What a screen shows with no app behind it: its page's player, a still figure or a sheet of exercises."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from markupsafe import Markup

from pages.boundaries.display import boundaries_playback
from pages.categories.display import categories_display
from pages.common.figures.blocks import Block
from pages.common.formats.screen import Screen
from pages.common.lesson.playback import Playback
from pages.common.lesson.results import Results
from pages.compare.display import compare_display
from pages.data.display import table_figure
from pages.ensembles import display as ensembles
from pages.evaluate.display import evaluate_display
from pages.exports.offline import Tab, growth_tab, lesson_tabs, tab_of
from pages.impurity.display import impurity_display
from pages.practice.offline import exercises_html
from pages.practice.sheet_link import read_sheet
from pages.predict.display import case_text, predict_playback
from pages.pruning.display import pruning_playback
from pages.registry import PAGES
from pages.step_through.asking import asker
from pages.step_through.display import growth_playback, opened_candidate


@dataclass(frozen=True)
class Exercises:
    html: Markup


def screen_content(
    screen: Screen, results: Results, asks: bool = True
) -> Tab | Exercises | Sequence[Block] | None:
    """As the app would open it. None for what only the app can show. Raises Unsuitable."""
    if screen.page == "practice":
        html = exercises_html(results, read_sheet(screen.sheet)[0], screen.steps.get("step", 0))
        return Exercises(html) if html else None
    if screen.page == "":
        replay, step = results.replay, screen.steps.get("step", 0)
        opened = opened_candidate(replay, screen.view, step)
        return growth_tab(
            growth_playback(results, replay, opened, asker(replay, live=False) if asks else None),
            replay,
            step,
        )
    if not isinstance(shown := _display(screen, results), Playback):
        return shown or None
    steps = {player: screen.steps.get(key) for key, player in PAGES[screen.page].players.items()}
    return tab_of(screen.page, shown, steps.get(shown.name))


def screen_tabs(screen: Screen, results: Results) -> list[Tab]:
    """The offline page's tabs, after the screen's own player if it has one."""
    own = (
        screen_content(screen, results, asks=False)
        if PAGES[screen.page].players or screen.page == "pruning"
        else None
    )
    first = [own] if isinstance(own, Tab) else []
    return first + [tab for tab in lesson_tabs(results) if not first or tab.title != first[0].title]


def _display(screen: Screen, results: Results) -> Playback | Sequence[Block] | None:
    view = screen.view
    match screen.page:
        case "data":
            return table_figure(results)
        case "boundaries":
            return boundaries_playback(results, view)
        case "pruning":
            return pruning_playback(results, view)
        case "ensembles":
            return ensembles.ensembles_playback(results, view)
        case "predict":  # the app has the case's values in boxes beside the player
            playback = predict_playback(results, view)
            return playback and replace(playback, caption=case_text(results, view))
        case "evaluate":
            return evaluate_display(results, view)
        case "compare":
            return compare_display(results, view)
        case "impurity":
            return impurity_display(view)
        case "categories":
            return categories_display(results, view)
    return None


def uses_model(screen: Screen) -> bool:
    own_example = screen.view.get(ensembles.SHOW) == ensembles.EXERCISE
    return PAGES[screen.page].uses_method and screen.page not in ("data", "compare") and not own_example


def uses_table(screen: Screen) -> bool:
    if screen.page == "practice":
        return read_sheet(screen.sheet)[0].own_table
    return uses_model(screen) or screen.page in ("data", "compare", "categories")
