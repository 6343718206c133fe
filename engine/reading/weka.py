"""Weka's ARFF. The library is stricter than Weka, so each line is first put in its plainest form."""

import re
from collections.abc import Iterator
from itertools import chain

import arff  # type: ignore[import-untyped]

from engine.reading.notes import Cause, Note, Remark, UnreadableTable
from engine.reading.parsed import Declaration, Parsed
from engine.reading.records import collect
from engine.reading.target import named_as_target

_LONGEST_PREAMBLE = 200_000  # characters
_START = re.compile(r"^[ \t]*+@(?:relation|attribute)\b", re.IGNORECASE | re.MULTILINE)
_DATA = re.compile(r"^[ \t]*+@data[ \t]*+(?:%.*)?$", re.IGNORECASE | re.MULTILINE)
_QUOTED = r"""'(?:[^'\\\n]|\\.)*+'|"(?:[^"\\\n]|\\.)*+\""""
_COMMENT = re.compile(rf"""^((?:[^'"%]|{_QUOTED})*+)(?<![^ \t])%.*""")
_ATTRIBUTE = re.compile(rf"@attribute\s++({_QUOTED}|[^\s{{]++)\s*+(.*)", re.IGNORECASE)
_NUMERIC = re.compile(r"(real|integer|numeric)\b", re.IGNORECASE)
_OUTPUT = re.compile(r"^@outputs?[ \t]+(\S+)", re.IGNORECASE | re.MULTILINE)  # KEEL's way to name the target
_LEVELS = re.compile(r"^[ \t]*+@attribute[^{\n]*+\{[^{}@]*+\}", re.IGNORECASE | re.MULTILINE)
_WEIGHT = re.compile(r"(?<=[,\s])\{\s*+([\d.]++)\s*+\}$")
_WORD = re.compile(rf"{_QUOTED}|\S+")


def read_arff(text: str) -> Parsed | None:
    if not (
        (start := _START.search(text, 0, _LONGEST_PREAMBLE)) and (data := _DATA.search(text, start.start()))
    ):
        return None
    line, weights = 0, list[str]()

    def lines() -> Iterator[str]:
        nonlocal line
        yield "@relation table"
        first = text.count("\n", 0, start.start()) + 1
        head = _LEVELS.sub(_on_one_line, text[start.start() : data.start()]).split("\n")
        for line, content in enumerate(head, first):  # noqa: B007
            yield _plain_heading(_COMMENT.sub(r"\1", content).strip())
        yield "@data"
        for line, content in enumerate(text[data.end() :].split("\n"), first + len(head) - 1):  # noqa: B007
            row = (_COMMENT.sub(r"\1", content) if "%" in content else content).strip()
            if row and row != "```":
                weight = _WEIGHT.search(row) if row.endswith("}") else None
                weights.append(weight[1] if weight else "")
                yield _with_commas(row[: weight.start()] if weight else row)

    try:
        file = arff.load(lines(), return_type=arff.DENSE_GEN)
        names = [name for name, _kind in file["attributes"]]
        rows = ((line, [*map(_written, row), weights[-1] or "1"]) for row in file["data"])
        records = collect(chain([(line, [*names, "weight"])], rows))
    except UnreadableTable:
        raise
    except (arff.ArffException, ValueError, TypeError, LookupError, OverflowError) as error:
        raise UnreadableTable(Note(Cause.ARFF, line=line, texts=(text.split("\n")[line - 1],))) from error
    target = _target(file["attributes"], text[: data.start()])
    columns = {
        position: Declaration(
            "categorical" if isinstance(kind, list) or kind == "STRING" else "numeric",
            tuple(kind) if isinstance(kind, list) else (),
            target=name == target,
        )
        for position, (name, kind) in enumerate(file["attributes"])
    }
    if any(weights):
        columns[len(names)] = Declaration("numeric", aside=True, weight=True)
    else:
        records = records.narrowed(len(names))
    above = [
        each for each in map(str.strip, text[: start.start()].split("\n")) if each and each[0] not in "%`"
    ]
    notes = [Note(Remark.TITLE_SKIPPED, count=len(above), texts=(above[0],))] if above else []
    return Parsed("ARFF", records, notes, True, columns)


def _on_one_line(attribute: re.Match[str]) -> str:
    """The later lines keep their numbers."""
    parts = attribute[0].split("\n")
    return " ".join(_COMMENT.sub(r"\1", part) for part in parts) + "\n" * (len(parts) - 1)


def _plain_heading(line: str) -> str:
    """Integers are read as any number, since the library would cut off their decimals."""
    if not (found := _ATTRIBUTE.fullmatch(line)):
        return "" if line.lower().startswith("@relation") else line
    name, kind = found.groups()
    if kind.startswith("{") and kind.endswith("}"):
        kind = f"{{{_with_commas(kind[1:-1])}}}"
    elif _NUMERIC.match(kind):
        kind = "numeric"
    elif kind.lower().startswith("date"):
        kind = "string"
    return f"@attribute {name} {kind}"


def _with_commas(values: str) -> str:
    """Spaces and tabs separate values too, and a comma may end the last."""
    values = values.strip().removesuffix(",").rstrip()
    if values.startswith("{") or "," in re.sub(_QUOTED, "", values):
        return values
    return ",".join(_WORD.findall(values))


def _written(cell: str | float | None) -> str:
    return "" if cell is None else cell if isinstance(cell, str) else repr(cell).removesuffix(".0")


def _target(attributes: list[tuple[str, list[str] | str]], head: str) -> str | None:
    """As in Weka, a last attribute with categories. If that is in doubt, the usual rules say why."""
    if output := _OUTPUT.search(head):
        return output[1]
    (name, kind), others = attributes[-1], [name for name, _kind in attributes[:-1]]
    rivalled = any(map(named_as_target, others)) and not named_as_target(name)
    return name if isinstance(kind, list) and len(kind) > 1 and not rivalled else None
