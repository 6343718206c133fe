"""Each page is what it declares, in the app as elsewhere."""

import subprocess
import sys
from dataclasses import replace
from importlib import import_module
from pkgutil import walk_packages

import grimp
import pytest

import pages
from pages.common.controls import player, view
from pages.common.lesson.lesson import Lesson
from pages.common.lesson.memo import Memo
from pages.common.lesson.playback import Playback
from pages.common.lesson.results import Results
from pages.common.lesson.view import KEYS, Amount, Choice, Flag, View, Whole, unusable
from pages.registry import PAGES
from tests.browser.driver import ROOT
from tests.pages.walking import checked, page_app

TABS = [(page, tab) for page in PAGES.values() if page.listed for tab in (*page.tabs, *page.sections)]


@pytest.mark.parametrize(("page", "tab"), TABS, ids=[f"{page.folder}-{tab.id}" for page, tab in TABS])
def test_the_app_shows_the_declared_display_and_offers_only_what_a_course_may_use(page, tab, monkeypatch):
    lesson = Lesson(method={"ensembles": "adaboost", "pruning": "rpart"}.get(page.path, "cart"))
    given, played, offered, chosen, stretch = [], [], [], view.chosen, player.stretch_around

    def display(*arguments, **options):
        given.append(tab.display(*arguments, **options))
        return given[-1]

    def note(key, ids):
        offered.extend({key.name: one} for one in ids)
        return chosen(key, ids)

    def send(scene, step, memo, content):
        played.append(content[0])
        return stretch(scene, step, memo, content)

    tabs = [replace(tab, display=display) if each is tab and tab.display else each for each in page.tabs]
    monkeypatch.setitem(PAGES, page.path, replace(page, tabs=tabs))
    monkeypatch.setattr(view, "chosen", note)
    monkeypatch.setattr(player, "stretch_around", send)
    app = checked(page_app(page.folder, lesson, **{"tab": tab.id} if tab.id else {}))

    assert bool(given) == bool(tab.display)
    if given and isinstance(given[-1], Playback):
        assert played == [given[-1].name] == [tab.player]
    elif given:
        on_screen = "".join(each.value for each in app.markdown)
        pieces = [piece for piece in given[-1] if isinstance(piece, str)]
        assert all("&#10;".join(piece.splitlines()) in on_screen for piece in pieces)
    results = Results(lesson, Memo(8))
    assert [choice for choice in offered if unusable(choice, results) or not page.holds(*choice)] == []


def test_the_registry_knows_every_view_key_and_needs_no_streamlit():
    for module in walk_packages(pages.__path__, "pages."):
        import_module(module.name)
    code = (
        "import sys, pages.registry; from pages.common.lesson.view import KEYS; "
        "assert 'streamlit' not in sys.modules; print(*KEYS)"
    )
    known = subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=True, capture_output=True, text=True)
    assert set(known.stdout.split()) == set(KEYS)
    assert all(any(page.holds(name) for page in PAGES.values()) for name in KEYS)


def test_every_page_is_in_the_registry():
    folders = {path.parent.name for path in ROOT.glob("pages/*/display.py")}
    assert folders - {"given"} == {page.folder for page in PAGES.values() if page.listed}


def test_a_page_imports_only_itself_and_what_pages_share():
    imports = grimp.build_graph("pages", cache_dir=None)
    for folder in (path.parent.name for path in ROOT.glob("pages/*/display.py")):
        used = imports.find_upstream_modules(f"pages.{folder}", as_package=True)
        assert {module.split(".")[1] for module in used} == {"common"}, folder


def test_a_view_cannot_be_read_by_a_bare_name():
    with pytest.raises(AttributeError):
        View({"pruning.at": "end"})["pruning.at"]


@pytest.mark.parametrize(
    ("kind", "name", "text", "value"),
    [
        (Choice, "pruning.at", "end", "end"),
        (Choice, "pruning.at", "middle", "start"),
        (Flag, "ensembles.show", "vote", True),
        (Flag, "ensembles.show", "1", False),
        (Whole, "predict.row", "0", 1),
        (Whole, "predict.row", "²", 1),
        (Whole, "predict.row", "9" * 5000, 1),
        (Whole, "predict.row", "12", 12),
        (Amount, "pruning.both", "0,25", 0.25),
        (Amount, "pruning.both", "7", 1),
        (Amount, "pruning.both", "-1", None),
    ],
)
def test_a_key_reads_any_text_as_a_value_of_its_kind(kind, name, text, value):
    assert isinstance(KEYS[name], kind)
    assert View({name: text})[KEYS[name]] == value
