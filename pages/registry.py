"""The one list of pages, in the order of the navigation. It imports no Streamlit."""

from pages.boundaries.display import BOUNDARIES
from pages.categories.display import CATEGORIES
from pages.common.lesson.page import Page, Tab
from pages.common.lesson.view import Flag, Text
from pages.common.locale import N_
from pages.common.player.files import FIGURES_CSS, style_of
from pages.compare.display import COMPARE
from pages.data.display import DATA
from pages.ensembles.display import ENSEMBLES
from pages.evaluate.display import EVALUATE
from pages.given import display as given  # for its view keys, which any page's link may carry
from pages.impurity.display import IMPURITY
from pages.interpret.display import INTERPRET
from pages.practice.display import PRACTICE
from pages.predict.display import PREDICT
from pages.pruning.display import PRUNING
from pages.step_through.display import STEP_THROUGH

__all__ = ["COURSE", "FINISHED", "GUIDE", "PAGES", "STYLE", "given"]

# The guide lists the stops of courses, which stand on this list, so it cannot be declared beside them.
COURSE, FINISHED = Text("guide.course"), Flag("guide.finished")
GUIDE = Page(
    "courses.guide",
    "guide",
    N_("Guided path"),
    [Tab(widgets="page:show")],
    listed=False,
    needs_target=False,
    waits_for_model=False,
)

PAGES = {
    page.path: page
    for page in (
        DATA,
        STEP_THROUGH,
        BOUNDARIES,
        PRUNING,
        ENSEMBLES,
        PRACTICE,
        PREDICT,
        EVALUATE,
        INTERPRET,
        COMPARE,
        IMPURITY,
        CATEGORIES,
        GUIDE,
    )
}
# Of all that a page can show. The shared comes first, so that a page can overrule it.
STYLE = FIGURES_CSS + "".join(style_of(page.folder) for page in PAGES.values())
