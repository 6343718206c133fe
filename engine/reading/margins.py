"""Lines around a table that are not part of it: a title, a row of units, a total, a source."""

import re

import numpy as np

from engine.reading.columns import is_missing
from engine.reading.header import evidence
from engine.reading.notes import Note, Remark
from engine.reading.numbers import is_number, matches
from engine.reading.records import MARGIN, Mask, Records

_COMMENT = re.compile(
    r"(#|//|\*+) \D|©|```|(data )?(sources?|fuentes?|fonte|notes?|notas?) ?:", re.IGNORECASE
)
_TOTAL = re.compile(r"(grand )?total(s|es| general)?:?", re.IGNORECASE)
# Labels too, as in alta, media, baja, so these end a table only below numbers.
_SUMMARY = re.compile(r"(average|mean|sum|promedio|media|suma):?", re.IGNORECASE)
_DASHES = ("-", "–", "—")
_RULE = re.compile(r":?[-=+]{3,}:?")
_SHORT_RULE = re.compile(r":?(?:[-=]|[-=+]{2,}):?")
_DOTS = re.compile(r"(?:\.\. )?(?:(?:\.{3,}+|[…⋮⋯]++) ?)++")  # pandas has only two under a short index
_MOST_TYPED_ROWS = 2000


def without_margins(records: Records, sparse: bool) -> tuple[Records, list[Note]]:
    notes = []
    if (filler := _filler_rows(records)).any() and not filler.all():
        notes.append(note_on_rows(Remark.FILLER_SKIPPED, records[filler]))
        records = records[~filler]
    width = round(np.percentile(records.extents[: 10 * MARGIN], 75, method="lower"))
    if n_title := _count_title_rows(records, width):
        notes.append(note_on_rows(Remark.TITLE_SKIPPED, records[:n_title]))
        records = records[n_title:]
    if names := _names_of_two_rows(records):
        notes.append(Note(Remark.HEADER_JOINED, line=int(records.lines[0]), count=2))
        records = records[1:].headed(names)
    elif not sparse and _has_group_heading(records):
        notes.append(note_on_rows(Remark.GROUP_HEADING_SKIPPED, records[:1]))
        records = records[1:]
    if n_footer := _count_footer_rows(records, width, sparse):
        notes.append(note_on_rows(Remark.FOOTER_SKIPPED, records[-n_footer:]))
        records = records[:-n_footer]
    if _has_subheading(records):
        notes.append(note_on_rows(Remark.SUBHEADING_SKIPPED, records[1:2]))
        records = records[np.arange(len(records)) != 1]
    return records, notes


def note_on_rows(remark: Remark, rows: Records) -> Note:
    return Note(remark, line=int(rows.lines[0]), count=len(rows), texts=(" ".join(rows.filled(0)),))


def _filler_rows(records: Records) -> Mask:
    """Rules, and the dots that stand for rows left out. Only a table from a document has them."""
    filler = np.zeros(len(records), dtype=bool)
    if len(records) <= _MOST_TYPED_ROWS:
        for position in np.flatnonzero(matches(records.column(0), r"^\s*(?:[-=+:.…⋮⋯]|$)")).tolist():
            filled = records.filled(position)
            drawn = all(map(_SHORT_RULE.fullmatch, filled)) and any(map(_RULE.fullmatch, filled))
            filler[position] = drawn or (
                _DOTS.fullmatch(" ".join(filled)) is not None
                and len(filled) in (1, len(records.row(position)))
            )
    return filler


def _names_of_two_rows(records: Records) -> list[str]:
    """Some names are two rows tall, and another stands over several columns, whose own names are below."""
    if len(records) < 4:
        return []
    width = int(records.extents[: 10 * MARGIN].max())
    upper, lower = (records.row(0) + [""] * width)[:width], records.row(1)[:width]
    if len(lower) < width or any(map(is_number, upper)):
        return []
    tall = [bool(above) and below in ("", above) for above, below in zip(upper, lower, strict=True)]
    own = [place for place in range(width) if not tall[place]]
    spans = any(place - 1 in own and upper[place - 1] and not upper[place] for place in own)
    names, body = [lower[place] for place in own], records[2 : 10 * MARGIN]
    codes = names in ([str(first + n) for n in range(len(own))] for first in (0, 1))  # of classes
    is_data = any(is_number(lower[place]) or lower[place] in body.texts(place) for place in own)
    if not (any(tall) and spans and all(names)) or (is_data and not codes):
        return []
    return [below or above for above, below in zip(upper, lower, strict=True)]


