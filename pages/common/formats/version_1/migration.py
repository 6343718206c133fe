"""A version 1 document as today's screen."""

from contextlib import suppress
from dataclasses import replace

from engine.reading import DataError, Kind, Table, apply_edits
from engine.reading.reader import locate, typed
from pages.common.formats.data import wanted_data
from pages.common.formats.screen import Reading, read
from pages.common.formats.values import Document
from pages.common.formats.version_1 import misreadings
from pages.common.formats.version_1.files import OldFile
from pages.common.formats.version_1.question import old_question, with_old_identifiers
from pages.common.formats.version_1.views import with_old_sheet, with_old_view
from pages.common.lesson.data_choice import DataChoice, Upload
from pages.common.lesson.page import Page
from pages.common.lesson.results import Results
from pages.common.locale import N_

MISREAD = N_(
    "An earlier version of SplitLab saved this lesson, and misread part of its table. The table is now "
    "read rightly, so the tree may differ."
)
_BY_ROW = ("cells", "removed")


def read_version_1(document: Document, page: Page, file: OldFile | None) -> Reading:
    """As `read`."""
    least = document.get("min_samples_leaf")
    if isinstance(least, float) and least == 1:  # it was one row, and is now a share: all of them
        document = document | {"min_samples_leaf": 1}
    reading = _with_table(document, page, file) if file else read(document, page)
    screen = with_old_view(reading.screen, Results(reading.screen.lesson, reading.memo))
    return replace(reading, screen=with_old_sheet(screen) if page.has_sheet else screen)


def _with_table(document: Document, page: Page, file: OldFile) -> Reading:
    upload, edition = file
    located = locate(upload.content, upload.options)
    table, lost = typed(located, upload.options), list[str]()
    if misreadings.was_garbled(located, upload.options, edition):
        document = misreadings.ungarbled(document, table, str(located.dialect.encoding))
    if misreadings.rows_have_moved(table, located, edition):
        lost = [key for key in _BY_ROW if key in document]
        document = {key: value for key, value in document.items() if key not in lost}
    old = misreadings.with_old_kinds(table, located, upload.options)
    misread = old is not table or misreadings.was_misread(table, located, upload.options, edition)

    choice = wanted_data(document, upload, table)
    if edition == 1:
        upload, old = _with_fixed_kinds(upload, table, choice), _declared(old)
    question: Document = {}
    with suppress(DataError):  # `read` names the choice that is at fault
        question = old_question(with_old_identifiers(old, located, edition), choice, edition)
    reading = read(question | document, page, upload)
    if "features" not in document:
        reading = _with_features_open(reading)
    return replace(reading, ignored=lost + reading.ignored, note=MISREAD if misread else "")


def _with_features_open(reading: Reading) -> Reading:
    """If today's default gives the same features, they still follow a change of target, as they did."""
    stated = Results(reading.screen.lesson, reading.memo)
    unstated = stated.but(replace(stated.lesson, data=replace(stated.lesson.data, features=None)))
    with suppress(DataError):
        if unstated.train.features == stated.train.features:
            return replace(reading, screen=replace(reading.screen, lesson=unstated.lesson))
    return reading


def _with_fixed_kinds(upload: Upload, table: Table, choice: DataChoice) -> Upload:
    """In edition 1, no edit turned a column of labels into numbers."""
    edited = apply_edits(table, choice.edits)
    kinds: dict[str, Kind] = {
        old.name: old.kind for old in table.columns if edited.column(old.name).kind != old.kind
    }
    return replace(upload, options=replace(upload.options, kinds=(*upload.options.kinds, *kinds.items())))


def _declared(table: Table) -> Table:
    return replace(table, columns=tuple(replace(column, declared=True) for column in table.columns))
