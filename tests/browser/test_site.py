"""A student with a course's site and no network."""

import base64
import io
import json
import sys
import zipfile

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from pages.courses.course_file import read_course
from pages.courses.on_offer import load_course
from pages.courses.site.build import build_site, zipped
from pages.courses.site.folder import write_site
from tests.browser import driver, phone
from tests.browser.test_math_font import STRETCHES
from tests.pages.course_files import write_course

ASKING = "/?step=2&ask=true"  # the weighted Gini of the split by soda, 3/14
SHEET = "/practice?sheet=1&sheet_kinds=split-pruning"
REFUSED = (
    "Object.defineProperty(window, 'localStorage', {get() { throw new DOMException('', 'SecurityError') }})"
)


@pytest.fixture
def student(browser, tmp_path):
    """The test fails if a script throws, a dialog opens or a request leaves the test's folder."""
    page, faults = driver.new_page(browser, offline=True), []
    page.on("pageerror", lambda error: faults.append(error.stack))
    page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
    page.on("requestfailed", lambda request: "ABORTED" in request.failure or faults.append(request.url))
    own = (tmp_path.as_uri(), "http://127.0.0.1:")
    page.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
    yield page
    page.context.close()
    assert not faults


def built(folder, course=None, **links):
    folder.mkdir(exist_ok=True)
    write_site(build_site(course or read_course(write_course(folder, **links))).files, folder)
    return folder.as_uri()


def press(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).click()


def answer(page, reply):
    page.get_by_role("textbox").fill(reply)
    page.keyboard.press("Enter")
    return page.locator(".sl-feedback:visible").last


def test_the_default_course_from_first_stop_to_last(student, browser, tmp_path):
    course, answered = load_course(), False
    site = built(tmp_path, course)
    student.goto(f"{site}/index.html")
    assert student.evaluate(STRETCHES)
    press(student, "Start the course →", "link")
    for number, stop in enumerate(course.stops, start=1):
        expect(student.get_by_role("heading", level=1)).to_have_text(str(stop.title))
        expect(student.locator("[aria-current]")).to_contain_text(str(stop.title))
        expect(student.locator(".sl-player[data-step], .sl-exercises")).to_be_visible()
        expect(student.locator(".sl-chart:visible:empty")).to_have_count(0)
        assert student.evaluate("document.documentElement.scrollHeight <= innerHeight")
        hidden = student.get_by_text(stop.answer.paragraphs()[0])
        expect(hidden).to_be_hidden()
        student.locator("summary", has_text="Show the answer").click()
        expect(hidden).to_be_visible()
        if stop.screen.lesson.ask:
            expect(answer(student, "0,188")).to_contain_text("the children were not weighted")
            expect(answer(student, "3/14")).to_contain_text("✓ Right.")
            press(student, "Show the answer →")
            expect(student.locator(".sl-decides")).to_contain_text("0.214")
            answered = True
        press(student, "Next" if number < len(course.stops) else "Finish", "link")
    assert answered
    expect(student.locator(".site-tick:visible")).to_have_count(len(course.stops))
    expect(student.get_by_text("You have finished this course")).to_be_visible()

    found = {}
    with (small := driver.new_page(browser, **phone.PHONE)).context:
        for stop in course.stops:
            small.goto(f"{site}/stop-{stop.id}.html")
            expect(small.locator(".sl-player[data-step], .sl-exercises")).to_be_visible()
            found[stop.id] = phone.faults(small)
    assert not any(found.values()), found


def test_a_half_typed_answer_outlives_reload_back_and_another_language(student, tmp_path):
    site = built(tmp_path / "one", a=ASKING, b=SHEET)
    student.goto(f"{site}/stop-a.html")
    for _ in range(3):
        student.keyboard.press("ArrowRight")
    expect(student.locator(".sl-player")).to_have_attribute("data-step", "4")
    student.get_by_role("textbox").fill("0,4")
    press(student, "Next", "link")
    press(student, "Español")
    for move, code in (
        (student.go_back, "es"),
        (student.reload, "es"),
        (lambda: press(student, "English"), "en"),
    ):
        move()
        expect(student.get_by_role("textbox")).to_have_value("0,4")
        expect(student.locator(".sl-player")).to_have_attribute("data-step", "4")
        expect(student.locator("html")).to_have_attribute("lang", code)
    student.goto(f"{built(tmp_path / 'two', a=ASKING)}/stop-a.html#step=4&question=open")
    expect(student.get_by_role("textbox")).to_have_value("")


