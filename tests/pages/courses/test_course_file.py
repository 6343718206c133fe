"""A course as an instructor writes it: rightly, in any editor, or with a mistake."""

import json
from pathlib import Path

import pytest

from pages.common.formats.lesson_file import write_lesson_file
from pages.common.formats.screen import Screen, as_shared
from pages.common.lesson.data_choice import DataChoice, Generated, Upload
from pages.common.lesson.lesson import Lesson
from pages.common.lesson.memo import Memo
from pages.common.locale import language
from pages.courses.course_file import CourseError, read_course

HERE = Path(__file__).parent
START = 'version = 1\ntitle = "Año 1"\n[[stop]]\ntitle = "First"\nlink = "/"\n[[stop]]\n'
OWN = as_shared(Screen(Lesson(DataChoice(Upload("", "año,y\n1,sí\n2,no\n".encode()))), "predict"), Memo(4))


@pytest.fixture
def folder(tmp_path):
    (inside := tmp_path / "course" / "lessons").mkdir(parents=True)
    for place in (tmp_path, inside):
        (place / "own.json").write_text(write_lesson_file(OWN, Memo(4)), encoding="utf-8")
    return inside.parent


def read(folder, source, encoding="utf-8"):
    (folder / "course.toml").write_bytes(source.encode(encoding))
    return read_course(folder / "course.toml")


def second_screen(folder, line):
    return read(folder, f'{START}title = "Second"\n{line}').stops[1].screen


def mistakes(folder, source):
    with pytest.raises(CourseError) as refusal:
        read(folder, source)
    return str(refusal.value).replace(f"{folder / 'course.toml'}: ", "").splitlines()


def test_a_backslash_that_toml_takes_for_an_escape_stays_as_typed(folder):
    stop = read(folder, START + 'title = "2 \\times \\rho \\neq 1"\nlink = "/"\ntext = "a\\n\\nnext"').stops[
        1
    ]
    assert (str(stop.title), stop.text.paragraphs()) == (r"2 \times \rho \neq 1", ["a", "next"])


def test_a_stored_version_1_course_opens_whole():
    course = read_course(HERE / "version-1.course.toml")
    first, second, third = course.stops
    assert (str(course.title), str(course.text)) == ("Semana 3: árboles", "Three stops.")
    assert course.languages == ["es", "en"]
    assert [stop.id for stop in course.stops] == ["1", "notas", "3"]
    assert first.text.paragraphs() == ["Primer párrafo, en dos líneas.", "Segundo párrafo."]
    assert [first.question.in_language(code) for code in ("en", "es")] == [
        "How many leaves?",
        "¿Cuántas hojas?",
    ]
    assert (str(first.answer), str(first.note)) == ("Cuatro.", "La lámina 7 dice cinco.")
    moons = Lesson(DataChoice(Generated("moons", noise=0.3)), settings=(("max_depth", 2),))
    assert first.screen == Screen(moons, "boundaries", {"step": 3})
    assert isinstance(second.screen.lesson.data.source, Upload) and not second.question
    assert third.screen == Screen(page="practice", sheet={"sheet": "7", "sheet_kinds": "impurity-split"})


@pytest.mark.parametrize(
    ("link", "page"),
    [
        ("http://127.0.0.1:8501/?v=1&data=iris", ""),
        ("http://localhost:8501?data=iris", ""),
        ("localhost:8501/?data=iris", ""),
        ("localhost:8501?data=iris", ""),
        ("https://example.org/splitlab/?v=1&data=iris", ""),
        ("https://example.org/splitlab?v=1&data=iris", ""),
        ("https://example.org/a/b/pruning?v=1&data=iris#top", "pruning"),
        ("https://trees.example.org/~/+/predict?data=iris", "predict"),
        ("http://[::1]:8501/data/?data=iris", "data"),
        (" compare?data=iris&compare.with=cart%2Cid3 ", "compare"),
        ("?data=iris", ""),
    ],
)
def test_a_link_may_come_from_any_host_and_sub_path(folder, link, page):
    screen = second_screen(folder, f'link = "{link}"')
    assert (screen.page, screen.lesson.data.source.id) == (page, "iris")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_files_read_as_windows_editors_save_them(folder, encoding):
    (folder / "lessons/own.json").write_bytes(write_lesson_file(OWN, Memo(4)).encode(encoding))
    source = f'{START}title = "¿Qué “es”?"\ntext = """\nuno\n\ndos"""\nlesson = \'lessons\\own.json\'\n'
    stop = read(folder, source.replace("\n", "\r\n"), encoding).stops[1]
    assert (str(stop.title), stop.text.paragraphs(), stop.screen) == ("¿Qué “es”?", ["uno", "dos"], OWN)


