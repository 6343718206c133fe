"""What a page declares of itself. The app, the site, the exports and the course checker all read this."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

from markupsafe import Markup

from pages.common.figures.blocks import Block
from pages.common.lesson.playback import Clip, Playback
from pages.common.lesson.results import Results
from pages.common.lesson.view import Choice, Key, View
from pages.common.locale import N_

# The navigation's menus. The pages that build a model, and Practice, stand before them, in plain view.
USING, THEORY = N_("Use and judge"), N_("Theory")
CLOSED = "none"  # no section is open
_ANYWHERE = "given"  # the prefix for a tree with no table, which shows on any page


@dataclass(frozen=True)
class Exercises:
    html: Markup


Content = Playback | Sequence[Block] | Exercises | None  # None for what only the app can show
Display = Callable[[Results, View], Content]


@dataclass(frozen=True)
class Tab:
    """`widgets` names a function in the page's folder, as "module:function", since it needs Streamlit.

    Widgets that need what stands above the pages, such as the exports, are named in full, from "pages.".

    The app calls it with the results and, if there is a `display`, with a function that gives the display
    for the present view, to which it may pass further keywords. With no widgets, the display stands alone.
    """

    id: str = ""  # links store it; a page's only tab needs no id and no title
    title: str = ""
    display: Display | None = None  # what it shows, in the app and out of it
    widgets: str = ""
    stand_in: Display | None = None  # for a tab that is all widgets: what takes their place out of the app
    player: str = ""  # the name of its playback, if it has one
    step_key: str | None = "step"  # of that player's position in a link; None if the lesson holds it
    offered: Callable[[Results], bool] = lambda results: True


class Subject(Enum):
    """What a screen is about, and so what a static page names as its source."""

    EXAMPLE = auto()  # of its own
    TABLE = auto()
    MODEL = auto()


@dataclass(frozen=True)
class Page:
    folder: str
    path: str  # links store it
    title: str
    tabs: Sequence[Tab]
    header: str = ""  # names the widgets above the tabs, which take the results
    sections: Sequence[Tab] = ()  # below a single tab or in its place; only the app opens one
    prefix: str = ""  # of its view keys, if that is not its path
    shared_keys: Sequence[Key[Any]] = ()  # of another page, which this one reads too
    group: str = ""  # under which the navigation lists it
    listed: bool = True  # in the navigation; if not, it cannot be a course's stop either
    uses_method: bool = True  # if not, the sidebar does not offer one
    waits_for_model: bool = True  # if it uses a method: the app asks before it grows a slow model
    needs_target: bool = True  # after an upload, the app asks for the target in its place
    subject: Callable[[View], Subject] = lambda view: Subject.MODEL
    # The lesson whose chosen tree is the one on the page, since that is the one that its downloads hold.
    shown: Callable[[Results, View], Results] = lambda results, view: results
    # Its part in the story of how the chosen model was made, for the offline page and the notebook.
    recap: Callable[[Results], Clip | None] = lambda results: None
    recap_first: bool = False  # otherwise the parts are in the order of the pages
    # If links carry a sheet of exercises for it: which of these parameters it would ignore.
    check_sheet: Callable[[Mapping[str, str]], list[str]] | None = None
    tab_key: Choice = field(init=False)  # the open tab or section

    def __post_init__(self) -> None:
        if not self.tabs:
            return  # nothing can be open, so it declares no key
        ids = [CLOSED, *(each.id for each in self.sections)] if self.sections else [t.id for t in self.tabs]
        object.__setattr__(self, "tab_key", Choice(f"{self.prefix or self.path}.tab", [*filter(None, ids)]))

    @property
    def players(self) -> dict[str, str]:
        """Their names, by the key of each one's step in a link."""
        return {tab.step_key: tab.player for tab in self.tabs if tab.player and tab.step_key}

    @property
    def has_sheet(self) -> bool:
        return self.check_sheet is not None

    def uses_table(self, view: View) -> bool:
        """If not, the sidebar does not offer one."""
        return self.uses_method or self.subject(view) is not Subject.EXAMPLE

    def holds(self, name: str) -> bool:
        """Whether a link to this page carries the view key of that name."""
        is_shared = any(key.name == name for key in self.shared_keys)
        return is_shared or name.startswith((f"{self.prefix or self.path}.", f"{_ANYWHERE}."))

    def tabs_on_offer(self, results: Results) -> dict[str, Tab]:
        return {tab.id: tab for tab in self.tabs if tab.offered(results)}

    def open_tab(self, results: Results, view: View) -> Tab:
        tabs = self.tabs_on_offer(results)
        return tabs[view.among(self.tab_key, tabs)]
