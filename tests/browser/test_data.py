"""The Data page in Chromium. The `page` fixture fails a test in which a script runs or a request leaves."""

import io

import openpyxl
import pytest
from playwright.sync_api import expect

from tests.browser.driver import choose, new_page, settle, switch_page, upload, visit

SHOP = "id;size;buys\n1;1,5;yes\n2;2,5;Yes\n3;7;no\n4;8;no\n5;9;maybe\n6;3;\n"


@pytest.fixture
def data(page, app):
    visit(page, f"{app}/data")
    return page


def send(page, content, name="mine.csv"):
    content = content.encode() if isinstance(content, str) else content
    upload(page, {"name": name, "mimeType": "application/octet-stream", "buffer": content})


def says(page, text):
    expect(page.get_by_test_id("stMain")).to_contain_text(text)


def unfold(page, title):
    """Open an expander, and wait for it: a select box's list closes if the box moves."""
    heading = page.locator("summary").filter(has_text=title)
    heading.click()
    settle(page)
    heading.evaluate("h => Promise.allSettled(h.parentElement.getAnimations().map(a => a.finished))")


def downloaded(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="Download as CSV").click()
    return download.value.path().read_text(encoding="utf-8-sig").splitlines()


def type_in_cell(page, row, across, text, new_row=False):
    """The grid is a canvas with rows of 35 pixels; `across` is a share of its width."""
    grid = page.get_by_test_id("stDataFrame").first
    grid.scroll_into_view_if_needed()
    box = grid.bounding_box()
    page.mouse.click(box["x"] + across * box["width"], box["y"] + 35 * (row + 1.5))
    settle(page)
    editor = page.locator("#portal textarea, #portal input").first
    if not new_row:  # a new row opens its editor by itself
        page.keyboard.press("Enter")
    editor.fill(text)
    page.wait_for_timeout(200)
    page.keyboard.press("Enter")
    page.wait_for_timeout(300)
    settle(page)


def test_an_upload_is_explained_kept_and_private(data, browser, app):
    send(data, SHOP)
    says(data, "Rows left out because “buys” is missing: 1.")
    says(data, "or dates): “id”.")
    unfold(data, "How the file was read")
    says(data, "Separator: semicolon. Decimal mark: comma.")
    data.get_by_text("Merge labels").click()
    expect(data.get_by_text("are merged into")).to_have_count(0)

    choose(data, "Target", "size")
    choose(data, "Data set", "Iris flowers")
    says(data, "Rows: 150.")
    switch_page(data, "pruning")
    choose(data, "Data set", "mine.csv")
    expect(data.get_by_test_id("stSidebar")).to_contain_text("Predicting size")

    other = new_page(browser)
    visit(other, f"{app}/data")
    other.get_by_role("combobox", name="Data set").first.click()
    expect(other.get_by_role("option", name="Iris flowers")).to_be_visible()
    expect(other.get_by_text("mine.csv")).to_have_count(0)
    other.context.close()


def test_a_refused_file_leaves_the_data_and_can_be_read_another_way(data):
    send(data, "tags;more,y\na;b,1,\nc;d;e,2\nf;g,3\nh;i,4,\n")
    says(data, "on line 3")
    says(data, "Rows: 7.")
    choose(data, "Separator", "comma")
    says(data, "Rows: 4. Columns: 2.")


def test_a_sheet_can_be_chosen(data):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for sheet, n_rows in ((book.active, 3), (book.create_sheet("longer"), 5)):
        for row in [["x", "y"], *([n, "ab"[n % 2]] for n in range(n_rows))]:
            sheet.append(row)
    book.save(file)
    send(data, file.getvalue(), "book.xlsx")
    says(data, "Rows: 3.")
    unfold(data, "How the file was read")
    choose(data, "Sheet", "longer")
    says(data, "Rows: 5.")


def test_a_table_can_be_typed(data):
    data.get_by_role("button", name="Type or paste a table").click()
    data.get_by_role("textbox", name="Paste cells").fill("hours, passed\n2, no\n7, yes\n5, yes")
    data.get_by_role("button", name="Use this table").click()
    says(data, "Rows: 3. Columns: 2.")


