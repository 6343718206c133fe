"""Bringing one's own table, and overruling how it is read."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import streamlit as st

from engine.reading import Dialect, Table
from engine.reading.columns import AMBIGUOUS_MARKERS, USUAL_MARKERS
from engine.reading.stored import is_stored
from engine.reading.table import ENCODINGS
from engine.reading.workbook import sheet_names
from pages.common.controls import work
from pages.common.controls.long_reading import do_or_postpone
from pages.common.controls.state import change_data, control, lesson, visit
from pages.common.formats.lesson_file import is_lesson_file
from pages.common.lesson.data_choice import DataChoice, Upload, source_title
from pages.common.locale import _
from pages.common.visit.carrying import revised_text
from pages.common.visit.differences import OWN
from pages.common.wording import escaping
from pages.common.wording.reading import DECIMAL_NAMES, SEPARATOR_NAMES, dialect_text, encoding_name, quoted
from pages.data.target import expect_target

_REFUSED = "refused_upload"
_TEXT = "data.table"


def upload_file() -> None:
    waiting = _("Reading the table…")

    def receive() -> None:
        if file := st.session_state["data_file"]:
            with st.spinner(waiting):
                _load(Upload(file.name, file.getvalue()))

    st.file_uploader(
        _("Or your own file: CSV, text, a workbook, ARFF, .tab, Markdown or LaTeX"),
        key="data_file",
        on_change=receive,
    )


def paste_table() -> None:
    with st.popover(_("Type or paste a table"), width="stretch"), st.form("data_paste", border=False):
        work.text(
            st.text_area,
            _("Paste cells from a spreadsheet, or type one row on each line. Put the column names first."),
            key=_TEXT,
            placeholder=_("hours, coffee, passed\n2, yes, no\n7, no, yes\n5, yes, yes"),
            height=220,
        )
        st.form_submit_button(_("Use this table"), type="primary", on_click=_use_text)
        st.caption(
            _("It may also be in ARFF, Markdown or LaTeX. To type a tree, choose the method “A given tree”.")
        )


def _use_text() -> None:
    upload = Upload("", work.typed(_TEXT).encode(errors="replace"))
    revised = revised_text(visit().shelf.get(OWN, lesson().data), upload)
    if not (revised and change_data(revised)):
        _load(upload)


def _load(upload: Upload) -> None:
    do_or_postpone(lambda: _take(upload))


def _take(upload: Upload) -> None:
    """A refused file is kept as long as its refusal, so that the user can try other options on it."""
    if is_lesson_file(upload.content):
        visit().lesson_file = upload.content
    elif change_data(DataChoice(upload)):
        expect_target()
    else:
        st.session_state[_REFUSED] = (upload, visit().refusal, sheet_names(upload.content))


def retry_refused() -> None:
    upload, refusal, sheets = st.session_state.get(_REFUSED, (None, None, ()))
    if upload is None or refusal is not visit().refusal:
        st.session_state.pop(_REFUSED, None)
        return
    with st.container(border=True):
        message = _("Try reading {name} another way:")
        st.markdown(escaping.label(message.format(name=quoted(source_title(upload)))))
        _layout_options(upload, sheets, None)


def _as_now_read(upload: Upload) -> Upload | None:
    """Another option may have changed since a widget was drawn. None if the file is no longer in use."""
    source = lesson().data.source
    return source if isinstance(source, Upload) and source.content == upload.content else None


def reading_options(upload: Upload, table: Table, target: str) -> None:
    dialect, options = table.dialect, upload.options
    assert dialect is not None

    def reread(kinds: Mapping[str, Any] | None = None, **changes: Any) -> None:
        if not (latest := _as_now_read(upload)):
            return
        old_kinds = dict(latest.options.kinds)
        new_kinds = {**old_kinds, **(kinds or {})}
        new_options = replace(latest.options, kinds=tuple(new_kinds.items()), **changes)
        choice = replace(lesson().data, source=replace(latest, options=new_options))
        retyped = new_kinds.get(target) != old_kinds.get(target)
        change_data(choice.with_target(choice.target) if retyped else choice)

    def retype(numeric: list[str]) -> None:
        changed = [
            column for column in table.columns if (column.kind == "numeric") != (column.name in numeric)
        ]
        kinds = {column.name: "numeric" if column.name in numeric else "categorical" for column in changed}
        reread(kinds)

    def choose_kinds() -> None:
        control(
            st.multiselect,
            _("Columns that hold numbers; the others hold categories"),
            key="data_numeric",
            value=[column.name for column in table.columns if column.kind == "numeric"],
            on_change=retype,
            options=list(table.frame.columns),
            placeholder=_("Choose columns"),
            select_all=False,
            wrap=True,
        )

    if is_stored(upload.content):
        st.caption(
            _("A lesson file or a link holds its table already read. You can still change a column's type.")
        )
        choose_kinds()
        return
    st.text(dialect_text(dialect))
    _layout_options(upload, dialect.sheets, dialect)
    if lesson().data.edits:
        st.caption(_("Another sheet, separator, header or encoding sets your edits aside."))
    left, right = st.columns(2)
    with left:
        marks = {mark: _(name) for mark, name in DECIMAL_NAMES.items()}
        _overrule(_("Decimal mark"), "decimal", marks, options.decimal, lambda mark: reread(decimal=mark))
    with right:
        control(
            st.multiselect,
            _("Cells that mean a missing value, besides blank ones"),
            key="data_missing",
            value=list(dialect.missing_markers),
            on_change=lambda missing_markers: reread(gaps=tuple(map(str.strip, missing_markers))),
            options=list(dict.fromkeys([*USUAL_MARKERS, *AMBIGUOUS_MARKERS, *dialect.missing_markers])),
            accept_new_options=True,
            select_all=False,
            placeholder=_("Choose or type a marker"),
        )
    choose_kinds()
    control(
        st.checkbox,
        _("Merge labels that differ only in capitals or spaces"),
        key="data_merge",
        value=options.merge_labels,
        on_change=lambda merge: reread(merge_labels=merge),
    )


def _layout_options(upload: Upload, sheets: tuple[str, ...], found: Dialect | None) -> None:
    """The options that change which rows and columns there are, so that earlier choices start afresh.

    A table that was read shows what was `found`, so picking the option in use changes nothing.
    """

    def offer(label: str, option: str, names: Mapping[Any, str]) -> None:
        def reload(value: Any) -> None:
            if latest := (_as_now_read(upload) if found else upload):
                _load(replace(latest, options=replace(latest.options, kinds=(), **{option: value})))

        key = f"{'loaded' if found else 'refused'}_{option}"
        _overrule(label, key, names, getattr(found or upload.options, option), reload, automatic=not found)

    with st.container(horizontal=True):
        if sheets:
            offer(_("Sheet"), "sheet", {name: name for name in sheets})
        elif found is None or found.separator:
            offer(_("Separator"), "separator", {mark: _(name) for mark, name in SEPARATOR_NAMES.items()})
        if found is None or found.format not in ("ARFF", "Orange"):
            offer(_("The first row holds"), "header", {True: _("column names"), False: _("data")})
        if upload.name and not sheets and not upload.content.isascii():
            in_use = filter(None, [upload.options.encoding, found.encoding if found else None])
            offer(_("Encoding"), "encoding", {code: encoding_name(code) for code in (*ENCODINGS, *in_use)})


def _overrule(
    label: str,
    key: str,
    names: Mapping[Any, str],
    value: object,
    on_change: Callable[[Any], None],
    automatic: bool = True,
) -> None:
    """A select box whose `automatic` option, None, leaves the decision to the reader."""
    names = {None: _("automatic"), **names} if automatic else names
    values, texts = list(names), list(names.values())
    control(
        st.selectbox,
        label,
        key=f"data_{key}",
        value=values.index(value),
        on_change=lambda position: on_change(values[position]),
        options=range(len(values)),
        format_func=texts.__getitem__,
    )
