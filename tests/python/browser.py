"""Opens the docs site in headless Chromium, which may fetch nothing but the site's pages."""

import os
import shutil
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import sync_playwright

NO_NETWORK = [
    "--disable-background-networking",
    "--disable-gpu",
    "--disable-quic",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


@contextmanager
def browse(base):
    """A tab. Leaving it fails on a console error, a dialog, or a request for anything else."""
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not installed")
    faults = set()

    def allow_only_pages(route):
        if route.request.is_navigation_request() and route.request.url.startswith(base):
            route.continue_()
        else:
            faults.add(f"asked for {route.request.url}")
            route.abort()

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=NO_NETWORK)
        tab = browser.new_page(base_url=base, viewport={"width": 1440, "height": 900})
        tab.set_default_timeout(90_000)
        tab.route("**/*", allow_only_pages)
        tab.on("console", lambda line: line.type == "error" and faults.add(line.text))
        tab.on("pageerror", lambda error: faults.add(str(error)))
        tab.on("dialog", lambda dialog: (faults.add("opened a dialog"), dialog.dismiss()))
        yield tab
        browser.close()
    assert not faults, faults


@contextmanager
def serve(folder):
    """Yields the folder's URL."""
    handler = partial(SimpleHTTPRequestHandler, directory=folder.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/{folder.name}/"
        finally:
            server.shutdown()