def test_cells_and_rows_are_edited_and_the_edits_undone(data):
    expect(data.get_by_test_id("data-grid-canvas").first).to_be_visible()
    type_in_cell(data, 0, 0.9, "yes")
    type_in_cell(data, 1, 0.6, "13")
    expect(data.get_by_role("combobox", name="Data set").first).to_have_value(
        "Popcorn, soda and age (edited)"
    )
    assert downloaded(data)[1:3] == ["Yes,Yes,7,Yes", "Yes,No,13,No"]
    switch_page(data, "pruning")
    switch_page(data, "data")
    type_in_cell(data, 7, 0.9, "No", new_row=True)
    says(data, "Rows: 8.")
    assert downloaded(data)[1::7] == ["Yes,Yes,7,Yes", ",,,No"]
    data.get_by_role("button", name="Undo all edits").click()
    says(data, "Rows: 7.")


def test_features_are_picked_from_an_emptied_box(data):
    box = data.get_by_test_id("stMultiSelect").first
    box.get_by_role("button", name="Clear all").click()
    settle(data)
    choose(data, "Features", "age")
    expect(box).not_to_contain_text("soda")
    expect(box).to_contain_text("age")
    expect(data.get_by_test_id("stAlert")).to_have_count(0)


def test_names_and_labels_stay_text(data):
    image, tag = "![x](http://127.0.0.1:9/x.png)", "<img src=x onerror=alert(1)>"
    rows = [f"{n},{label},{label}" for n, label in enumerate([image, tag, tag.upper(), "=1+1", "=1+1", ""])]
    send(data, "\n".join([f"_index,{image},{tag}", *rows]), "**a**.csv")
    says(data, f"Rows left out because “<\u2060{tag[1:-1]}>")
    says(data, "**a**.csv")
    unfold(data, "How the file was read")
    unfold(data, "What each column holds")
    data.get_by_role("combobox", name="Target").click()
    expect(data.get_by_role("option", name=image)).to_be_visible()
    data.keyboard.press("Escape")
    expect(data.get_by_test_id("stMain").locator("img")).to_have_count(0)
    assert downloaded(data)[4] == "3,'=1+1,'=1+1"


def test_an_upload_asks_for_its_target_until_one_is_chosen(data):
    guess = data.get_by_text("should the tree predict?")
    expect(guess).to_have_count(0)
    send(data, SHOP)
    expect(guess).to_be_visible()
    choose(data, "Target", "size")
    expect(guess).to_have_count(0)


def test_the_uploader_speaks_spanish(page, app):
    visit(page, f"{app}/data?lang=es")
    expect(page.get_by_role("button", name="Elegir un archivo")).to_be_visible()


def use_text(page, text=None):
    box = page.get_by_role("textbox", name="Paste cells")
    if not box.is_visible():
        page.get_by_role("button", name="Type or paste a table").click()
    if text is not None:
        box.fill(text)
    page.get_by_role("button", name="Use this table").click()
    settle(page)
    page.keyboard.press("Escape")
    expect(box).to_be_hidden()


def test_a_number_is_stored_as_it_is_typed_or_pasted(data):
    expect(data.get_by_test_id("data-grid-canvas").first).to_be_visible()
    type_in_cell(data, 0, 0.6, "6,5")
    data.context.grant_permissions(["clipboard-read", "clipboard-write"])
    data.evaluate("navigator.clipboard.writeText('3,25\\nold')")
    data.keyboard.press("Control+V")  # Enter has moved the cursor down
    says(data, "Row 3 of “age”: “old” is not a number.")
    assert downloaded(data)[1:4] == ["Yes,Yes,6.5,No", "Yes,No,3.25,No", "No,Yes,,Yes"]


def test_a_corrected_column_joins_the_tree_and_the_correction_outlives_its_text(data):
    use_text(data, "x,z,y\n1O,p,a\n2,p,b\n3,q,b\n4,q,b\n5,p,b\n6,q,b")
    features = data.get_by_test_id("stMultiSelect").filter(has_text="Features")
    chosen = features.get_by_text("x", exact=True)
    says(data, "because of “1O”")
    expect(chosen).to_have_count(0)
    type_in_cell(data, 0, 0.2, "10")
    expect(chosen).to_be_visible()
    unfold(data, "How the file was read")
    choose(data, "Separator", "comma")
    expect(chosen).to_be_visible()
    use_text(data)
    expect(chosen).to_be_visible()
    data.locator(".st-key-undo button:visible").click()
    expect(chosen).to_have_count(0)
