"""C4.5's data files: a row may end in a full stop, and a bar starts a comment."""

import re

from engine.reading.notes import Note, Remark

_COMMENT = re.compile(r"(?:^|(?<=[\s.]))\|.*", re.MULTILINE)
_FULL_STOP = re.compile(r"(?<=[^\s.,])[ \t]*+\.[ \t]*+$", re.MULTILINE)
_SAMPLE = 200_000  # characters


def without_c45_marks(text: str) -> tuple[str, list[Note]]:
    """Any other text comes back as it is. Every line keeps its number."""
    if not (("|" in text or ".\n" in text or text.endswith(".")) and _is_c45(text[:_SAMPLE])):
        return text, []
    return _FULL_STOP.sub("", _COMMENT.sub("", text)), [Note(Remark.C45_MARKS)]


def _is_c45(sample: str) -> bool:
    """Other files have bars and stops within their cells, as in "Drama | War" and "Smith Jr."."""
    lines = [line.strip() for line in sample.split("\n") if line.strip()]
    rows = [row for line in lines if (row := _COMMENT.sub("", line).rstrip())]
    if (
        '"' in sample
        or len(rows) < 2
        or any("," not in row or ";" in row or "\t" in row for row in rows[:-1])
    ):
        return False
    if len({row.count(",") for row in rows[:-1]}) > 1:
        return False
    endings = [row.rpartition(",")[2].strip() for row in rows]
    classes = [_FULL_STOP.sub("", ending) for ending in endings]
    stopped = {label for label, ending in zip(classes, endings, strict=True) if label != ending}
    has_comment_lines = len(rows) < len(lines)
    has_no_header = classes[0] in classes[1:]
    few_comments = 0 < sum("|" in line for line in lines) <= len(lines) / 2
    return (
        has_comment_lines or bool(stopped & {*endings}) or (has_no_header and bool(stopped or few_comments))
    )
