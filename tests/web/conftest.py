"""A real Chromium. CI sets KEYPEG_NEEDS_BROWSER, which forbids skipping."""

import shutil

import pytest
from pages import missing
from playwright.sync_api import expect, sync_playwright
from relay import relayed
from tabs import Tabs

from keypeg._web import guard

expect.set_options(timeout=30_000)

WHOLE = "chromium", "chromium-browser", "google-chrome"

# Each new page would spend over a second on an address bar that nobody sees, and start a spare
# process that nobody uses. This list replaces Playwright's, so it repeats those of its features
# that bear on input or use the network.
OFF = """WebUIOmniboxPopup WebUIOmniboxAimPopup PaintHolding HttpsUpgrades MediaRouter
    OptimizationHints NetworkTimeServiceQuerying AimEnabled PreconnectToSearch
    SpareRendererForSitePerProcess""".split()

# Optimizing Python's WebAssembly takes longer than a test runs. With this, only hot loops get that.
HOT_ONLY = "--js-flags=--wasm-tiering-budget=1000000000"


def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames and not item.get_closest_marker("site"):
            item.add_marker("browser")


@pytest.fixture(scope="session")
def launch():
    """Starts the first of the named programs that is on the PATH, or else the whole browser."""

    def start(*names):
        path = next(filter(None, map(shutil.which, [*names, *WHOLE])), None)
        if path is None:
            missing("the browser tests need Chromium on the PATH")
        quiet = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]
        off = f"--disable-features={','.join(OFF)}"
        return playwright.chromium.launch(executable_path=path, args=[*quiet, off, HOT_ONLY])

    with sync_playwright() as playwright:
        yield start


@pytest.fixture(scope="session")
def browser(launch):
    """The headless shell is Chromium without its windows, and opens a page with less work."""
    return launch("chromium-headless-shell")


@pytest.fixture(scope="session")
def site(browser):
    with relayed(browser) as host:
        yield host


@pytest.fixture(scope="session")
def tabs(browser):
    return Tabs(browser)


@pytest.fixture(params=["server", pytest.param("site", marks=pytest.mark.site)])
def visit(request, tabs, monkeypatch):
    """Opens a link, once for each transport. See `watch` for what counts as a fault.

    Each call starts with empty stores and an empty history, and ends the page of the call before.
    """
    on_site = request.param == "site"
    host = request.getfixturevalue(request.param)
    home = host.home if on_site else f"http://127.0.0.1:{host.port}/"
    # The page's files do not change during a run, so a tab need not ask for each one again.
    monkeypatch.setitem(guard._HEADERS, "Cache-Control", "max-age=3600")
    yield lambda link="", **options: tabs.open(home, link, options)
    assert tabs.end_test() + (host.end_test() if on_site else []) == []
