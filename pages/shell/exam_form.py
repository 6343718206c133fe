"""The Practice page's form for instructors. It stands here since it needs the exports.

What is filled in is the tab's work, which no link or lesson file holds. The files stay in this session.
"""

import secrets
from collections.abc import Hashable
from functools import partial

import streamlit as st

from engine.practice.exam import MOST_VARIANTS, Exam, ExamRefusal
from engine.practice.sheet import MIXED, ExerciseKind
from pages.common.controls import view, work
from pages.common.controls.downloads import download
from pages.common.documents.typesetting import CannotTypeset
from pages.common.lesson.costs import duration_text
from pages.common.lesson.results import Results
from pages.common.locale import LANGUAGES, _, language
from pages.common.wording import escaping
from pages.common.wording.phrases import phrase
from pages.exports.exam import FORMATS, ExamFormat, WrittenExam, seed_warning, size_text, write_exam
from pages.practice.display import PRACTICE
from pages.practice.wording import KINDS, SHEET_MEASURE_NAMES

_USUAL_VARIANTS = 30
_OFFERED_SEED = "exam.offered_seed"
_MAKING, _MADE = "exam_making", "exam_made"


def show(results: Results) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader(_("Set graded homework or an exam"), anchor=False)
        st.button(_("Back to the exercises"), icon=":material/arrow_back:", on_click=_close)
    st.caption(
        _("Variants for Moodle or Canvas to draw and mark, or to print. No sheet number leads to them.")
    )
    what, how = st.columns(2, gap="large")
    with what:
        kinds, measure, own = _pick_kinds(), _pick_measure(), _pick_table(results)
    with how:
        chosen, variants, seed = _pick_format(), _pick_variants(), _pick_seed()
        try:
            exam = Exam(seed, variants, kinds, measure)
        except ExamRefusal as refusal:
            _set_making(False)
            st.info(phrase(refusal))
        else:
            _offer(exam, chosen, own)


def _close() -> None:
    _set_making(False)
    view.forget(PRACTICE.tab_key)


def _pick_kinds() -> tuple[ExerciseKind, ...]:
    names = {kind.value: _(name) for kind, name in KINDS.items()}
    chosen = work.control(
        st.pills,
        _("Kinds of exercise"),
        key="exam.kinds",
        default=list(names),
        options=list(names),
        format_func=names.get,
        selection_mode="multi",
        wrap=True,
    )
    with st.container(horizontal=True):
        st.button(_("Choose all"), type="tertiary", on_click=work.put, args=("exam.kinds", None))
        st.button(_("Choose none"), type="tertiary", on_click=work.put, args=("exam.kinds", []))
    return tuple(kind for kind in ExerciseKind if kind in chosen)


def _pick_measure() -> str:
    names = {measure: _(name) for measure, name in SHEET_MEASURE_NAMES.items()}
    label = _("Measure of impurity")
    return work.control(
        st.selectbox, label, key="exam.measure", default=MIXED, options=list(names), format_func=names.get
    )


def _pick_table(results: Results) -> Results | None:
    names = {"invented": _("Invented"), "own": _("Excerpts of the table in the sidebar")}
    chosen = work.control(
        st.radio,
        _("Tables"),
        key="exam.tables",
        default="invented",
        options=list(names),
        format_func=names.get,
        horizontal=True,
    )
    if chosen == "invented":
        return None
    st.caption(_("Students will see some of its training rows. To use your own, upload it on the Data page."))
    return results


def _pick_format() -> ExamFormat:
    titles = {name: each.title for name, each in FORMATS.items()}
    chosen = work.control(
        st.radio,
        _("Format"),
        key="exam.format",
        default="moodle",
        options=list(titles),
        format_func=titles.get,
        horizontal=True,
    )
    return FORMATS[chosen]


def _pick_variants() -> int:
    return work.control(
        st.number_input,
        _("Variants of each kind"),
        key="exam.variants",
        default=_USUAL_VARIANTS,
        min_value=1,
        max_value=MOST_VARIANTS,
        width=200,
    )


def _pick_seed() -> str:
    if work.get(_OFFERED_SEED) is None:
        work.put(_OFFERED_SEED, "-".join(secrets.token_hex(3) for _group in range(4)))
    offered = work.get(_OFFERED_SEED)
    seed = work.text(st.text_input, _("Private seed"), key="exam.seed", default=offered, autocomplete="off")
    st.caption(
        _(
            "Copy it and keep it secret: only this tab has it, and no link or file does. With the same "
            "seed and choices you get the same exam again. For another exam, change it."
        )
    )
    if warning := seed_warning(seed):
        st.warning(warning)
    return seed


def _set_making(making: bool) -> None:
    st.session_state[_MAKING] = making


def _offer(exam: Exam, chosen: ExamFormat, own: Results | None) -> None:
    """Files are on offer only while the form says what they were made from."""
    request: Hashable = exam, chosen.title, own and own.lesson.data, language.get()
    place = st.empty()
    if st.session_state.get(_MAKING):
        with place.container(horizontal=True, vertical_alignment="center"):
            st.caption(_("Making the exam…"), width=200)  # so that a double click does not land on Stop
            st.button(_("Stop"), on_click=_set_making, args=(False,))
        st.session_state[_MADE] = request, _made(exam, chosen, own)
        _set_making(False)
    made_for, made = st.session_state.get(_MADE, (None, None))
    with place.container():
        if made_for != request:
            _ask(exam, chosen)
        elif isinstance(made, WrittenExam):
            _show_files(made, chosen)
        else:
            st.error(escaping.label(made))


def _made(exam: Exam, chosen: ExamFormat, own: Results | None) -> WrittenExam | str:
    """The files, or why there are none."""
    try:
        return write_exam(exam, chosen.files, own)
    except ExamRefusal as refusal:
        return phrase(refusal)
    except CannotTypeset as refusal:
        return str(refusal)


def _ask(exam: Exam, chosen: ExamFormat) -> None:
    words = _("It will be in the app's language: {language}.").format(language=LANGUAGES[language.get()])
    if (needed := chosen.estimate(exam)).is_long:
        words += " " + _("It can take about {time}.").format(time=duration_text(needed.seconds))
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button(_("Make the exam"), type="primary", on_click=_set_making, args=(True,))
        st.caption(words)


def _show_files(made: WrittenExam, chosen: ExamFormat) -> None:
    with st.container(horizontal=True, gap="xsmall"):
        for file, content in zip(chosen.files, made.contents, strict=True):
            label = f"{_(file.label)} · {size_text(content)}"
            download(label, partial(bytes, content), f"exam{file.ending}", file.mime)
    for remark in made.remarks:
        st.warning(escaping.label(remark))
    st.caption(escaping.label(_(chosen.next_step)))