def test_the_winner_is_chosen_and_the_questions_can_be_switched_off(student, tmp_path):
    student.goto(f"{built(tmp_path, a='/?step=10&ask=true')}/stop-a.html")
    press(student, "popcorn = Yes")
    expect(student.locator(".sl-feedback")).to_contain_text("here the lowest wins")
    student.reload()
    expect(student.locator("sl-exercise .sl-strong")).to_contain_text("popcorn")
    press(student, "soda = Yes")
    expect(student.locator(".sl-feedback")).to_contain_text("Right.")
    student.get_by_label("Ask me first").uncheck()
    expect(student.locator("sl-exercise")).to_have_count(0)


@pytest.mark.parametrize("storage", [True, False])
def test_wrong_answers_earn_help_with_or_without_storage(student, tmp_path, storage):
    if not storage:
        student.add_init_script(REFUSED)
    student.goto(f"{built(tmp_path, a=SHEET)}/stop-a.html")
    expect(student.get_by_text("does not let the page save")).to_be_visible(visible=not storage)
    hint, solution = (student.locator(f"sl-exercise:visible {part}") for part in (".sl-hint", ".sl-answers"))
    for reply in ("97", "97", "what?"):
        answer(student, reply)
        expect(hint).to_be_hidden()
    answer(student, "98")
    expect(hint).to_be_visible()
    answer(student, "99")
    expect(answer(student, solution.inner_text().split()[-1])).to_contain_text("Right.")
    press(student, "Next exercise")
    student.get_by_role("radio").last.check()
    student.get_by_role("textbox").fill("1/")
    press(student, "Español")
    if storage:
        student.reload()
    expect(student.get_by_role("button", name="1 ✓")).to_be_visible()
    expect(student.get_by_role("radio").last).to_be_checked()
    expect(student.get_by_role("textbox")).to_have_value("1/")
    press(student, "Terminar", "link")
    student.get_by_text("Empezar de nuevo").click()
    press(student, "Borrar mi progreso")
    student.go_back()
    expect(student.get_by_role("textbox")).to_have_value("")


def test_the_zip_works_under_a_sub_path_and_keeps_text_as_text(student, tmp_path):
    label, title = "</script><!--<img src=x onerror=alert(1)>", "</template><b>{x}</b> & 'co'"
    table = {"base64": base64.b64encode(f"x,y\n1,{label}\n2,{label}\n8,否\n9,否\n".encode()).decode()}
    lesson = {"format": "splitlab-lesson", "version": 1, "data": "own", "file": table}
    pages = {"a": "", "b": "boundaries", "c": "data", "d": "evaluate", "e": "predict"}
    for name, page in pages.items():
        (tmp_path / f"{name}.json").write_text(json.dumps(lesson | {"page": page}))
    course = read_course(write_course(tmp_path, title, **{name: f"{name}.json" for name in pages}))
    zipfile.ZipFile(io.BytesIO(zipped(build_site(course).files))).extractall(tmp_path / "my class" / "trees")
    port = driver.free_port()
    server = [sys.executable, "-m", "http.server", str(port), "--bind", "127.0.0.1", "-d", str(tmp_path)]
    student.context.set_offline(False)
    with driver.listening(server, port):
        student.goto(f"http://127.0.0.1:{port}/my class/trees/")
        expect(student.get_by_role("heading")).to_have_text(title)
        for _ in pages:
            student.locator("[rel=next]").click()
            expect(student.locator(".site-screen")).to_contain_text("</script>", use_inner_text=True)
            expect(student.locator(".sl-chart:visible:empty, img")).to_have_count(0)


def test_a_phone_in_the_dark(student, tmp_path):
    site = built(tmp_path, a=ASKING, b=SHEET, c="/impurity?impurity.tab=error")
    student.set_viewport_size({"width": 390, "height": 800})
    student.emulate_media(color_scheme="dark")
    for name in ("index", "stop-a", "stop-b", "stop-c"):
        student.goto(f"{site}/{name}.html#lang=es")
        assert student.evaluate("document.documentElement.scrollWidth") == 390
        found = Axe().run(student, options={"preload": False}).response["violations"]
        assert not [
            (one["id"], one["nodes"][0]["html"]) for one in found if one["impact"] in ("serious", "critical")
        ]


def test_the_app_offers_the_site_and_shows_its_progress(page, app):
    driver.visit(page, f"{app}/guide")
    with page.expect_download(timeout=10 * driver.PATIENCE_MS) as download:
        page.get_by_role("button", name="This course as a website (zip)").first.click()
        page.wait_for_function("document.querySelector('.sl-download progress').value > 0")
    assert "index.html" in zipfile.ZipFile(download.value.path()).namelist()
