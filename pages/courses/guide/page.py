"""The guided path: a course's stops, and where one is among them."""

import streamlit as st
from markupsafe import Markup

from pages.common.controls import state, view
from pages.common.controls.static import show_html
from pages.common.lesson.results import Results
from pages.common.locale import _
from pages.common.wording import escaping
from pages.courses.guide.links import list_entry, stop_link
from pages.courses.guide.site_download import offer_site
from pages.courses.on_offer import GIVEN, Place, find_place, load_course, on_offer, places
from pages.registry import COURSE, FINISHED

_COLUMNS = 4


def show(results: Results) -> None:
    courses, here = on_offer(), find_place(state.visit().stop)
    name = view.chosen(COURSE, [here.course_name, *courses] if here else courses)
    course, stops = load_course(courses[name]), places(name)
    st.subheader(escaping.label(course.title), anchor=False)
    if view.get(FINISHED):
        st.success(
            _("You have finished this course. Any of its stops can be opened again."), icon=":material/check:"
        )
    show_html([course.text.html()])
    with st.container(horizontal=True, vertical_alignment="center", gap="medium", key="guide_actions"):
        if here in stops:
            label = _("Continue at stop {number}").format(number=here.number + 1)
            stop_link(here, f"**{label}**", icon=":material/arrow_forward:")
        else:
            stop_link(stops[0], "**" + _("Start the course") + "**", icon=":material/arrow_forward:")
        # An instructor's students are offered no other course than theirs.
        for other in [GIVEN] if GIVEN in courses else courses:
            if other != name:
                label = _("Another course: {title}").format(title=load_course(courses[other]).title)
                st.button(escaping.widget_name(label), type="tertiary", on_click=_show_course, args=(other,))
    for first in range(0, len(stops), _COLUMNS):
        for column, place in zip(st.columns(_COLUMNS), stops[first : first + _COLUMNS], strict=False):
            with column:
                _card(place, here)
    with st.container(horizontal=True, vertical_alignment="center"):
        offer_site(course)


def _show_course(name: str) -> None:
    view.choose(COURSE, name)
    view.forget(FINISHED)


def _card(place: Place, here: Place | None) -> None:
    key = "guide_here" if place == here else f"guide_stop_{place.number}"
    with st.container(gap=None, border=True, height="stretch", key=key):
        stop_link(place, **list_entry(place, here))
        mark = Markup("<b>{}</b> ").format(_("You are here.")) if place == here else ""
        st.html(Markup('<p class="sl-stop-card">{}{}</p>').format(mark, str(place.stop.question)))
