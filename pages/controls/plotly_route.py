"""Serves Plotly's own bundle, so that nothing loads from another site."""

import gzip
from functools import cache
from importlib.metadata import version

import streamlit as st
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from pages.player.files import plotly_bundle

_FILE = f"plotly-{version('plotly')}.min.js"


def plotly_address() -> str:
    base = st.get_option("server.baseUrlPath").strip("/")
    return f"/{base}/{_FILE}" if base else f"/{_FILE}"


@cache
def _compressed() -> bytes:
    return gzip.compress(plotly_bundle(), compresslevel=6)


def _serve(request: Request) -> Response:
    headers = {"Content-Encoding": "gzip", "Cache-Control": "public, max-age=31536000, immutable"}
    return Response(_compressed(), media_type="text/javascript", headers=headers)


# The second form is for an app that is served under a sub-path.
ROUTES = [Route(f"/{_FILE}", _serve), Route(f"/{{base:path}}/{_FILE}", _serve)]
