import base64
import zlib

import pytest

from pages.common.formats.links import read_link
from pages.common.formats.values import explained
from pages.registry import PAGES


@pytest.mark.parametrize(
    ("key", "value", "reason"),
    [
        ("max_depth", "-1", "max_depth must be a whole number from"),
        ("min_samples_leaf", "1.5", "or a share between 0 and 1"),
        ("criterion", "ginny", "one of these: gini, entropy"),
        ("minsplit", "5", "minsplit is no setting of this method"),
    ],
)
def test_what_a_link_cannot_use_has_its_reason_and_range(key, value, reason):
    reading = read_link({"v": ["2"], key: [value]}, PAGES[""])
    assert reading.ignored == [key] and reason in explained(reading.reasons)[0]


def test_a_links_table_past_the_limit_says_what_to_lower():
    sparse = "".join(f"@attribute c{n} real\n" for n in range(500)) + "@data\n" + "{1 1}\n" * 70_000
    word = base64.urlsafe_b64encode(zlib.compress(b"{}\n" + sparse.encode())).decode()
    reading = read_link({"v": ["1"], "data": ["own"], "table": [word]}, PAGES[""])
    assert "Keep fewer rows or fewer columns" in explained(reading.reasons)[0]
