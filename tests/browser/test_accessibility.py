import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.browser.driver import visit

OURS = ".sl-player, .sl-figure"
SCREENS = [
    "/?step=5",
    "/?data=penguins&step=2",
    "/boundaries?data=moons&step=4",
    "/pruning",
    "/predict",
    "/evaluate",
    "/impurity",
    "/categories?data=tennis",
    "/compare?data=tennis",
    "/practice",
]


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing_serious_in_our_markup(page, app, theme):
    page.emulate_media(color_scheme=theme)
    faults = []
    for screen in SCREENS:
        visit(page, app + screen)
        for violation in Axe().run(page, context=OURS).response["violations"]:
            if violation["impact"] in ("serious", "critical"):
                faults += [(screen, violation["id"], node["html"][:120]) for node in violation["nodes"][:3]]
    assert not faults, "\n".join(map(str, faults))


def test_the_player_works_from_the_keyboard_and_announces_its_sentence(page, app):
    visit(page, f"{app}/?step=999")
    page.locator("[data-do=present]").focus()
    for key in ("Tab", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    assert "Node 1 holds 4 rows" in page.locator(".sl-player").get_by_role("status").inner_text()