def _has_group_heading(records: Records) -> bool:
    """A name that was merged over several columns leaves a gap after it, and their own names are below."""
    if len(records) < 4:
        return False
    first, second = records.row(0), records.row(1)
    gaps = [place for place in range(1, len(first)) if first[place - 1] and not first[place]]
    if not any(place < len(second) and second[place] for place in gaps) or any(
        map(is_number, first + second)
    ):
        return False
    found = evidence(records[1:])
    return not found.known_labels and found.new_labels + found.words_over_numbers >= max(2, len(second) - 1)


def _count_title_rows(records: Records, width: int) -> int:
    """The less a row looks like a title, the surer the header below it has to be."""
    n_title = 0
    for position in range(min(MARGIN, len(records) - 2)):
        filled, below = records.filled(position), records[position + 1 :]
        cut_short = records.widths[position] < width
        lone = len(filled) == 1 < width and not is_number(filled[0])
        comment = _COMMENT.match(filled[0]) and (cut_short or len(filled) < width or ":" in filled[0])
        set_apart = below.lines[0] > records.lines[position] + 1
        if not (len(filled) < width or comment or (set_apart and " " in filled[0])):
            break
        if position == n_title and (comment or (lone and (" " in filled[0] or (cut_short and width > 2)))):
            n_title += 1
        if len(below.filled(0)) > max(1, width / 2) and not _COMMENT.match(below.filled(0)[0]):
            found = evidence(below)
            sure = found.words_over_numbers > len(found.numbers) + found.known_labels
            fuller = len(below.filled(0)) >= len(filled)
            sparse = len(filled) <= width / 2 or comment
            if fuller and (sure or (found.of_header and sparse and (lone or not found.numbers))):
                return position + 1
    return n_title


def _count_footer_rows(records: Records, width: int, sparse: bool) -> int:
    """A footer is a remark or a total, and starts with text that stands nowhere else in its column."""
    for n_footer in range(min(MARGIN, len(records) - 2)):
        position = len(records) - 1 - n_footer
        row, filled = records.row(position), records.filled(position)
        text, place = filled[0], row.index(filled[0])
        above = records[max(1, position - 200) : position].texts(place)
        lone_number = not (sparse or n_footer) and len(row) == 1 < width and text.isdecimal()
        may_start_a_row = records.lines[-1] == records.lines[-2] + 1 and any(map(is_number, above))
        if lone_number and not may_start_a_row:
            continue  # a page's number
        if is_number(text) or text in above or any(records.row(0)[:place]):
            return n_footer
        # A cell with a line break makes its row span two lines, so one jump among even steps is a blank line.
        steps = np.diff(records.lines[max(0, position - MARGIN) : position + 1])
        set_apart = np.sum(steps > 1) == np.sum(steps[-4:] > 1) == 1
        prose = " " in text and sum(" " in cell for cell in above) < len(above) / 2
        if len(filled) == 1 < width:
            remark = prose or set_apart or (" " in text and len(row) == 1)
        else:
            remark = len(filled) < width and " " in text and (set_apart or text.count(" ") > 2) and prose
        labels, numbers = _cells_that_fit(records[max(1, position - 200) : position], row)
        if labels:
            return n_footer
        if not set_apart and len(row) >= width and (sparse or numbers):
            remark = False
        remark |= n_footer == 0 and len(row) == 1 < width  # a stray word
        summary = _SUMMARY.fullmatch(text) and all(is_number(cell) or is_missing(cell) for cell in above)
        if not (remark or summary or _COMMENT.match(text) or _TOTAL.fullmatch(text)):
            return n_footer
    return max(0, min(MARGIN, len(records) - 2))


def _cells_that_fit(above: Records, row: list[str]) -> tuple[int, int]:
    """How many of the row's cells repeat a label of their column, and how many are numbers below numbers."""
    labels = numbers = 0
    for place, cell in enumerate(row):
        if is_number(cell):
            numbers += any(map(is_number, above.texts(place)))
        elif not is_missing(cell):
            labels += cell in above.texts(place)
    return labels, numbers


def _has_subheading(records: Records) -> bool:
    """Whether the second row is a line drawn under the header, or gives the units of the numbers."""
    if len(records) < 3 or any(map(is_number, records.row(0))):
        return False
    filled = records.filled(1)
    if len(filled) > 1 and all(map(_RULE.fullmatch, filled)):
        return True
    if any(map(is_number, filled)):
        return False
    found = evidence(records[1:])
    units = [cell for cell in filled if cell not in _DASHES]  # a dash stands for no unit
    return not found.known_labels and found.words_over_numbers >= (2 if len(units) > 1 else 1)
