"""The reader's notes and refusals in plain text, which may quote the user's own cells."""

from engine.reading import Column, DataError, Dialect, Note, Remark, Table
from engine.reading.counts import Counts
from engine.reading.problem import Problem
from pages.common.locale import N_, _
from pages.common.wording.reading_messages import MESSAGES

_MOST_QUOTED = 8
_LONGEST_QUOTE = 60

SEPARATOR_NAMES = {
    ",": N_("comma"),
    ";": N_("semicolon"),
    "\t": N_("tab"),
    "|": N_("vertical bar"),
    " ": N_("spaces"),
}
DECIMAL_NAMES = {".": N_("point"), ",": N_("comma")}
KIND_NAMES = {"numeric": N_("number"), "categorical": N_("category")}
_ENCODING_NAMES = {
    "mac_roman": "Mac Roman",
    "cp850": "DOS 850",
    "big5": "Big5",
    "cp932": "Shift JIS",
    "cp949": "EUC-KR",
}


def encoding_name(encoding: str) -> str:
    return _ENCODING_NAMES.get(encoding, encoding.upper().replace("_", "-").replace("CP125", "Windows-125"))


def quoted(*texts: str) -> str:
    """A short list of the user's names or cells."""
    shown = [" ".join(text.split()) for text in texts[:_MOST_QUOTED]]
    shown = [text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "…" for text in shown]
    shown = [_("“{text}”").format(text=text) for text in shown]
    return ", ".join(shown + ["…"] * (len(texts) > _MOST_QUOTED))


def note_text(note: Note) -> str:
    if note.kind is Remark.ENCODING:
        return _(MESSAGES[note.kind]).format(name=encoding_name(note.texts[0]), word=quoted(note.texts[1]))
    return _(MESSAGES[note.kind]).format(
        column=quoted(note.column),
        texts=quoted(*note.texts),
        name="".join(note.texts[:1]),  # a format's, and so in no quotes
        line=note.line,
        count=_whole(note.count),
        expected=_whole(note.expected),
    )


def refusal_text(error: DataError) -> str:
    return note_text(error.reason)


def _whole(number: int) -> str:
    """A comma or a point between thousands would be a decimal mark to half of the readers."""
    return f"{number:,}".replace(",", "\u00a0") if number >= 10_000 else str(number)


def size_text(table: Table) -> str:
    return _("Rows: {rows}. Columns: {columns}.").format(
        rows=_whole(len(table.frame)), columns=len(table.columns)
    )


def counts_offer_text(counts: Counts) -> str:
    if len(counts) == 1:
        return _("Does {column} say how many cases each row stands for?").format(column=quoted(*counts))
    return _("Do {columns} count the cases of each class?").format(columns=quoted(*counts))


def counts_text(problem: Problem) -> str:
    sentence = _("A row with k in {columns} is k equal rows. Rows in use: {rows}.")
    if len(problem.counts) > 1:
        sentence = _(
            "The classes are {columns}, and a count of k is k rows of its class. Rows in use: {rows}."
        )
    return sentence.format(columns=quoted(*problem.counts), rows=_whole(len(problem.y) + len(problem.y_test)))


def order_text(problem: Problem) -> list[str]:
    """A line for each ordered feature."""
    return [
        _("The order of {column} is {levels}.").format(
            column=quoted(str(name)), levels=" < ".join(map(quoted, cells.cat.categories))
        )
        for name, cells in problem.X.select_dtypes("category").items()
        if cells.cat.ordered
    ]


def dialect_text(dialect: Dialect) -> str:
    parts = []
    if dialect.format:
        parts.append(_("Format: {name}.").format(name=dialect.format))
    if dialect.sheet is not None:
        parts.append(_("Sheet: {name}.").format(name=quoted(dialect.sheet)))
    if dialect.encoding:
        parts.append(_("Encoding: {name}.").format(name=encoding_name(dialect.encoding)))
    if dialect.separator and dialect.sheet is None:
        parts.append(_("Separator: {name}.").format(name=_(SEPARATOR_NAMES[dialect.separator])))
    parts.append(_("Decimal mark: {name}.").format(name=_(DECIMAL_NAMES[dialect.decimal])))
    parts.append(_("The first row names the columns.") if dialect.header else _("The first row is data."))
    parts.append(
        _("Missing values: {markers}.").format(
            markers=", ".join([_("blank cells"), *map(quoted, dialect.missing_markers)])
        )
    )
    return " ".join(parts)


def values_text(table: Table, column: Column) -> str:
    """A column's range, or its commonest labels with their counts."""
    values = table.frame[column.name]
    if column.distinct == 0:
        return _("empty")
    if column.kind == "numeric":
        mean = (values / values.count()).sum()  # dividing first cannot overflow
        return _("{low:.10g} to {high:.10g}, mean {mean:.6g}").format(
            low=values.min(), high=values.max(), mean=mean
        )
    counts = values.value_counts().head(_MOST_QUOTED)
    shown = [f"{quoted(str(label))} ({count})" for label, count in counts.items()]
    return ", ".join(shown + ["…"] * (column.distinct > len(shown)))


def inspection(table: Table) -> str:
    """How a file was read: what `splitlab inspect` prints."""
    lines = [dialect_text(table.dialect)] if table.dialect else []
    lines += [size_text(table), "", *(_column_line(table, column) for column in table.columns)]
    if table.notes:
        lines += ["", *(f"- {note_text(note)}" for note in table.notes)]
    return "\n".join(map(printable, lines))


def printable(line: str) -> str:
    """A control character in a cell could otherwise command the terminal."""
    return "".join(c if c.isprintable() else " " for c in line)


def _column_line(table: Table, column: Column) -> str:
    parts = [_(KIND_NAMES[column.kind])]
    if column.identifier:
        parts.append(_("looks like an identifier"))
    parts.append(_("missing: {count}").format(count=column.missing))
    if column.kind == "numeric":
        parts.append(_("sum: {total:.12g}").format(total=sum(table.frame[column.name].dropna().tolist())))
    else:
        parts.append(_("levels: {count}").format(count=column.distinct))
    return f"{column.name}: {'; '.join([*parts, values_text(table, column)])}"
