"""A course as static pages: what each stop holds, and what writing it may touch."""

import io
import json
import re
import subprocess
import sys
import zipfile
from unittest import mock

import pytest

import splitlab
from pages.common.lesson.memo import Memo
from pages.common.lesson.results import Results
from pages.common.locale import language
from pages.common.player.excerpt import excerpt
from pages.common.player.packing import pack
from pages.common.visit.value import Visit
from pages.courses.course_file import read_course
from pages.courses.course_screens import linked_screen
from pages.courses.guide import site_download
from pages.courses.on_offer import SHIPPED, load_course
from pages.courses.site.build import build_site, zipped
from pages.courses.site.documents import MEMORY_FILE
from pages.courses.site.folder import MANIFEST, FolderError, write_site
from pages.exports.displays import screen_clips, screen_content, shortened
from pages.registry import PAGES
from tests.browser.driver import ROOT
from tests.pages.course_files import write_course
from tests.pages.walking import checked, page_app


def content_of(link):
    screen = linked_screen(link)
    return screen_content(screen, Results(screen.lesson, Memo(32)))


@pytest.mark.parametrize(
    "link",
    [
        "/?step=7",
        "/?data=iris&step=1&growth.candidate=0-0-3",
        "/?step=99999&method=bagging&n_estimators=3&trial=2",
        "/boundaries?data=moons&points=40&step=3",
        "/boundaries?data=moons&points=40&method=adaboost&n_estimators=4&step=2",
        "/pruning?data=moons&points=40&subtree=2&pruning.detail=1",
        "/pruning?data=iris&method=c45&pruning.at=end",
        '/predict?predict.case={"soda":"Yes","age":15}&step=2',
        "/predict?data=iris&predict.row=71&step=2",
        "/ensembles?data=ten_points&method=adaboost&n_estimators=3&ensembles.detail=rounds&step=2",
        "/ensembles?ensembles.show=vote&step=1",
        "/evaluate?v=2&data=moons&folds=2&evaluate.tab=setting&evaluate.values=1-3&evaluate.second=ccp_alpha",
        "/evaluate?data=moons&max_depth=2&evaluate.tab=roc&evaluate.positive=0&step=2",
        "/impurity",
        "/impurity?impurity.tab=chord&impurity.chord=entropy&chord_step=2",
        "/impurity?impurity.tab=loss",
        "/categories?categories.tab=count",
    ],
)
def test_a_stop_opens_on_the_frame_that_the_app_opens_on(link):
    screen, tab = linked_screen(link), content_of(link)
    page = PAGES[screen.page]
    app, steps = page_app(page.folder), {page.players[key]: step for key, step in screen.steps.items()}
    app.session_state["visit"] = Visit(screen.lesson, steps=steps, view=dict(screen.view))
    with mock.patch("pages.common.controls.player._component") as component:
        checked(app)
    sent = component.return_value.call_args.kwargs["data"]
    stretch = json.loads(sent["stretch"])
    theirs, ours = stretch["frames"][sent["start"] - stretch["first"]], tab.scene.frame(tab.start)
    assert (tab.start, tab.scene.length) == (sent["start"], stretch["length"])
    assert (ours.sentence, ours.place, [*ours.panels]) == (
        theirs["sentence"],
        theirs["place"],
        [*theirs["panels"]],
    )
    assert not re.search(r'data-send|"click":\{', pack(tab.scene, count=tab.scene.length))


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ("/data?data=tennis", "Overcast"),
        ("/impurity?impurity.tab=error", "error cannot choose between them"),
        ("/impurity?impurity.tab=counts&impurity.typed=17 5", "17"),
        ("/categories?data=loan", "Divorced"),
        ("/categories?categories.tab=identifier", "No feature beats an identifier"),
        ("/evaluate?v=1", "7 of 7 right"),
        ("/evaluate?v=2", "learnt from the other folds"),
        ("/evaluate?evaluate.tab=importance", "most important feature is soda"),
        ("/interpret?v=2", "The Shapley value of age = 7"),
        ("/interpret?v=2&interpret.tab=dependence&interpret.feature=age", "Set age to 7"),
        ("/evaluate?evaluate.tab=loss&loss=[[0,1],[3,0]]", "After: with your costs"),
        ("/compare?data=tennis&compare.with=cart,id3", "outlook (3 branches)"),
        ("/compare?data=tennis&compare.tab=parting", "differ at the root"),
        ("/practice?sheet=3&sheet_kinds=matrix", "A confusion matrix"),
        ("/?method=given&text=u < 2: A%0Au >= 2: B", "site-plot"),
    ],
)
def test_a_screen_with_no_player_shows_its_figure(tmp_path, link, words):
    site = build_site(read_course(write_course(tmp_path, only=link)))
    assert words in site.files["stop-only.html"].decode()
    assert not site.warnings


@pytest.mark.parametrize("name", SHIPPED)
def test_a_shipped_course_loses_nothing_and_is_light(name):
    course = load_course(name)
    site = build_site(course)
    assert not site.warnings
    assert sum(map(len, site.files.values())) < 30e6
    pages = {name: text.decode() for name, text in site.files.items() if name.startswith(("index", "stop-"))}
    assert len(pages) == len(course.stops) + 1 == len(site.files) - 5
    for page in pages.values():
        assert {*re.findall(r' (?:href|src)="([^"]*)"', page)} <= {*site.files, "data:,"}
        assert "not an exam" in page and "no un examen" in page
    assert any("Source: Josh Starmer" in page for page in pages.values())


