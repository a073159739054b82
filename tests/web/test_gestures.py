"""One gesture acts once, and the keyboard keeps its place."""

import time

from pages import ON_THE_SERVER, PHONE, enter, in_link, played, press, sees, settled, with_transport
from playwright.sync_api import expect

ROWS = "#v=1&view=solve&rows=1122-1-0,1344-0-1,3526-1-2"


def center(page, name):
    control = page.get_by_role("button", name=name, exact=True)
    control.scroll_into_view_if_needed()
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def double_click(page, name):
    """As a hand does it: the page has time to change between the clicks."""
    page.mouse.move(*center(page, name))
    for count in 1, 2:
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        settled(page)


def twice(page, method, down, up):
    """Two presses 0.2 s apart by their stamps, however slow this machine is."""
    session, start = page.context.new_cdp_session(page), time.time()
    for stamp in start, start + 0.2:
        for event in down, up:
            session.send(method, event | {"timestamp": stamp})
        settled(page)


def double_enter(page):
    key = {"key": "Enter", "windowsVirtualKeyCode": 13}
    down, up = key | {"type": "keyDown", "text": "\r"}, key | {"type": "keyUp"}
    twice(page, "Input.dispatchKeyEvent", down, up)


@ON_THE_SERVER
def test_a_double_enter_adds_one_row_and_keeps_a_review(visit):
    page = visit()
    sees(page, "1,296 codes remain.")
    page.keyboard.type("b")
    double_enter(page)
    assert in_link(page, "rows") == "1123-1-0"
    page.wait_for_timeout(700)
    page.keyboard.press("Enter")  # After a pause it is meant: the guess got no key pegs.
    expect(played(page)).to_have_count(2)

    page = visit("#view=play&seed=5")
    page.keyboard.type("4556")
    double_enter(page)
    sees(page, "You won in 1.")
    page.wait_for_timeout(700)
    page.keyboard.press("Enter")
    assert in_link(page, "guesses") == "4556"


@ON_THE_SERVER
def test_a_double_click_acts_once_except_on_a_color(visit):
    page = visit(ROWS)
    double_click(page, "Remove row 1")
    assert in_link(page, "rows") == "1344-0-1,3526-1-2"
    double_click(page, "Add row")
    assert in_link(page, "rows").count(",") == 2
    assert in_link(page, "keys") is None

    page = visit("#view=play&seed=5")
    double_click(page, "Place 1 red")
    double_click(page, "Place 2 green")
    double_click(page, "Guess")
    assert (in_link(page, "guesses"), in_link(page, "draft")) == ("1122", None)


@ON_THE_SERVER
def test_a_double_tap_removes_one_row(visit):
    page = visit(ROWS, **PHONE)
    settled(page)
    x, y = center(page, "Remove row 1")
    down = {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]}
    twice(page, "Input.dispatchTouchEvent", down, {"type": "touchEnd", "touchPoints": []})
    assert in_link(page, "rows") == "1344-0-1,3526-1-2"


@ON_THE_SERVER
def test_clicks_during_a_redraw_go_to_the_new_board(visit):
    page = visit(ROWS)
    click = "name => document.querySelector(`[aria-label='${name}']`).click()"
    page.evaluate(f"['Remove row 1', 'Remove row 2', '1 black'].forEach({click})")
    assert (in_link(page, "rows"), in_link(page, "keys")) == ("1344-0-1,3526-1-2", "1-0")


@ON_THE_SERVER
def test_the_keyboard_follows_the_mouse(visit):
    page = visit("#view=play&seed=5")
    for name in "1 red", "1 red", "2 green", "3 blue":
        press(page, f"Place {name}")
    page.keyboard.press("Enter")
    assert in_link(page, "guesses") == "1123"
    page.get_by_label("Hide grades").click()
    page.keyboard.type("1344\n")
    assert in_link(page, "guesses") == "1123,1344"
    page.get_by_label("Game", exact=True).focus()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Tab")  # A menu keeps the keys that are pressed in it.
    page.keyboard.type("56781\n")
    assert (in_link(page, "game"), in_link(page, "guesses")) == ("5x8", "56781")


@ON_THE_SERVER
def test_a_redraw_keeps_the_selection_and_what_is_half_typed(visit):
    page = visit()
    page.get_by_text("Custom board").click()
    page.get_by_label("Pegs", exact=True).fill("3")
    page.keyboard.press("Tab")
    sees(page, "216 codes remain.")
    page.keyboard.type("8")
    page.keyboard.press("Tab")
    page.keyboard.type("RGB")
    sees(page, "512 codes remain.")
    page.keyboard.type("YW\n")
    assert (in_link(page, "game"), in_link(page, "symbols")) == ("3x5", "RGBYW")


def test_a_slow_hint_does_not_land_on_a_newer_board(visit):
    page = visit("#game=6x9&rows=112233-1-1")
    enter(page, "Tries", "9")
    page.get_by_label("Game", exact=True).select_option("3x5")
    sees(page, "125 codes remain.")
    page.wait_for_timeout(1200)
    assert len(in_link(page, "shown")) == 3
    expect(page.locator(".headline .peg")).to_have_count(3)


@ON_THE_SERVER
def test_a_step_in_a_strategy_does_not_start_the_openings_again(visit):
    page = visit("#view=terminal")
    with_transport(
        page,
        """const { send } = transport;
        window.sent = [];
        const released = new Promise((resolve) => { window.release = resolve; });
        transport.send = async (route, ...rest) => {
            if (route !== "read") sent.push(route);
            if (route === "rank") await released;
            return send(route, ...rest);
        };""",
    )
    page.evaluate("location.hash = 'view=strategies&game=3x3'")
    press(page, "1 black, 0 white")
    sees(page, "Back one")
    page.evaluate("release()")
    sees(page, "Equivalent counts")
    assert page.evaluate("sent") == ["compare", "explore", "rank", "explore"]
