"""Starting the app, with the server, its socket and the browser all mocked."""

import os
import socket
import subprocess
import sys

import pytest

from tests.browser.driver import ROOT

# In a process of its own, since Streamlit's options are global.
MOCKED = f"""
import sys, threading
from types import SimpleNamespace
from unittest import mock
import splitlab
from streamlit.web import cli

def refuse(event, arguments):
    if event.startswith(("socket.conn", "socket.bind", "socket.send", "socket.getaddr", "socket.gethostby")):
        print("network:", event)
        raise OSError(event)

entry = lambda address: SimpleNamespace(family={socket.AF_INET:d}, address=address)
bind = lambda _, host, port, *rest: (print("bound", host, port, file=sys.stderr) or mock.Mock(), host)
server = "streamlit.web.server.starlette.starlette_server"
with (
    mock.patch("uvicorn.Server"),
    mock.patch(server + "._bind_server_socket", bind),
    mock.patch("psutil.net_if_addrs", lambda: dict(lo=[entry("127.0.0.1")], eth=[entry("192.0.2.7")])),
    mock.patch("webbrowser.open", lambda address: print("opened", address)),
):
    sys.addaudithook(refuse)
    sys.exit(cli.main(sys.argv[1:]) if sys.argv[1] == "run" else splitlab.main(sys.argv[1:]))
"""


def started(*flags, **variables):
    command, environment = [sys.executable, "-c", MOCKED, *flags], os.environ | variables
    return subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)


def printed(*flags):
    ran = started(*flags)
    assert ran.returncode == 0, ran.stderr
    return ran.stdout.splitlines()


def test_it_prints_its_address_and_opens_a_browser():
    assert printed("--port", "8600") == [
        "SplitLab is at http://127.0.0.1:8600/",
        "Press Ctrl+C to stop it.",
        "opened http://127.0.0.1:8600/",
    ]


def test_serving_a_class_asks_nothing_of_the_network():
    assert printed("--host", "0.0.0.0", "--port", "8600", "--no-browser") == [
        "SplitLab is at http://localhost:8600/",
        "Others on your network can open http://192.0.2.7:8600/",
        "Press Ctrl+C to stop it.",
    ]


QUIET = {"STREAMLIT_SERVER_HEADLESS": "true", "STREAMLIT_LOGGER_HIDE_WELCOME_MESSAGE": "true"}


@pytest.mark.parametrize(
    ("flags", "variables", "address"),
    [
        (["run", "app.py", "--server.port=8600"], {}, "127.0.0.1"),
        (["run", "app.py", "--server.port=8600", "--server.address=0.0.0.0"], {}, "0.0.0.0"),
        (["run", "app.py", "--server.port=8600"], {"STREAMLIT_SERVER_ADDRESS": "0.0.0.0"}, "0.0.0.0"),
        (["--host", "0.0.0.0", "--port", "8600", "--no-browser"], {}, "0.0.0.0"),
    ],
)
def test_a_host_can_overrule_the_loopback_of_the_configuration(flags, variables, address):
    ran = started(*flags, **QUIET, **variables)
    assert f"bound {address} 8600" in ran.stderr.splitlines() and "network:" not in ran.stdout


def test_a_course_with_a_mistake_starts_no_server(tmp_path):
    (course := tmp_path / "course.toml").write_text("version = 1\ntitle = 'a'\n[[stop]]\nlink = '/'")
    for ran in (started("--course", course), started("--no-browser", SPLITLAB_COURSE=str(course))):
        assert (ran.returncode, ran.stderr) == (1, f"splitlab: {course}: stop 1: title: It is missing.\n")
