"""A secret is planted wherever the lesson does not look, and every outlet is searched for it."""

import base64
import io
import json

import openpyxl
import pandas as pd
import pytest
from sklearn.compose import make_column_transformer
from sklearn.pipeline import make_pipeline
from sklearn.tree import DecisionTreeClassifier
from streamlit.testing.v1 import AppTest

import splitlab
from engine.reading import Edits, ReadOptions
from pages.common.formats.lesson_file import read_lesson_file, write_lesson_file
from pages.common.formats.links import whole_link, write_link
from pages.common.formats.screen import Screen
from pages.common.formats.tables import inflate
from pages.common.lesson.data_choice import DataChoice, Upload
from pages.common.lesson.lesson import Lesson
from pages.common.lesson.memo import Memo
from pages.courses.course_file import read_course
from pages.courses.site.build import build_site
from pages.registry import PAGES
from tests.pages.course_files import write_course
from tests.pages.walking import checked, page_app
from tests.typeset import pages_of

SECRET = "sesame"
NAMES = [f"{SECRET} {letter}" for letter in "abcdefghij"]
HEADER = [f"{SECRET} name", "hours", "club", f"{SECRET} salary", "passed"]
ROWS = [
    [name, n % 7, "pq"[n % 2], 70_707_000 + n, "yes" if n % 7 > 2 else "no"] for n, name in enumerate(NAMES)
]


def workbook():
    book, file = openpyxl.Workbook(), io.BytesIO()
    for sheet, rows in ((book.active, [HEADER, *ROWS]), (book.create_sheet(SECRET), [HEADER, *ROWS[:3]])):
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


BOOK = workbook()
CHOICE = DataChoice(
    Upload(f"{SECRET}.xlsx", BOOK),
    Edits(
        cells=((0, HEADER[0], f"{SECRET} typed"),), added=((f"{SECRET} new", 9.0, "p", 70_707_000.0, "yes"),)
    ),
    target="passed",
    features=("hours", "club"),
    validation=Upload(f"{SECRET}.xlsx", BOOK, ReadOptions(sheet=SECRET)),
    orders=((HEADER[0], tuple(NAMES)),),
)
SCREEN = Screen(
    Lesson(CHOICE), "predict", view={"predict.case": json.dumps({"hours": 1, HEADER[3]: 70_707_000})}
)


def leaks(content):
    if content[:4] == b"%PDF":
        content = " ".join(pages_of(content))
    text = content if isinstance(content, str) else content.decode()
    return SECRET in text or "70707000" in text


def version_1(page):
    file = {"name": f"{SECRET}.xlsx", "edition": 2, "base64": base64.b64encode(BOOK).decode()}
    document = {"format": "splitlab-lesson", "version": 1, "page": page, "data": "own"}
    return json.dumps(document | {"features": ["hours", "club"], "file": file})


def test_links():
    link = whole_link(SCREEN, Memo(9))
    tables = [inflate(link[key][0]) for key in ("table", "validation")]
    assert not any(map(leaks, [str(link), *tables, str(write_link(SCREEN, Memo(9)))]))
    assert all(b"hours" in table for table in tables) and link["predict.case"] == ['{"hours":1}']


def test_a_lesson_file_holds_more_only_by_name_or_for_oneself():
    def columns(screen, **options):
        document = json.loads(write_lesson_file(screen, Memo(9), **options))
        return [[column["name"] for column in document[key]["columns"]] for key in ("table", "validation")]

    assert not leaks(write_lesson_file(SCREEN, Memo(9)))
    assert columns(SCREEN) == [["hours", "club", "passed"]] * 2
    assert columns(Screen(SCREEN.lesson, also=(HEADER[0],)))[0] == [HEADER[0], "hours", "club", "passed"]
    assert [sorted(names) for names in columns(SCREEN, every_column=True)] == [sorted(HEADER)] * 2


def test_a_replaced_cell_and_a_removed_row_stay_behind():
    table = f"x,club,y\n70707000,p,a\n2,{SECRET},{SECRET}\n3,q,b\n4,p,b\n"
    choice = DataChoice(Upload("", table.encode()), Edits(((0, "x", 1.0),), removed=(1,)))
    assert not leaks(write_lesson_file(Screen(Lesson(choice)), Memo(9)))
    assert leaks(write_lesson_file(Screen(Lesson(choice)), Memo(9), every_column=True))


