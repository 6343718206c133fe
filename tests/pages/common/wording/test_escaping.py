import html
import random
import re

import pytest
from markdown_it import MarkdownIt

from pages.common.wording import escaping

PARTS = [*"\\`*_[]<>#|~$&()!:-+=. a1", "amp;", "http://x.y", "<b>", "__", "**"]


def shown(markdown):
    """The text of a paragraph; anything else that Markdown made of it stays as tags."""
    rendered = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(markdown)
    bare = re.fullmatch(r"(?:<p>(?:<code>)?([^<]*)(?:</code>)?</p>\n)?", rendered)
    assert bare, (markdown, rendered)
    return html.unescape(bare[1] or "").replace("\u2060", "")


@pytest.mark.parametrize("escape", [escaping.label, escaping.widget_name, escaping.markdown])
def test_any_text_is_shown_as_it_was_typed(escape):
    pick = random.Random(0)
    for _ in range(400):
        text = "".join(pick.choices(PARTS, k=pick.randint(1, 8))).strip()
        assert shown(escape(text)) == text


@pytest.mark.parametrize(
    "name", ["bill_length_mm", "age > 15", "R&D", "Price ($)", "size [cm]", "a*b*c", "# 1"]
)
def test_a_screen_reader_is_given_no_backslash(name):
    assert "\\" not in escaping.widget_name(name)
    assert name in escaping.widget_name(name).replace("\u2060", "")