def test_each_language_keeps_its_answers_in_the_same_place(tmp_path):
    links = {"a": "/practice?sheet=4", "b": "/?data=tennis&method=c45", "c": "/?data=loan&criterion=entropy"}
    files = build_site(read_course(write_course(tmp_path, **links))).files
    for name in links:
        keys = re.findall(r'data-key=\\?"([\w -]+)', files[f"stop-{name}.html"].decode())
        assert len(keys) > 10 and keys[: len(keys) // 2] == keys[len(keys) // 2 :]


def test_the_site_needs_no_streamlit():
    code = "import sys, splitlab.site_command; sys.exit('streamlit' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=False).returncode == 0


def test_a_long_scene_keeps_the_steps_around_its_stop():
    whole = content_of("/?data=iris&step=30")
    tab = shortened(whole, 12)
    assert tab.scene.frame(tab.start).sentence == whole.scene.frame(30).sentence
    assert tab.scene.frame(11).place == "The finished tree"
    assert "steps 29 to 39" in tab.note
    packed = pack(tab.scene, count=12)
    links = [step for found in re.findall(r"data-links='(.*?)'", packed) for step in json.loads(found)]
    assert links and max(links) < 12


def test_an_excerpt_draws_each_frames_own_regions():
    def regions(scene, step):
        charts = (panel.content for panel in scene.frame(step).panels.values())
        boxes = (
            box for c in charts for shape in getattr(c, "shapes", ()) for box in shape.get("rectangles", ())
        )
        return sorted(box[:4] for box in boxes if box[5] <= step < box[6])

    scene, kept = content_of("/boundaries?data=moons&noise=0.4").scene, [0, 1, 5, 6, 9]
    assert [regions(excerpt(scene, kept), at) for at in range(5)] == [regions(scene, step) for step in kept]
    assert len(regions(scene, 9)) == 10


def test_the_offline_page_of_a_screen_opens_on_that_screen():
    def tabs(link):
        screen = linked_screen(link)
        return [(tab.title, tab.start) for tab in screen_clips(screen, Results(screen.lesson, Memo(32)))]

    assert tabs("/predict?step=1") == [("Predict", 1), ("Step through", 0), ("Boundaries", 0), ("Pruning", 0)]
    assert tabs("/boundaries?step=2") == [("Boundaries", 2), ("Step through", 0), ("Pruning", 0)]
    assert tabs("/compare")[0] == ("Step through", 0)


@pytest.fixture
def site(tmp_path, capsys):
    def command(**links):
        status = splitlab.main(
            ["site", str(write_course(tmp_path, **links)), "--output", str(tmp_path / "out")]
        )
        return status, capsys.readouterr().err

    yield command
    language.set("en")


def pages_in(folder):
    return sorted(path.name for path in folder.glob("*.html") if path.name != MEMORY_FILE)


def test_rebuilding_removes_stale_stops_and_nothing_else(tmp_path, site):
    out = tmp_path / "out"
    assert site(a="/predict", b="/predict", c="/predict") == (0, "")
    (out / "stop-mine.html").write_bytes((out / "stop-b.html").read_bytes())
    (out / "stop-c.html").write_text("my own notes")
    status, warnings = site(a="/predict?step=1")
    assert (status, pages_in(out)) == (0, ["index.html", "stop-a.html", "stop-c.html", "stop-mine.html"])
    assert "stop-c.html is no longer part of the site" in warnings


def test_a_screen_that_needs_the_app_keeps_its_text_and_warns(tmp_path, site):
    status, warnings = site(a="/predict", b="/evaluate?v=2&evaluate.rows=held_out")
    assert status == 0 and "stop 2 (Title of b): This screen needs the app" in warnings
    assert "Text of b" in (tmp_path / "out" / "stop-b.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(("link", "cause"), [("/?data=iris&method=id3", "ID3"), ("/prunning", "no page")])
def test_a_mistake_names_its_stop_and_writes_nothing(tmp_path, site, link, cause):
    status, message = site(a="/predict", b=link)
    assert status == 1 and "stop 2" in message and cause in message
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("name", ["index.html", "Index.html", MANIFEST])
def test_a_file_that_is_in_the_way_stops_everything(tmp_path, name):
    (tmp_path / name).write_text("mine")
    with pytest.raises(FolderError, match=name):
        write_site({"stop-1.html": b"one", "index.html": b"new"}, tmp_path)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [(name, "mine")]


def test_a_version_1_list_removes_only_its_own_files_in_its_own_folder(tmp_path):
    out, old = tmp_path / "out", "cba06b5736faf67e54b07b561eae94395e774c517a7d910a54369e1263ccfbd4"
    out.mkdir()
    for path in (tmp_path / "outside.html", out / "stop-1.html"):
        path.write_text("old")
    (out / "link.html").symlink_to(tmp_path / "outside.html")
    listed = dict.fromkeys(["stop-1.html", "../outside.html", "link.html"], old)
    (out / MANIFEST).write_text(json.dumps({"format": "splitlab-site", "version": 1, "files": listed}))
    write_site({"index.html": b"new"}, out)
    assert (pages_in(out), pages_in(tmp_path)) == (["index.html", "link.html"], ["outside.html"])


def test_the_zip_is_the_same_site_and_is_built_once(tmp_path, site):
    site(a="/predict")
    course = read_course(tmp_path / "course.toml")
    with (
        mock.patch.object(site_download, "download") as button,
        mock.patch.object(site_download, "zipped", wraps=zipped) as zipping,
    ):
        for _visitor in range(2):
            site_download.offer_site(course)
            archive = zipfile.ZipFile(io.BytesIO(button.call_args.args[1]()))
    assert (zipping.call_count, button.call_args.kwargs["progress"]()) == (1, 1)
    written = {path.name: path.read_bytes() for path in (tmp_path / "out").iterdir()}
    assert {name: archive.read(name) for name in archive.namelist()} == written
