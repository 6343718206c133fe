"""`splitlab`, as on a server with too many students: an input arrives while the last is still at work."""

import time

import splitlab
from pages.common.visit import changes
from pages.shell import address, layout

DELAYS = [
    (changes, "_show", 0.5),  # in the middle of a callback
    (address, "read_link", 0.5),
    (layout, "show_sidebar", 0.4),  # before any widget is redrawn
    (layout, "size_advice", 0.4),  # between the sidebar and the page
]


def delayed(function, seconds):
    def slow(*arguments):
        time.sleep(seconds)
        return function(*arguments)

    return slow


if __name__ == "__main__":
    for module, name, seconds in DELAYS:
        setattr(module, name, delayed(getattr(module, name), seconds))
    splitlab.main()
