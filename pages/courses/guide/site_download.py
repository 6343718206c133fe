"""The course as a zipped site. It is built once, for the first visitor who asks."""

import threading
from dataclasses import dataclass, field

import streamlit as st

from pages.common.controls.downloads import download
from pages.common.locale import _
from pages.courses.course import Course
from pages.courses.site.build import build_site, zipped


@dataclass
class _Archive:
    course: Course
    done: int = 0  # stops
    built: bytes = b""
    turn: threading.Lock = field(default_factory=threading.Lock)

    def content(self) -> bytes:
        with self.turn:
            if not self.built:
                self.built = zipped(build_site(self.course, lambda done: setattr(self, "done", done)).files)
        return self.built


_ARCHIVES: dict[int, _Archive] = {}  # by identity: a server reads each of its few courses once


def offer_site(course: Course) -> None:
    archive = _ARCHIVES.setdefault(id(course), _Archive(course))
    download(
        _("This course as a website (zip)"),
        archive.content,
        "splitlab-course.zip",
        "application/zip",
        progress=lambda: 1 if archive.built else archive.done / len(course.stops),
    )
    st.caption(
        _("Unzip it and open index.html, or put it on any web host. It needs no server, and works offline.")
    )
