"""Streamlit's file uploader, whose own words are always English, in the visitor's language."""

from typing import Any

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from engine.reading.limits import MAX_BYTES, MEGABYTE
from pages.locale import _

_BUTTON = '[data-testid="stFileUploaderDropzone"] [data-testid="stMarkdownContainer"]'
_LIMIT = '[data-testid="stFileUploaderDropzoneInstructions"]'
# The English is made invisible, not removed, so that the button keeps a name where CSS text is not read out.
_REWORD = """{part} > * {{ position: absolute; font-size: 0; opacity: 0; }}
{part}::after {{ content: "{text}"; font-size: 0.875rem; }}"""


def pick_file(label: str, **options: Any) -> UploadedFile | None:
    words = {_BUTTON: _("Choose a file"), _LIMIT: _("Up to {size} MB").format(size=MAX_BYTES // MEGABYTE)}
    rules = (_REWORD.format(part=part, text=text) for part, text in words.items())
    st.html(f"<style>{' '.join(rules)}</style>")
    file: UploadedFile | None = st.file_uploader(label, **options)
    return file
