"""A real JupyterLab on loopback, which keeps its files in one folder and calls nobody."""

import contextlib
import json
import os
import secrets
import subprocess
import sys
from collections import namedtuple

import nbformat
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import expect

from tests.browser import driver

Lab = namedtuple("Lab", "address token folder")


@contextlib.contextmanager
def running_lab(folder, python=sys.executable):
    port, token = driver.free_port(), secrets.token_hex()
    news = folder / "config/lab/user-settings/@jupyterlab/apputils-extension"
    news.mkdir(parents=True, exist_ok=True)
    (news / "notification.jupyterlab-settings").write_text(json.dumps({"fetchNews": "false"}))
    options = {
        "ServerApp.ip": "127.0.0.1",
        "ServerApp.port": port,
        "ServerApp.root_dir": folder,
        "ServerApp.allow_root": True,
        "ServerApp.terminals_enabled": False,
        "LabApp.open_browser": False,
        "LabApp.expose_app_in_browser": True,
        "LabApp.news_url": "",
        "LabApp.check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
        "LabApp.extension_manager": "readonly",
    }
    homes = {"JUPYTER_CONFIG_DIR": "config", "JUPYTER_DATA_DIR": "data", "IPYTHONDIR": "ipython"}
    env = os.environ | {name: str(folder / home) for name, home in homes.items()} | {"JUPYTER_TOKEN": token}
    command = [python, "-m", "jupyterlab", *(f"--{name}={value}" for name, value in options.items())]
    with driver.listening(command, port, env=env, stderr=subprocess.DEVNULL):
        yield Lab(f"http://127.0.0.1:{port}", token, folder)


def write_notebook(path, *sources):
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    nbformat.write(
        new_notebook(cells=list(map(new_code_cell, sources)), metadata={"kernelspec": kernel}), path
    )


def command(page, name, **arguments):
    page.evaluate("([name, args]) => void jupyterapp.commands.execute(name, args)", [name, arguments])


def open_notebook(page, lab, name):
    page.goto(f"{lab.address}/lab/tree/{name}?reset&token={lab.token}")
    expect(page.locator(".jp-Notebook-ExecutionIndicator[data-status=idle]")).to_be_visible()
    page.wait_for_function("jupyterapp.shell.currentWidget?.sessionContext.kernelDisplayStatus === 'idle'")
