"""What the server answers besides the app itself, so that nothing loads from elsewhere."""

import gzip
from functools import cache

from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Route

from pages.common.controls.downloads import OFFERS, ROUTE
from pages.common.documents.typesetting import CannotTypeset
from pages.common.figures.math_font import FONT_FILE, math_font
from pages.common.player.files import PLOTLY_FILE, plotly_bundle
from pages.courses.course_file import CourseError

_FOR_GOOD = {"Cache-Control": "public, max-age=31536000, immutable"}


@cache
def _compressed_plotly() -> bytes:
    return gzip.compress(plotly_bundle(), compresslevel=6)


def _serve_plotly(request: Request) -> Response:
    headers = {"Content-Encoding": "gzip"} | _FOR_GOOD
    return Response(_compressed_plotly(), media_type="text/javascript", headers=headers)


def _serve_font(request: Request) -> Response:
    return Response(math_font(), media_type="font/woff", headers=_FOR_GOOD)


def _serve_download(request: Request) -> Response:
    """Starlette calls it in a thread, so a slow file keeps nobody else waiting."""
    if (offer := OFFERS.get(request.path_params["token"])) is None:
        return Response(status_code=404)
    headers = {"Cache-Control": "no-store", "Content-Disposition": "attachment"}
    if "progress" in request.query_params:
        return JSONResponse(offer.progress and offer.progress(), headers=headers)
    try:
        return Response(offer.content(), media_type="application/octet-stream", headers=headers)
    except (CourseError, CannotTypeset) as error:
        return PlainTextResponse(str(error), status_code=422, headers=headers)


# Each answers under any path, so a page can ask beside its own address, whatever prefix a proxy adds.
ROUTES = [
    Route(f"{base}/{path}", serve)
    for path, serve in (
        (PLOTLY_FILE, _serve_plotly),
        (FONT_FILE, _serve_font),
        (f"{ROUTE}/{{token}}", _serve_download),
    )
    for base in ("", "/{base:path}")
]
