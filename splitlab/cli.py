"""The command line: it opens the app, or runs a command and puts its refusal into words."""

import argparse
import io
import signal
import sys
from collections.abc import Sequence

from engine.checks import Unsuitable
from engine.practice.exam import ExamRefusal
from engine.reading import DataError
from pages.common.locale import language
from pages.common.wording.phrases import phrase
from pages.common.wording.reading import refusal_text
from splitlab import draw_command, exam_command, site_command, table_commands
from splitlab.serving import serve


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="splitlab",
        description="Decision trees, number by number. With no command, open the app.",
        allow_abbrev=False,
    )
    parser.add_argument("--host", help="the address to listen on (default: 127.0.0.1, this computer only)")
    parser.add_argument("--port", type=int, help="default: 8501, or the next free one")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.add_argument("--course", metavar="FILE", dest="guided_path", help="a course, as the guided path")
    commands = parser.add_subparsers(dest="command")
    table_commands.add_commands(commands)
    draw_command.add_command(commands)
    exam_command.add_command(commands)
    site_command.add_command(commands)
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a redirected Windows console cannot write ≤
            stream.reconfigure(encoding="utf-8", errors=stream.errors)
    options = _parser().parse_args(arguments)
    if not options.command:
        return serve(options.host, options.port, browser=not options.no_browser, course=options.guided_path)
    language.set(options.lang)
    if hasattr(signal, "SIGPIPE") and arguments is None:
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # end quietly when piped into `head`
    try:
        lines = options.run(options)
    except DataError as error:
        problem = refusal_text(error)
    except (Unsuitable, ExamRefusal) as error:
        problem = phrase(error)
    except (OSError, ValueError, TypeError) as error:
        problem = str(error)
    else:
        for line in lines:
            print(line)
        return 0
    print(f"splitlab: {problem}", file=sys.stderr)
    return 1
