"""The one list of pages. Each is a folder here, whose `page.py` has `show()`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from importlib import import_module

from pages.common.locale import N_


@dataclass(frozen=True)
class Page:
    folder: str
    path: str
    title: str
    players: Mapping[str, str] = field(default_factory=dict)  # by the key of each one's step in a link
    uses_method: bool = True  # if not, the sidebar does not offer one
    listed: bool = True  # in the navigation
    group: str = ""  # under which it is listed

    def show(self) -> None:
        """Imported only now, since links and the command line read this list without Streamlit."""
        import_module(f"pages.{self.folder}.page").show()


_IMPURITY_PLAYERS = {"step": "impurity", "chord_step": "chord", "loss_step": "loss"}
_THEORY = N_("Theory and practice")

PAGES = {
    page.path: page
    for page in (
        Page("data", "data", N_("Data")),
        Page("step_through", "", N_("Step through"), {"step": "growth"}),
        Page("boundaries", "boundaries", N_("Boundaries"), {"step": "boundaries"}),
        Page("pruning", "pruning", N_("Pruning")),  # its position is the lesson's subtree
        Page("ensembles", "ensembles", N_("Ensembles"), {"step": "ensembles"}),
        Page("predict", "predict", N_("Predict"), {"step": "predict"}),
        Page("evaluate", "evaluate", N_("Evaluate"), {"step": "evaluate"}),
        Page("compare", "compare", N_("Compare")),
        Page("impurity", "impurity", N_("Impurity"), _IMPURITY_PLAYERS, uses_method=False, group=_THEORY),
        Page(
            "categories", "categories", N_("Categories"), {"step": "levels"}, uses_method=False, group=_THEORY
        ),
        Page("practice", "practice", N_("Practice"), {"step": "practice"}, uses_method=False, group=_THEORY),
        Page("guide", "guide", N_("Guided path"), listed=False),
    )
}
