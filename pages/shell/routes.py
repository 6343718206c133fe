"""What the server answers besides the app itself. Plotly is served here, so nothing loads from elsewhere."""

import gzip
from functools import cache

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from pages.player.files import PLOTLY_FILE, plotly_bundle


@cache
def _compressed_plotly() -> bytes:
    return gzip.compress(plotly_bundle(), compresslevel=6)


def _serve_plotly(request: Request) -> Response:
    headers = {"Content-Encoding": "gzip", "Cache-Control": "public, max-age=31536000, immutable"}
    return Response(_compressed_plotly(), media_type="text/javascript", headers=headers)


# The second form is for an app that is served under a sub-path.
ROUTES = [Route(f"/{PLOTLY_FILE}", _serve_plotly), Route(f"/{{base:path}}/{PLOTLY_FILE}", _serve_plotly)]