def test_every_download_of_the_dialog_and_of_a_practice_sheet():
    app = AppTest.from_string(
        "from pages.common.controls.page import show_page\nfrom pages.registry import PAGES\n"
        "from pages.shell import layout\nlayout.begin()\n"
        "layout.surround(lambda: show_page(PAGES['practice']), 'practice')",
        default_timeout=300,
    )
    app.session_state["visit"] = page_app("practice", SCREEN.lesson).session_state["visit"]
    app.session_state["visit"].sheet = {"sheet": "1", "sheet_own": "1", "sheet_kinds": "split-prediction"}
    app.session_state["sharing"] = True
    offers = checked(app).session_state["offers"]
    files = {key: offer.content() for key, offer in offers.items()}
    assert len(files) >= 11 and any("Sheet" in key for key in files)
    assert [key for key, file in files.items() if leaks(file)] == [
        "download_Saveformyselfwitheverycolumnprivatesplitlabjson"
    ]
    listing = next(text.value for text in app.markdown if "What others get" in text.value)
    assert "“hours”, “club”, “passed”." in listing


@pytest.mark.parametrize("form", ["pdf", "tex", "md"])
def test_a_worked_solution_from_a_private_lesson_file(form, tmp_path):
    own, out = tmp_path / f"{SECRET}.json", tmp_path / f"out.{form}"
    own.write_text(write_lesson_file(Screen(SCREEN.lesson), Memo(9), every_column=True), encoding="utf-8")
    assert splitlab.main(["explain", str(own), "--output", str(out)]) == 0
    content = out.read_bytes()
    assert "hours" in (pages_of(content)[0] if form == "pdf" else content.decode())
    assert not leaks(content) and SECRET.encode() not in content  # nor in a PDF's metadata


@pytest.mark.parametrize("figure", ["tree", "partition"])
def test_a_figure_from_a_private_lesson_file(figure, tmp_path):
    table = f"x,club,{SECRET},y\n70707000,p,{SECRET},a\n2,{SECRET},u,{SECRET}\n3,q,v,b\n4,p,w,b\n"
    edits = Edits(((0, "x", 1.0),), removed=(1,))
    edited = Lesson(DataChoice(Upload(SECRET, table.encode()), edits, features=("x", "club")))
    for lesson in (SCREEN.lesson, edited):
        own, out = tmp_path / f"{SECRET}.json", tmp_path / "out.svg"
        own.write_text(write_lesson_file(Screen(lesson), Memo(9), every_column=True), encoding="utf-8")
        assert splitlab.main(["draw", str(own), "--figure", figure, "--output", str(out)]) == 0
        assert ("club" in out.read_text("utf-8")) == (figure == "partition") and not leaks(out.read_bytes())


@pytest.mark.parametrize("page", ["predict", "data"])
def test_a_site_and_an_offline_page_from_an_old_or_a_private_lesson_file(page, tmp_path):
    (tmp_path / "old.json").write_text(version_1(page))
    own = write_lesson_file(Screen(SCREEN.lesson, page), Memo(9), every_column=True)
    (tmp_path / "own.json").write_text(own, encoding="utf-8")
    files = build_site(read_course(write_course(tmp_path, old="old.json", own="own.json"))).files
    assert splitlab.main(["explain", str(tmp_path / "old.json"), "--output", str(tmp_path / "out.html")]) == 0
    pages = [files["stop-old.html"], files["stop-own.html"], (tmp_path / "out.html").read_bytes()]
    assert all(b"hours" in html and not leaks(html) for html in pages)


def test_a_site_shows_a_column_that_was_added_by_name(tmp_path):
    lesson = write_lesson_file(Screen(SCREEN.lesson, "data", also=(HEADER[0],)), Memo(9))
    (tmp_path / "a.json").write_text(lesson, encoding="utf-8")
    assert read_lesson_file(lesson.encode(), PAGES).screen.also == (HEADER[0],)
    html = build_site(read_course(write_course(tmp_path, a="a.json"))).files["stop-a.html"].decode()
    assert NAMES[1] in html and "salary" not in html


def test_a_saved_notebook(tmp_path):
    frame = pd.DataFrame(ROWS, columns=HEADER, index=NAMES)
    X, y = frame.drop(columns="passed"), frame["passed"]
    model = make_pipeline(make_column_transformer(("passthrough", ["hours"])), DecisionTreeClassifier())
    view = splitlab.explain(model.fit(X, y), X, y)
    view.save(tmp_path / "view.html")
    saved = (tmp_path / "view.html").read_bytes()
    assert b"hours" in saved and not leaks(saved) and not leaks(str(view._repr_mimebundle_()))
