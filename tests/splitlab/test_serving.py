"""Starting the app, with the server, its socket and the browser all mocked."""

import socket
import subprocess
import sys

from tests.browser.driver import ROOT

# In a process of its own, since Streamlit's options are global.
MOCKED = f"""
import sys, threading
from types import SimpleNamespace
from unittest import mock
import splitlab

def refuse(event, arguments):
    if event.startswith(("socket.conn", "socket.bind", "socket.send", "socket.getaddr", "socket.gethostby")):
        print("network:", event)
        raise OSError(event)

entry = lambda address: SimpleNamespace(family={socket.AF_INET:d}, address=address)
server = "streamlit.web.server.starlette.starlette_server"
with (
    mock.patch("uvicorn.Server"),
    mock.patch(server + "._bind_server_socket", lambda _, host, *rest: (mock.Mock(), host)),
    mock.patch("psutil.net_if_addrs", lambda: dict(lo=[entry("127.0.0.1")], eth=[entry("192.0.2.7")])),
    mock.patch("webbrowser.open", lambda address: print("opened", address)),
):
    sys.addaudithook(refuse)
    splitlab.main(sys.argv[1:])
"""


def printed(*flags):
    ran = subprocess.run([sys.executable, "-c", MOCKED, *flags], cwd=ROOT, capture_output=True, text=True)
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
