"""What the browser tests do to a page, and look for on it."""

import os
from urllib.parse import parse_qsl

import pytest
from playwright.sync_api import expect

from keypeg._report.paints import paint_of

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True}
SHORT_PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True}
LOCK = """682 One number is correct and well placed
614 One number is correct but wrongly placed
206 Two numbers are correct but wrongly placed
738 Nothing is correct
780 One number is correct but wrongly placed"""

# For a test of the page's own code. The static site has the very same files, as test_site.py
# checks, so a second run there would show nothing new.
ON_THE_SERVER = pytest.mark.parametrize("visit", ["server"], indirect=True)


def missing(reason):
    (pytest.fail if os.environ.get("KEYPEG_NEEDS_BROWSER") else pytest.skip)(reason)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def sees(page, text):
    expect(page.locator("main").get_by_text(text).locator("visible=true").first).to_be_visible()


def played(page):
    return page.locator("[aria-label='The board'] > .row:not(.unused)")


def paints(page):
    pegs = page.locator(".palette .peg")
    return pegs.evaluate_all("pegs => pegs.map(peg => getComputedStyle(peg).backgroundColor)")


def rgb(*hues):
    return [f"rgb{paint_of(hue)}" for hue in hues]


def paste(page, text):
    if not page.get_by_role("textbox", name="Text").is_visible():
        page.get_by_text("Paste a board").click()
    page.get_by_role("textbox", name="Text").fill(text)
    press(page, "Read it")


def choose(page, question, choice):
    """Answers a question about a pasted text."""
    page.get_by_role("group", name=question).get_by_role("button", name=choice, exact=True).click()


def settled(page):
    expect(page.locator("body:not(:has(.waiting)) main")).to_have_attribute("aria-busy", "false")


def in_link(page, key):
    """A key of the link, once the page has dealt with all input."""
    settled(page)
    link = page.evaluate("""async () => {
        // After a long burst of changes, the page writes its link a little late.
        while (sessionStorage.getItem("unwritten")) await new Promise(requestAnimationFrame);
        return location.hash.slice(1);
    }""")
    return dict(parse_qsl(link)).get(key)


def tab(page, name):
    page.get_by_role("navigation").get_by_role("link", name=name).click()
    expect(page).to_have_title(f"{name} · keypeg")
    settled(page)


def kept_games(page):
    """The practice history, as it is stored."""
    return page.evaluate("JSON.parse(localStorage.getItem('keypeg-history'))?.games ?? []")


def enter(page, label, text):
    page.get_by_label(label, exact=True).first.fill(text)
    page.keyboard.press("Enter")


def watch(page, home, faults):
    """Any script error, breach of the policy or request outside `home` is added to the faults."""
    inside = home, "blob:"
    page.on("pageerror", faults.append)
    page.on("console", lambda said: "Failed to load" in said.text or faults.append(said.text))
    page.on("request", lambda sent: sent.url.startswith(inside) or faults.append(sent.url))


def with_transport(page, body):
    """Runs the body of an async function that has the page's `transport`."""
    return page.evaluate(f"""async () => {{
        const main = document.querySelector("script[type=module]").src;
        const {{ transport }} = await import(new URL("transport.js", main));
        {body}
    }}""")


def hold(page, route):
    """Keeps a route's requests back, until the function returned is called."""
    with_transport(
        page,
        f"""const {{ send }} = transport;
        const released = new Promise((resolve) => {{ window.release = resolve; }});
        transport.send = async (route, ...rest) => {{
            if (route === "{route}") await released;
            return send(route, ...rest);
        }};""",
    )
    return lambda: page.evaluate("release()")