@pytest.mark.parametrize(
    ("lines", "key", "cause"),
    [
        ('link = "/"\ntxet = "a"', "txet", "Did you mean text?"),
        ('link = "/"\nrun = "a"', "run", "The keys are id, title"),
        ('link = "/"\nquestion = "Why?"', "answer", "missing"),
        ('link = "/"\nanswer = "So."', "question", "missing"),
        ('link = "/"\nquestion = "Depth?"\nanswer = 3', "answer", "between quotes"),
        ('link = "/"\ntext.fr = "a"', "text.fr", "en, es"),
        ('link = "/"\ntext.es = " "', "text.es", "empty"),
        ('link = "/"\ntext = "\\frac"', "text", "control character"),
        (f'link = "/"\ntext = "{"a" * 2001}"', "text", "2000 characters"),
        ('link = "/"\nid = "../a"', "id", "small letters"),
        ('link = "/"\nid = "1"', "id", "earlier stop"),
        ("", "link, lesson", "either"),
        ('link = "/"\nlesson = "lessons/own.json"', "link, lesson", "either"),
        ('link = "https://example.org/prunning?data=iris"', "link", "no page “prunning”"),
        ('link = "http://localhost:8501/nowhere"', "link", "no page “nowhere”"),
        ('link = "see the tree"', "link", "no page"),
        ('link = "http://[oops/"', "link", "not a link"),
        ('link = "/guide"', "link", "list of stops"),
        ('link = "?guide=trees.entropy"', "link", "only names another stop"),
        ('link = "https://example.org/wiki/Trees"', "link", "names no screen"),
        ('link = "www.example.org"', "link", "names no screen"),
        ('link = "/?v=3"', "link", "another version"),
        ('link = "/?v=1&data=own"', "link", "does not hold it"),
        ('link = "/?v=1&data=own&table=course.0123"', "link", "does not hold it"),
        ('link = "/?data=irs&max_depth=-1&depth=2"', "link", ": data, max_depth, depth."),
        ('link = "/?max_depth=2&max_depth=3"', "link", ": max_depth."),
        ('link = "/pruning?step=2"', "link", ": step."),
        ('link = "/?evaluate.tab=loss"', "link", ": evaluate.tab."),
        ('link = "/evaluate?evaluate.tab=los&evaluate.tabs=loss"', "link", ": evaluate.tab, evaluate.tabs."),
        ('link = "/compare?compare.with=cart,id4"', "link", ": compare.with."),
        ("link = '/predict?predict.case={\"edad\":15}'", "link", ": predict.case."),
        ('link = "/practice?sheet_each=9&sheets=1"', "link", ": sheets, sheet_each."),
        ('link = "/?sheet=4"', "link", ": sheet."),
        ('lesson = "own.json"', "lesson", "no file “own.json”"),
        ('lesson = "lessons"', "lesson", "no file"),
        (f'lesson = "{"a" * 300}"', "lesson", "file"),
        ('lesson = "course.toml"', "lesson", "not a SplitLab lesson file"),
    ],
    ids=lambda value: value[:40],
)
def test_a_mistake_gets_the_stop_the_key_and_the_cause(folder, lines, key, cause):
    [mistake] = mistakes(folder, f'{START}title = "Second"\n{lines}')
    assert mistake.startswith(f"stop 2 (Second): {key}: ") and cause in mistake


@pytest.mark.parametrize(
    ("source", "start"),
    [
        ("", "version: A course starts with"),
        ('version = "1"', "version: A course starts with"),
        ("version = 2\nnew = 1", "version: This course is for another version"),
        ('version = 1\ntitle = "a"', "stop: A course needs stops"),
        ('version = 1\ntitle = "a"\n[stop]\ntitle = "b"', "stop: A course needs stops"),
        ('language = "fr"\n' + START + 'title = "b"\nlink = "/"', "language: The languages are"),
        (START + 'link = "/"', "stop 2: title: It is missing"),
        (START + "title = “b”", "stop 2: title: This is not valid TOML: Invalid value (at line 7"),
        (START + 'title = "b"\nlesson = "lessons\\own.json"', "stop 2: lesson: This is not valid TOML"),
        (START + "[[stop]]\n" * 100, "stop: A course may have 100 stops"),
        ("a = " + "[" * 5000, "a: This is not valid TOML"),
        ("#" * 1_000_001, "The file is over 1 MB"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_mistake_in_the_whole(folder, source, start):
    [mistake] = mistakes(folder, source)
    assert mistake.startswith(start)


def test_all_the_mistakes_come_at_once_and_in_the_readers_language(folder):
    token = language.set("es")
    found = mistakes(folder, START.replace('"/"', '"/?x=1"') + 'link = "/"')
    language.reset(token)
    assert [line.split(": ")[:2] for line in found] == [["parada 1 (First)", "link"], ["parada 2", "title"]]


def test_what_a_lesson_file_would_lose_is_a_mistake(folder):
    lesson = {"format": "splitlab-lesson", "version": 1, "depth": 2}
    (folder / "odd.json").write_text(json.dumps(lesson), encoding="utf-8")
    assert mistakes(folder, f'{START}title = "b"\nlesson = "odd.json"')[0].endswith(
        ": depth. depth is no setting of this method or this page."
    )


def test_nothing_outside_the_folder_is_read(folder):
    outside = folder.parent / "own.json"
    (folder / "near.json").symlink_to(folder / "lessons/own.json")
    (folder / "far.json").symlink_to(outside)
    (folder / "up").symlink_to(folder.parent)
    assert second_screen(folder, 'lesson = "./near.json"') == OWN
    for name in ("../own.json", "..\\own.json", outside, "C:\\own.json", "far.json", "up/own.json"):
        [mistake] = mistakes(folder, f"{START}title = 'b'\nlesson = '{name}'")
        assert "leads out of the course's folder" in mistake


@pytest.mark.parametrize(
    ("title", "encoding"),
    [
        ("Деревья решений для начинающих", "cp1251"),
        ("はじめての決定木", "cp932"),
        ("의사결정나무를 배워 봅시다", "cp949"),
    ],
)
def test_a_course_in_another_script_keeps_its_words(folder, title, encoding):
    source = f'version = 1\ntitle = "{title}"\n[[stop]]\ntitle = "{title}"\nlink = "/?data=tennis"\n'
    assert read(folder, source, encoding).title.versions == {"en": title}
