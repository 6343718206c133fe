"""Before a job: a small one runs, a long one waits for a click, and one past the limits is refused."""

from collections.abc import Hashable

import streamlit as st

from engine.costs import Estimate, TooLarge
from pages.common.controls import work
from pages.common.lesson.costs import wait_text
from pages.common.lesson.members import is_at_hand, refusal_to_fit, with_one_tree
from pages.common.lesson.results import Results
from pages.common.locale import _
from pages.common.wording import escaping
from pages.common.wording.phrases import phrase


def _asked(job: Hashable) -> str:
    return f"asked.{work.digest(job)}"


def _waits(job: Hashable, needed: Estimate) -> bool:
    return needed.is_long and not needed.is_too_large and not work.get(_asked(job), False)


def _ask(job: Hashable, needed: Estimate) -> None:
    st.info(wait_text(needed))
    label = _("Grow it") if needed.trees == 1 else _("Grow them")
    st.button(label, type="primary", on_click=work.put, args=(_asked(job), True))


def may_run(job: Hashable, needed: Estimate) -> bool:
    """If not, it has put the question or the refusal on the page."""
    if needed.is_too_large:
        st.info(escaping.label(phrase(TooLarge(needed))))
        return False
    if waits := _waits(job, needed):
        _ask(job, needed)
    return not waits


def ask_for_extra(extra: Results) -> None:
    """For a model that a page adds to the lesson's own, and can do without."""
    if extra.is_fitted or not may_run(extra.lesson.fit, extra.estimate()):
        return
    if refusal := refusal_to_fit(extra):
        st.info(escaping.label(phrase(refusal)))


def ask_for_comparison(results: Results) -> None:
    """Only where one full tree is too long a job to be set beside an ensemble unasked."""
    single = with_one_tree(results)
    if not is_at_hand(single):
        with st.popover(_("Compare with one full tree")):
            ask_for_extra(single)


def model_waits(results: Results) -> bool:
    """Whether the lesson's own model takes long, and nobody has asked for it yet."""
    return not results.is_fitted and _waits(results.lesson.fit, results.estimate())


def may_fit(results: Results) -> bool:
    """Raises TooLarge, so that the page offers another model, as for any that cannot be had."""
    results.estimate().check()
    if waits := model_waits(results):
        _ask(results.lesson.fit, results.estimate())
    return not waits
