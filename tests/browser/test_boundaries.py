from playwright.sync_api import expect

from tests.browser.driver import settle, visit

REGIONS = ".sl-player [data-panel=regions]"


def drawn(page, url):
    visit(page, url)
    page.locator(f"{REGIONS} .point").first.wait_for()


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_region_and_its_leaf_light_each_other(page, app):
    drawn(page, f"{app}/boundaries?step=2")
    outline = page.locator(f"{REGIONS} .layer-above .shapelayer path")
    whole_split = outline.get_attribute("d")
    page.locator('.sl-player [data-node="2"]').hover()
    expect(outline).not_to_have_attribute("d", whole_split)
    region = middle(outline)
    page.mouse.move(0, 0)
    expect(page.locator(".sl-player .sl-lit")).to_have_count(0)
    page.mouse.move(*region)
    expect(page.locator(".sl-player .sl-lit")).to_have_attribute("data-node", "2")


def test_points_come_and_go_and_each_change_can_be_undone(page, app):
    drawn(page, f"{app}/boundaries")
    points = page.locator(f"{REGIONS} .point")

    def pick(tool):
        page.get_by_role("combobox", name="What a click does").click()
        page.get_by_role("option", name=tool).click()
        settle(page)

    pick("Click or tap adds Yes")
    page.mouse.click(*middle(page.locator(f"{REGIONS} .sl-chart")))
    expect(points).to_have_count(8)
    pick("Click or tap removes a point")
    page.mouse.click(*middle(points.first))
    expect(points).to_have_count(7)
    for count in (8, 7):
        settle(page)
        page.get_by_role("button", name="↶").locator("visible=true").click()
        expect(points).to_have_count(count)
    expect(page.get_by_test_id("stSidebar")).not_to_contain_text("edited")


def test_the_end_stays_the_end_when_the_depth_is_raised(page, app):
    drawn(page, f"{app}/boundaries?data=iris&max_depth=1&step=1")
    place = page.locator(".sl-player [data-part=place]")
    expect(place).to_contain_text("1 of 1 splits")
    depth = page.get_by_role("spinbutton", name="Maximum depth")
    depth.fill("3")
    depth.press("Enter")
    expect(place).to_contain_text("4 of 4 splits")
