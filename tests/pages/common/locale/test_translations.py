import ast
from pathlib import Path
from string import Formatter

import pytest
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po

ROOT = Path(__file__).parents[4]


def forms(message):
    return (message,) if isinstance(message, str) else tuple(form for form in message if form is not None)


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


@pytest.fixture(scope="module")
def used():
    sources = [
        path for folder in ("pages", "sample_data", "splitlab") for path in (ROOT / folder).rglob("*.py")
    ]
    return {
        forms(message): path.relative_to(ROOT)
        for path in sources
        for _, message, _, _ in extract_from_file("python", path)
    }


@pytest.fixture(scope="module")
def spanish():
    with (ROOT / "pages/common/locale/es/messages.po").open("rb") as file:
        return {forms(m.id): forms(m.string) for m in read_po(file) if m.id and not m.fuzzy}


def test_every_message_is_translated(used, spanish):
    missing = [f"{path}: {ids}" for ids, path in used.items() if not all(spanish.get(ids, [""]))]
    assert not missing, "\n".join(missing)


def test_no_translation_is_left_over(used, spanish):
    assert not spanish.keys() - used.keys()


def test_translations_keep_their_placeholders(spanish):
    for ids, texts in spanish.items():
        assert [placeholders(text) for text in texts] == [placeholders(text) for text in ids], ids


def test_no_message_hides_inside_an_f_string():
    """Extraction cannot see those, so they would stay in English."""
    for path in ROOT.glob("pages/**/*.py"):
        strings = [
            n for n in ast.walk(ast.parse(path.read_text(encoding="utf-8"))) if isinstance(n, ast.JoinedStr)
        ]
        for call in (node for string in strings for node in ast.walk(string) if isinstance(node, ast.Call)):
            translates = getattr(call.func, "id", "") in ("_", "ngettext")
            assert not (translates and isinstance(call.args[0], ast.Constant)), f"{path}:{call.lineno}"
