from playwright.sync_api import expect

from tests.browser.driver import choose, visit


def test_a_notice_moves_nothing_and_covers_nothing(page, app):
    visit(page, f"{app}/pruning?v=2")
    page.keyboard.press("ArrowRight")
    expect(page.get_by_role("button", name="Undo my pruning")).to_be_visible()
    player, notices = page.locator(".sl-player"), page.locator(".st-key-notices")
    top = player.bounding_box()["y"]
    choose(page, "Data set", "Iris flowers")
    expect(notices).to_contain_text("could not keep")
    assert player.bounding_box()["y"] == top
    for part in (player, page.get_by_test_id("stMain"), page.get_by_test_id("stSidebar")):
        box = part.bounding_box()
        assert box["y"] + box["height"] <= notices.bounding_box()["y"] + 1
