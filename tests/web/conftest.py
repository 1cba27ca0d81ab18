import shutil
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from helpers.javascript import OFFLINE_PAGE, needs_package
from helpers.pages import QUICK_BOTS, SEEDED, SLOW_HOLDS
from helpers.site import Site
from helpers.support import DATA, PATIENCE

SCREENS = {
    "desktop": {"viewport": {"width": 1280, "height": 800}},
    "sideways": {"viewport": {"width": 750, "height": 342}, "is_mobile": True, "has_touch": True},
    "phone": {
        "viewport": {"width": 390, "height": 664},
        "device_scale_factor": 2,
        "is_mobile": True,
        "has_touch": True,
    },
}


@pytest.fixture(scope="package")
def site(tmp_path_factory):
    plugins = ["--plugin", DATA / "plugins" / "spies.py", "--plugin", Path(__file__).with_name("troublesome.py")]
    with Site(tmp_path_factory.mktemp("site"), *plugins) as running:
        yield running


@pytest.fixture(scope="module")
def browser():
    installed = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        try:
            launched = playwright.chromium.launch(executable_path=installed, args=["--no-proxy-server"])
        except Error:
            pytest.skip("this machine has no Chromium that starts")
        yield launched
        launched.close()


@pytest.fixture
def open_page(browser):
    """Opens pages, each in a browser of its own. No script may fail, break the policy or reach another site."""
    contexts, faults = [], []

    def opened(site, path, screen="desktop", motion="reduce"):
        contexts.append(context := browser.new_context(**SCREENS[screen], reduced_motion=motion))
        context.set_default_timeout(PATIENCE * 1000)
        context.add_init_script(SLOW_HOLDS + (QUICK_BOTS + SEEDED if site.address.startswith("file:") else ""))
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        # A blob is in the page's own memory.
        own = site.address, "blob:"
        context.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
        page.goto(site.address + path)
        return page

    yield opened
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def open_file(open_page, tmp_path):
    """Opens play.html from a folder that has nothing else. `open_page` fails a test that asks for any other address."""
    needs_package()
    disk = SimpleNamespace(address=Path(shutil.copy(OFFLINE_PAGE, tmp_path)).as_uri())

    def opened(path="/", *screen, **manner):
        return open_page(disk, "" if path == "/" else "#" + path[1:].replace("#", "/"), *screen, **manner)

    return opened


@pytest.fixture(params=["served", "file"])
def open_either(request, open_page):
    """Opens a page by its path on the server, both there and in the file."""
    if request.param == "file":
        return request.getfixturevalue("open_file")
    return partial(open_page, request.getfixturevalue("site"))
