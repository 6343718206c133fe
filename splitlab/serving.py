"""Starts the app, and says where it is."""

import os
import socket
import sys
import threading
import webbrowser
from pathlib import Path

import psutil  # type: ignore[import-untyped]

from pages.courses.course_file import CourseError
from pages.courses.on_offer import VARIABLE, main_course

_EVERY_INTERFACE = ("0.0.0.0", "::", "")


def serve(host: str | None, port: int | None, browser: bool, course: str | None = None) -> int:
    if course is not None:
        os.environ[VARIABLE] = course
    try:
        main_course()
    except CourseError as error:
        print(f"splitlab: {error}", file=sys.stderr)
        return 1

    from pages.shell.internals import launch  # Streamlit is slow to import, and only the app needs it

    def announce(host: str, port: int, path: str) -> None:
        here = _address("localhost" if host in _EVERY_INTERFACE else host, port, path)
        print(f"SplitLab is at {here}")
        for name in _network_addresses() if host in _EVERY_INTERFACE else ():
            print(f"Others on your network can open {_address(name, port, path)}")
        print("Press Ctrl+C to stop it.", flush=True)
        if browser:  # in a thread, since a browser in the terminal would not return
            threading.Thread(target=webbrowser.open, args=(here,), daemon=True).start()

    options = {
        "server.address": host,
        "server.port": port,
        # Streamlit then opens nothing, installs nothing and advertises nothing of its own.
        "server.headless": True,
        "logger.hideWelcomeMessage": True,
    }
    arguments = [f"--{name}={value}" for name, value in options.items() if value is not None]
    launch(Path(__file__).resolve().parent.with_name("app.py"), arguments, announce)
    return 0


def _address(host: str, port: int, path: str) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/{path.strip('/')}"


def _network_addresses() -> list[str]:
    """Read from the machine's own interfaces, so that nothing is asked of the network."""
    return [
        entry.address
        for entries in psutil.net_if_addrs().values()
        for entry in entries
        if entry.family == socket.AF_INET and not entry.address.startswith(("127.", "169.254."))
    ]
