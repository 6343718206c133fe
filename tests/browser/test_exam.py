from playwright.sync_api import expect

from tests.browser.driver import settle, visit
from tests.pages.exports.banks.platforms import canvas_pools

SEED = "correct-horse-battery"


def downloaded(page, name):
    with page.expect_download() as download:
        page.get_by_role("button", name=name).click()
    return download.value.suggested_filename, download.value.path().read_bytes()


def test_a_half_filled_form_is_kept_and_its_seed_goes_nowhere(page, app):
    visit(page, f"{app}/practice")
    main = page.get_by_test_id("stMain")
    for name in ("For instructors: set an exam", "Choose none", "A node's impurity"):
        main.get_by_text(name).click()
        settle(page)
    main.get_by_text("Canvas", exact=True).click()
    settle(page)
    main.get_by_role("textbox").fill(SEED)
    page.reload()
    expect(main.get_by_role("textbox")).to_have_value(SEED)
    page.get_by_text("Español").click()
    main.get_by_role("button", name="Generar el examen").dblclick()
    expect(main.get_by_role("textbox")).to_have_value(SEED)
    name, content = downloaded(page, "Examen para Canvas")
    assert name == "exam.zip"
    assert {title: len(pool) for title, pool in canvas_pools(content).items()} == {
        "La impureza de un nodo": 30
    }

    page.locator(".st-key-share button").click()
    _name, lesson = downloaded(page, "Guardar la lección")
    assert "horse" not in page.url + page.get_by_role("dialog").inner_text() + lesson.decode()
