"""The banner that is shown while someone follows the guided path."""

import streamlit as st
from markupsafe import Markup

from pages.common.controls import state, view
from pages.common.formats.screen import Reading
from pages.common.lesson.data_choice import Source, Upload, source_id
from pages.common.locale import _
from pages.common.wording import escaping
from pages.courses.guide.links import list_entry, stop_link
from pages.courses.on_offer import Place, find_place, places
from pages.registry import COURSE, FINISHED, GUIDE
from pages.shell.address import open_lesson


def banner(path: str) -> None:
    """On another page or with other data, the stop's question would make no sense."""
    if (here := find_place(state.visit().stop)) is None:
        return
    screen = here.stop.screen
    if (path, _table(state.lesson().data.source)) != (screen.page, _table(screen.lesson.data.source)):
        return
    with st.container(key="guide_banner", gap=None):
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            _way(here)
        if here.stop.text:
            st.html(Markup('<div class="sl-stop-text" tabindex="0">{}</div>').format(here.stop.text.html()))
        if here.stop.question or here.stop.note:
            with st.container(
                horizontal=True, vertical_alignment="center", gap="xsmall", key="guide_question"
            ):
                _question(here)


def _table(source: Source) -> object:
    return source if isinstance(source, Upload) else source_id(source)


def _restart(here: Place, label: str, icon: str) -> None:
    """A button, since the link by which one came is not followed twice."""
    reading = Reading(here.screen, [], state.visit().private)
    st.button(label, icon=icon, type="tertiary", on_click=open_lesson, args=(reading,))


def _finish(here: Place) -> None:
    view.choose(COURSE, here.course_name)
    view.choose(FINISHED, True)
    state.visit().stop, state.visit().destination = None, GUIDE.path


def _way(here: Place) -> None:
    """Each popover has a key for each stop, so that none stays open on the way to the next."""
    stops = places(here.course_name)
    title = escaping.widget_name(f"{here.number + 1}/{len(stops)} · {here.stop.title}")
    with (
        st.container(key="guide_title"),
        st.popover(f"**{title}**", type="tertiary", icon=":material/list:", key=f"guide_list_{here.name}"),
        st.container(gap="xxsmall", key="guide_list"),
    ):
        for place in stops:
            (_restart if place == here else stop_link)(place, **list_entry(place, here))
    previous = stops[max(0, here.number - 1)]
    stop_link(previous, _("Previous stop"), disabled=previous == here)
    if here == stops[-1]:
        st.button(_("Finish"), type="primary", on_click=_finish, args=(here,))
    else:
        stop_link(stops[here.number + 1], _("Next stop"))
    st.button(_("Leave"), type="tertiary", on_click=lambda: setattr(state.visit(), "stop", None))


def _question(here: Place) -> None:
    stop = here.stop
    st.html(Markup('<p class="sl-stop-question">{}</p>').format(str(stop.question)))
    if stop.note:
        with st.popover(_("Check your notes"), type="tertiary", key=f"guide_note_{here.name}"):
            st.html(Markup('<div class="sl-stop-answer">{}</div>').format(stop.note.html()))
    if stop.answer:
        with st.popover(_("Answer"), key=f"guide_answer_{here.name}"):
            st.html(Markup('<div class="sl-stop-answer">{}</div>').format(stop.answer.html()))
            if state.lesson().fit != stop.screen.lesson.fit:
                st.caption(_("The answer is for this stop's own data and settings, and yours differ."))
                _restart(here, _("Start this stop again"), icon=":material/replay:")
