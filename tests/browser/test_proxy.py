import contextlib
import os
import shutil
import sys

import pytest
from playwright.sync_api import expect

from tests.browser import driver


@contextlib.contextmanager
def proxy(folder, back, *changes):
    """The documented configuration with these changes, in a real nginx. Gives its port."""
    nginx = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
    if not nginx:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("nginx is not installed")
    front = driver.free_port()
    site = (driver.ROOT / "docs/examples/nginx.conf").read_text(encoding="utf-8")
    ports = (("8501;", f"{back[0]};"), ("8502;", f"{back[-1]};"), ("8080;", f"127.0.0.1:{front};"))
    for documented, used in (*ports, *changes):
        site = site.replace(documented, used)
    folders = "".join(
        f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    settings = (
        f"daemon off; master_process off; pid pid; events {{}} http {{ access_log off; {folders}\n{site} }}"
    )
    (folder / "nginx.conf").write_text(settings, encoding="utf-8")
    with driver.listening([nginx, "-p", folder, "-c", "nginx.conf", "-e", "stderr"], front):
        yield front


def stripping(prefix):
    return ("/splitlab {", f"{prefix} {{"), ("http://splitlab;", "http://splitlab/;")


@pytest.fixture(params=["keeps the prefix", "strips the prefix"])
def proxied(request, browser, tmp_path):
    """Two processes behind one address."""
    back, strips = [driver.free_port() for _ in range(2)], request.param == "strips the prefix"
    environment = os.environ | {"STREAMLIT_SERVER_BASE_URL_PATH": "" if strips else "splitlab"}
    with contextlib.ExitStack() as stack:
        for port in back:
            command = [sys.executable, "-m", "splitlab", "--port", str(port), "--no-browser"]
            stack.enter_context(driver.listening(command, port, env=environment))
        front = stack.enter_context(proxy(tmp_path, back, *(stripping("/splitlab/") if strips else ())))
        yield f"http://127.0.0.1:{front}/splitlab"


def test_uploads_charts_and_downloads_work_under_a_sub_path(browser, proxied, tmp_path):
    (tmp_path / "mine.csv").write_text("x,y\n1,a\n2,a\n3,b\n", encoding="utf-8")
    for entrance in ("/", "/data"):
        page = driver.new_page(browser)
        driver.visit(page, proxied + entrance)
        driver.switch_page(page, "data")
        driver.upload(page, tmp_path / "mine.csv")
        driver.take_target(page)
        driver.switch_page(page, "boundaries")
        expect(page.locator("[data-panel=regions] .scatterlayer .point")).to_have_count(3)
        page.get_by_role("button", name="Share and download").click()
        expect(page.get_by_role("dialog")).to_contain_text("2 leaves")
        with page.expect_download() as download:
            page.get_by_role("button", name="Rules (text)").click()
        assert download.value.path().read_text(encoding="utf-8").startswith("IF x ≤ 2.5 THEN a")
        page.context.close()


def test_a_streamlit_host_runs_app_py_with_the_course_in_its_secrets(browser, tmp_path):
    """The app stays on loopback, and is reached by another name, under a prefix that it does not know."""
    course, secrets, port = tmp_path / "course.toml", tmp_path / "secrets.toml", driver.free_port()
    written = 'version = 1\ntitle = "Week 3"\n[[stop]]\ntitle = "Iris"\nlink = "/boundaries?data={}"'
    course.write_text(written.format("irs"), encoding="utf-8")
    secrets.write_text(f"SPLITLAB_COURSE = '{course}'", encoding="utf-8")
    options = [f"--server.port={port}", "--server.headless=true", f"--secrets.files={secrets}"]
    with (
        driver.listening([sys.executable, "-m", "streamlit", "run", "app.py", *options], port),
        proxy(tmp_path, [port], *stripping("/~/+/")) as front,
    ):
        page = driver.new_page(browser)
        page.goto(address := f"http://trees.localhost:{front}/~/+/guide")
        expect(page.get_by_text("stop 1 (Iris): link: This would be ignored")).to_be_visible()
        course.write_text(written.format("iris"), encoding="utf-8")
        driver.visit(page, address)
        page.get_by_role("link", name="Start the course").click()
        expect(page.locator("[data-panel=regions] .scatterlayer .point")).to_have_count(150)
        expect(page).to_have_url(address.replace("guide", "boundaries?v=2&data=iris&guide=course.1"))
        page.context.close()
