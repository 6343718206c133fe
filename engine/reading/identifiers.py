"""Columns that name a row rather than describe it. A tree splits on them perfectly and learns nothing."""

import re
import unicodedata

import numpy as np
import pandas as pd

# One of these words makes a name id-like: PassengerId, id_cliente.
_ID_WORDS = {
    "id",
    "uuid",
    "tid",
    "rid",
    "rowid",
    "rownames",
    "unnamed",
    "folio",
    "dni",
    "rut",
    "identificador",
}
# These do so only if they are the whole name and the column counts: "No.", "row number".
_COUNTER_WORDS = {
    *("row", "number", "no", "n", "nr", "nro", "num", "index", "idx", "obs", "observation", "case", "record"),
    *("example", "instance", "sample", "serial", "sl", "sr", "s", "item", "key", "code", "de", "codigo"),
    *("fila", "numero", "indice", "observacion", "caso", "registro", "ejemplo", "instancia", "muestra"),
}
_FEWEST_COUNTED = 4
_FIRST_NUMBERS = {0, 1, 101, 201, 301, 1001, 10001, 100001}  # not 100 or 2001, which may be a dose or a year
_NAME_WORDS = {
    *(
        "name",
        "names",
        "surname",
        "firstname",
        "lastname",
        "fullname",
        "username",
        "email",
        "correo",
        "nombre",
    ),
    *("nombres", "apellido", "apellidos", "nome", "nom", "nama", "naam", "姓名", "氏名", "имя", "фио"),
}
# In a table of visits or claims, each of these has several rows.
_PERSON_WORDS = {
    *("person", "patient", "customer", "client", "student", "subject", "participant", "user", "member"),
    *("employee", "policy", "account", "persona", "paciente", "cliente", "estudiante", "alumno", "usuario"),
}
_NAME_PARTS = {"first", "last", "full", "completo", "lengkap", "de", "del", "y"}
_KIND_WORDS = {
    "class",
    "type",
    "category",
    "label",
    "group",
    "clase",
    "tipo",
    "categoria",
    "grupo",
}  # type_id
_MOST_KINDS = 10  # more different codes than this stand for individuals
_FULL_NAME_OR_CODE = re.compile(r"[^\W\d_]{2,},?(?: [^\W\d_]+\.?){1,3}|[A-Z]{1,5}[-_]?\d{3,}")

_MONTH = r"(?:jan|ene|feb|mar|apr|abr|may|jun|jul|aug|ago|sep|oct|nov|dec|dic)[a-z]*\.?"
_DAY = (
    r"\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](?:\d\d){1,2}|(?:19|20)\d\d-(?:0\d|1[0-2])"
    rf"|\d\d?(?:[-/ ]| de ){_MONTH}(?:(?:[-/ ]|, | de )\d{{2,4}})?|{_MONTH} \d\d?,? \d{{4}}"
)
_TIME = r"\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]\.? ?m\.?)?(?:z| ?utc| ?[-+]\d\d:?\d\d)?"
_DATE = re.compile(rf"(?:{_DAY})(?:[t ]{_TIME})?", re.IGNORECASE)

# Text is near-unique with at least so many labels, if they are more than this share of the known cells.
# A small table needs a higher share, since few of its labels get the chance to recur.
_NEAR_UNIQUE = ((6, 0.9), (10, 0.7), (21, 0.5))


def is_identifier(values: pd.Series, heading: str | None) -> bool:
    """`heading` is the column's name as the file has it, or None if the file has no header."""
    if isinstance(labels := values.array, pd.Categorical):
        n_known = int(np.count_nonzero(labels.codes >= 0))
        return n_known > 1 and _names_rows(labels.categories, n_known, name_words(heading or ""))
    numbers = values.to_numpy()
    known = numbers[~np.isnan(numbers)]
    return len(known) > 1 and _numbers_rows(known, heading)


def counts_rows(values: pd.Series) -> bool:
    """Whether it runs up by one from 0, 1 or 101 down the whole table, perhaps as D01, D02, … or x₁, x₂, …"""
    if len(values) < _FEWEST_COUNTED:
        return False
    if values.dtype != float:
        labels = (unicodedata.normalize("NFKC", str(label)) for label in values)
        start = re.fullmatch(r"(\D+)(\d{1,9})(\D*)", next(labels))
        if start is None or int(start[2]) not in _FIRST_NUMBERS:
            return False
        following = enumerate(labels, int(start[2]) + 1)
        return all(label == f"{start[1]}{n:0{len(start[2])}}{start[3]}" for n, label in following)
    if values.iloc[0] not in _FIRST_NUMBERS:
        return False
    in_place = values.to_numpy() == values.iloc[0] + np.arange(len(values))
    return bool(np.sum(in_place) == values.count() > 0.8 * len(values))  # a few may have been left blank


def is_date(label: str) -> bool:
    return _DATE.fullmatch(label) is not None


def is_named_as_identifier(heading: str) -> bool:
    return bool(name_words(heading) & (_ID_WORDS | _NAME_WORDS | _PERSON_WORDS | _COUNTER_WORDS))


def _names_rows(labels: pd.Index, n_known: int, words: set[str]) -> bool:
    share = len(labels) / n_known
    return (
        any(len(labels) >= fewest and share > least for fewest, least in _NEAR_UNIQUE)
        or (share > 0.7 and bool(words & (_ID_WORDS | _NAME_WORDS)))
        or _recurs_as_identifier(words, len(labels), share)
        or (len(labels) > 2 * _MOST_KINDS and share > 0.25 and all(map(_is_full_name_or_code, labels)))
        or all(map(is_date, labels))
    )


def _is_full_name_or_code(label: str) -> bool:
    return label[0].isupper() and label.split()[-1][0].isupper() and bool(_FULL_NAME_OR_CODE.fullmatch(label))


def _recurs_as_identifier(words: set[str], distinct: int, share: float) -> bool:
    """By its name. The less that says, the more values it takes: iris's species are sometimes its Name."""
    if not words or words & _KIND_WORDS or distinct < 3:
        return False
    if words <= _PERSON_WORDS | _ID_WORDS | _NAME_WORDS | _NAME_PARTS | {"no", "number", "code", "codigo"}:
        of_a_person = words & _PERSON_WORDS and len(words) > 1
        if of_a_person or words & _ID_WORDS:
            return True
        if words & _NAME_WORDS:
            return distinct >= 5
    many = distinct > _MOST_KINDS
    return (many or share > 0.5) if words & _ID_WORDS else many and words <= _PERSON_WORDS


def _numbers_rows(numbers: np.ndarray, heading: str | None) -> bool:
    if np.any(numbers != np.floor(numbers)):
        return False
    words = name_words(heading or "")
    if heading == "" or words & (_ID_WORDS | _PERSON_WORDS):
        distinct = len(np.unique(numbers))
        if _recurs_as_identifier(words, distinct, distinct / len(numbers)):
            return True
        if heading == "" or words & _ID_WORDS:
            return distinct > 0.9 * len(numbers)
    counts = np.array_equal(np.sort(numbers), np.arange(len(numbers)) + numbers.min())
    if heading is None:
        return bool(counts and numbers[0] in (0, 1) and np.all(np.diff(numbers) == 1))
    return counts and words <= _COUNTER_WORDS and (bool(words) or heading in ("#", "...1"))


def name_words(heading: str) -> set[str]:
    """`customerID` and `Código de fila` as lower-case words without accents."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading)
    plain = "".join(c for c in unicodedata.normalize("NFKD", spaced) if not unicodedata.combining(c))
    return set(re.findall(r"[^\W\d_]+", plain.lower()))
