"""The site as others get it: installed from a git URL, and under the host's headers."""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pytest
from playwright.sync_api import expect

from e2e.support import ROOT, copy_checkout, ready, share_build_cache
from parlour.site import node

AGAINST_BOT = "#game=evl&seats=human,bot1"


def run(*command: str | Path, **options) -> str:
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.long
def test_a_wheel_from_a_git_url_serves_and_builds_without_node(page, tmp_path):
    repository = copy_checkout(tmp_path / "repository")
    share_build_cache(repository)
    author = ("-c", "user.name=Test", "-c", "user.email=test@example.invalid")
    for step in (("init",), ("add", "."), (*author, "commit", "--no-gpg-sign", "-m", "Test")):
        run("git", *step, cwd=repository)
    environment = tmp_path / "venv"
    venv.create(environment)
    pip = (sys.executable, "-m", "pip", "--python", environment / "bin" / "python")
    run(*pip, "install", f"git+{repository.as_uri()}")
    shutil.rmtree(repository)

    alone = {"cwd": tmp_path, "env": {"PATH": str(environment / "bin")}}
    run("parlour", "build", "site", **alone)
    assert (tmp_path / "site" / "THIRD-PARTY-NOTICES.txt").exists()
    assert "<svg" in run("parlour", "export", "-", "--as", "svg", input='[Game "EVL"] c2', **alone)

    command = ("parlour", "serve", "--port", "0")
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **alone) as server:
        try:
            (url,) = (word for word in server.stdout.readline().split() if word.startswith("http"))
            response = page.goto(url + AGAINST_BOT)
            assert "default-src 'self'" in response.headers["content-security-policy"]
            assert response.body() == (tmp_path / "site" / "index.html").read_bytes()
            ready(page)
            page.click("[data-cell=c2]")
            expect(page.locator("[data-played='2']")).to_be_visible()
        finally:
            server.terminate()


def test_building_a_wheel_without_node_says_that_it_needs_node(tmp_path):
    command = (sys.executable, "-m", "hatchling", "build", "--target", "wheel")
    checkout = copy_checkout(tmp_path / "checkout")
    no_node = os.environ | {"PATH": str(tmp_path)}
    done = subprocess.run(command, cwd=checkout, env=no_node, capture_output=True, text=True)
    assert done.returncode
    assert "needs Node 20 or newer" in done.stderr
    assert "Traceback" not in done.stderr


def test_the_app_is_installable_under_the_hosts_headers(whole_browser, hosted):
    """The headless shell would find no fault with installing any page."""
    page = whole_browser.new_page()
    page.goto(hosted)
    ready(page)
    expect(page.locator("[data-offline=ready]")).to_be_visible()
    devtools = page.context.new_cdp_session(page)
    assert devtools.send("Page.getAppManifest")["errors"] == []
    faults = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {fault["errorId"] for fault in faults} <= {"in-incognito"}


def test_the_notices_are_linked_and_name_this_pyodide(page, site):
    page.goto(site)
    link = page.get_by_role("link", name="free software").get_attribute("href")
    assert f"/tree/{node.version(ROOT, 'pyodide')}\n" in page.request.get(site + link).text()
