"""`splitlab site`: a course as static pages."""

import argparse
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from pages.common.locale import LANGUAGES, _, ngettext
from pages.courses.course_file import read_course
from pages.courses.on_offer import DEFAULT, SHIPPED, course_path
from pages.courses.site.build import build_site
from pages.courses.site.documents import INDEX
from pages.courses.site.folder import write_site


def add_command(commands: Any) -> None:
    site = commands.add_parser("site", help="write a course as static pages", allow_abbrev=False)
    site.add_argument(
        "course",
        nargs="?",
        metavar="COURSE",
        help=f"a course file, or {' or '.join(SHIPPED)} (default: {DEFAULT})",
    )
    site.add_argument(
        "--output",
        type=Path,
        required=True,
        metavar="DIR",
        help="the folder to write in; other files there are kept",
    )
    site.add_argument("--lang", choices=LANGUAGES, default="en", help="of this command's own messages")
    site.set_defaults(run=_site)


def _site(options: argparse.Namespace) -> Iterable[str]:
    course = read_course(course_path(options.course or options.guided_path or DEFAULT))

    def report(done: int) -> None:
        if sys.stderr.isatty():
            print(f"{done + 1}/{len(course.stops)} {course.stops[done].title}", file=sys.stderr)

    site = build_site(course, report)
    for warning in [*site.warnings, *write_site(site.files, options.output)]:
        print(_("Warning: {warning}").format(warning=warning), file=sys.stderr)
    words = ngettext(
        "Wrote {n} stop, {size} MB. Open {index}",
        "Wrote {n} stops, {size} MB. Open {index}",
        len(course.stops),
    )
    size = sum(map(len, site.files.values())) / 1e6
    return [words.format(n=len(course.stops), size=f"{size:.1f}", index=options.output / INDEX)]
