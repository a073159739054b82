"""Each view in a real Chromium."""

import json
from pathlib import Path

import pytest
from pages import ON_THE_SERVER, choose, hold, missing, paints, paste, played, press, rgb, sees
from playwright.sync_api import expect

import keypeg

TESTS = Path(__file__).parents[1]
AXE = TESTS.parent / "node_modules" / "axe-core" / "axe.min.js"
LINKS = json.loads((TESTS / "samples" / "links-v1.json").read_text())
RULE_LINKS = json.loads((TESTS / "samples" / "links-v2.json").read_text())
LIST_LINKS = json.loads((TESTS / "samples" / "links-v3.json").read_text())
WORD_LINKS = json.loads((TESTS / "samples" / "links-v4.json").read_text())
OWN_LIST_LINKS = json.loads((TESTS / "samples" / "links-v5.json").read_text())
STUCK = "#v=1&view=solve&rows=1122-1-0,1344-0-1,3526-1-2,1462-1-2,3632-3-0"


def test_a_whole_game_by_following_the_advice_on_the_keyboard(visit):
    page, game = visit(), keypeg.Game(4, 6)
    for turn in range(6):
        expect(played(page)).to_have_count(turn)
        guess = page.locator(".headline .code").get_attribute("data-code")
        black, white = game.score(guess, "3632")
        page.keyboard.press("ArrowRight")  # Two Enters in a row would count as one.
        page.keyboard.type("b" * black + "w" * white + "\n")
        if black == 4:
            break
    sees(page, "The secret is")
    expect(page.locator(".code.large")).to_have_attribute("data-code", "3632")


@pytest.mark.parametrize(
    ("link", "typed", "kept"),
    [
        ("", "1122b\n1344w\n3526bww\n", "rows=1122-1-0,1344-0-1,3526-1-2"),
        ("#view=play&seed=5", "1122\n1344\n3526\n", "guesses=1122,1344,3526"),
    ],
)
def test_no_key_is_lost_between_rows(visit, link, typed, kept):
    page = visit(link)
    page.keyboard.type(typed)
    expect(played(page)).to_have_count(3)
    assert kept in page.url.split("&")


@ON_THE_SERVER
def test_key_pegs_set_before_the_advice_do_not_keep_it_off_the_board(visit):
    page = visit()
    release = hold(page, "hint")
    page.keyboard.type("1122b\nw")
    expect(page.get_by_role("radio", name="1 white")).to_be_checked()
    release()
    expect(page.locator(".editor .row .peg")).to_have_count(4)


@ON_THE_SERVER
@pytest.mark.parametrize(
    ("link", "name"),
    [
        (STUCK + "&edit=2", "Cancel"),
        ("#rows=1122-4-0&edit=1", "Save row"),
        ("#view=terminal&words=BAKE,CAKE&pick=BAKE", "Likeness 0"),
        ("#view=terminal&words=BAKE,CAKE", "New terminal"),
        ("#view=strategies&game=3x4&replies=1b0w", "Back one"),
        ("#view=strategies&game=3x4&replies=3b0w", "Start over"),
    ],
)
def test_the_focus_outlives_its_button(visit, link, name):
    page = visit(link)
    press(page, name)
    expect(page.get_by_role("button", name=name, exact=True)).to_have_count(0)
    expect(page.locator(".waiting")).to_have_count(0)
    expect(page.locator("main :focus")).to_have_count(1)


@ON_THE_SERVER
def test_leaving_a_field_loses_neither_its_value_nor_the_click(visit):
    page = visit()
    page.get_by_label("Tries").fill("5")
    page.get_by_role("radio", name="1 black").click(delay=200)
    sees(page, "to win")
    expect(page.get_by_role("radio", name="1 black")).to_be_checked()
    page.get_by_text("Custom board").click()
    page.get_by_label("Pegs", exact=True).fill("3")
    page.get_by_label("No repeats").click()
    sees(page, "120 codes remain.")


def test_the_page_works_without_storage(visit):
    page = visit()
    for name in "localStorage", "sessionStorage":
        page.add_init_script(f"Object.defineProperty(window, '{name}', {{get() {{ throw 0 }}}})")
    page.reload()
    press(page, "Dark theme")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    sees(page, "1,296 codes remain.")


def test_a_game_that_cannot_be_played_can_be_changed(visit):
    page = visit("#view=play&game=12x16&adversary=1")
    sees(page, "The adversary plays games of up to")
    page.get_by_label("Against the adversary").click()
    sees(page, "How to play")


def test_pegs_by_touch_then_edit_remove_back_and_reload(visit):
    page = visit(viewport={"width": 360, "height": 740}, has_touch=True)
    for name in "1 red", "1 red", "2 green", "2 green":
        page.get_by_role("button", name=f"Place {name}").tap()
    page.get_by_role("radio", name="1 black").tap()
    page.get_by_role("button", name="Add row").tap()
    sees(page, "256 codes remain.")
    press(page, "Edit row 1")
    page.get_by_role("radio", name="1 white").check()
    page.reload()
    press(page, "Save row")
    sees(page, "208 codes remain.")
    press(page, "Remove row 1")
    sees(page, "1,296 codes remain.")
    page.go_back()
    sees(page, "208 codes remain.")


def test_a_bad_row_is_explained_beside_the_pegs(visit):
    page = visit()
    page.keyboard.type("1234bbbw\n")
    expect(page.locator(".editor").get_by_role("alert")).to_contain_text(
        "no secret gives 3 black and 1 white"
    )
    expect(played(page)).to_have_count(0)


def test_a_dead_end_marks_its_rows_and_one_click_mends_it(visit):
    page = visit(STUCK)
    expect(page.locator(".marked .turn")).to_have_text(["2!", "4!", "5!"])
    press(page, "Change row 4 to 2 black, 0 white, leaving 3662")
    sees(page, "1 code remains.")
    expect(page.locator(".marked")).to_have_count(0)


def test_another_rule_is_one_click_too(visit):
    page = visit("#v=1&view=solve&game=4x10+no+repeats&rows=1234-0-0,5678-0-1,7890-1-2")
    page.get_by_role("button", name="may repeat a color").click()
    sees(page, "codes remain.")


def test_pasted_text_is_read_and_stays_text(visit):
    page = visit()
    page.get_by_text("Paste a board").click()
    box = page.get_by_role("textbox", name="Text")
    box.fill("1122 1 0\n1344 <img src=x>")
    press(page, "Read it")
    expect(page.locator(".marked-text")).to_contain_text("1344 <img src=x>")
    box.fill("black black white white: 1 black\nblack blue red red: 1 white")
    press(page, "Read it")
    sees(page, "44 codes remain.")
    assert page.locator("textarea").input_value().startswith("black black")
    page.reload()
    expect(played(page).first.locator(".peg").first).to_have_attribute("data-hue", "black")


def test_picked_colors_keep_the_rows_survive_a_reload_and_read_pasted_names(visit):
    page = visit("#v=1&view=solve&rows=1122-1-0")
    page.get_by_text("Your own colors").click()
    for peg, hue in (2, "pink"), (6, "gray"), (1, "blue"):  # Peg 3 then takes the red.
        page.get_by_label(f"The color of peg {peg}").select_option(hue)
        expect(page.get_by_role("button", name=f"Place {peg} {hue}")).to_be_visible()
    page.reload()
    sees(page, "256 codes remain.")
    assert paints(page) == rgb("blue", "pink", "red", "yellow", "orange", "gray")
    paste(page, "blue blue pink pink 1 0\nblue red gray gray 0 1")
    sees(page, "44 codes remain.")
    assert "rows=1122-1-0,1366-0-1" in page.url
    page.get_by_label("Type a code").fill("red red red red")
    page.keyboard.press("Enter")
    sees(page, "Row 1 rules out red red red red")


def test_names_set_the_count_and_one_that_is_no_color_can_be_painted(visit):
    page = visit("#v=1&view=play&seed=5")
    page.get_by_text("Your own colors").click()
    page.get_by_label("Color names").fill("cat, cat")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("cat")
    page.get_by_label("Color names").fill("cat, teal, light blue")
    page.keyboard.press("Enter")
    expect(page.locator(".color-legend > span")).to_have_text(["1cat", "2teal", "3light blue"])
    page.get_by_label("The color of peg 1").select_option("gold")
    expect(page.locator(".palette .peg").first).to_have_attribute("data-hue", "gold")
    assert paints(page) == rgb("gold", "teal", "light blue")
    for _ in range(4):
        press(page, "Place 1 cat")
    press(page, "Guess")
    expect(played(page).locator(".code")).to_have_attribute("data-code", "1111")
    page.get_by_label("Game", exact=True).select_option("5x8")
    expect(page.locator(".palette .peg")).to_have_count(8)


def test_initials_are_painted_even_if_one_is_no_color(visit):
    page = visit("#v=1&view=solve&game=4x8&symbols=WYOPRGBA")
    *named, other = paints(page)
    assert named == rgb("white", "yellow", "orange", "purple", "red", "green", "blue")
    assert other not in named
    page.get_by_text("Your own colors").click()
    page.get_by_label("The color of peg P").select_option("pink")
    expect(page.get_by_role("button", name="Place P pink")).to_be_visible()
    page.get_by_label("The color of peg A").select_option("aqua")
    expect(page.get_by_role("button", name="Place A aqua")).to_be_visible()


def test_two_unknown_labels_are_asked_about(visit):
    page = visit()
    paste(page, "1122 0 tumblers 1 gears\n1344 1 tumblers 0 gears")
    choose(page, "'gear", "Right, and in its place")
    choose(page, "'tumbler", "Right, but misplaced")
    sees(page, "44 codes remain.")
    assert "rows=1122-1-0,1344-0-1" in page.url
    page.reload()
    expect(page.locator(".counts legend").first).to_contain_text("gear")


def test_a_remedy_is_a_button_and_no_flag_is_shown(visit):
    page = visit()
    page.get_by_text("Paste a board").click()
    page.get_by_label("Tell the game").uncheck()
    paste(page, "1347 3 1")
    press(page, "Use “Game: 4x7”")
    press(page, "Use “Two numbers mean: white, black”")
    sees(page, "8 codes remain.")
    paste(page, "RGBY 1 2")
    sees(page, "“Two numbers mean: white, black”")
    assert "--" not in page.locator("main").inner_text()


def test_a_variant_keeps_the_rows_and_a_bad_one_is_explained(visit):
    page = visit("#v=1&view=solve&rows=1234-1-1")
    page.get_by_text("Custom board").click()
    page.get_by_label("No repeats").check()
    sees(page, "48 codes remain.")
    page.get_by_label("Colors", exact=True).first.fill("3")
    page.keyboard.press("Enter")
    sees(page, "need at least 4 colors")


def test_a_played_game_is_graded_and_survives_a_reload(visit):
    page = visit("#v=1&view=play&seed=5")
    page.keyboard.type("1122\n")
    sees(page, "256 left")
    page.get_by_label("Hide grades").check()
    expect(page.get_by_text("256 left")).to_have_count(0)
    page.locator("h1").click()
    page.keyboard.type("45")
    page.reload()
    expect(played(page)).to_have_count(1)
    assert "4556" not in page.url
    page.keyboard.type("56\n")
    sees(page, "You won in 2.")
    expect(page.locator(".chart rect")).to_have_count(4)
    press(page, "Rank the codes of row 2")
    expect(
        page.get_by_role("region", name="The codes, best first").get_by_text("yours")
    ).to_be_attached()


def test_grading_does_not_hold_up_a_move(visit):
    page = visit("#v=1&view=play&game=7x10&seed=1")
    hold(page, "review")
    for turn, guess in enumerate(["0011223", "4455667"], 1):
        page.keyboard.type(f"{guess}\n")
        expect(played(page)).to_have_count(turn)


def test_the_adversary_and_a_hint(visit):
    page = visit("#v=1&view=play&game=3x5&seed=1&adversary=1")
    press(page, "Hint")
    page.locator(".headline button").click()
    press(page, "Guess")
    expect(played(page)).to_have_count(1)
    press(page, "Give up")
    sees(page, "The secret:")


def test_a_terminal_from_paste_to_password(visit):
    page = visit()
    page.get_by_role("link", name="Terminal").click()
    page.get_by_label("Screen or words").fill("BAKE CAKE FAKE LAKE MAKE RAKE TAKE WAKE LAME CAME")
    press(page, "Read it")
    sees(page, "60% to win")
    page.locator(".words").get_by_role("button", name="LAKE").click()
    press(page, "Likeness 2")
    sees(page, "1 word remains.")
    page.get_by_role("link", name="Solve").click()
    sees(page, "1,296 codes remain.")
    page.get_by_role("link", name="Terminal").click()
    expect(page.get_by_role("button", name="CAME, the best to try")).to_be_visible()


def test_strategies_are_compared_walked_and_downloaded(visit):
    page = visit("#v=1&view=strategies")
    expect(page.get_by_role("region", name="The strategies")).to_contain_text("optimal5625")
    expect(page.get_by_role("region", name="The openings")).to_contain_text("5702")
    page.get_by_label("Strategy", exact=True).select_option("knuth")
    expect(page.locator(".board .code")).to_have_attribute("data-code", "1122")
    press(page, "1 black, 0 white")
    sees(page, "256 possible.")
    with page.expect_download() as download:
        press(page, "Download as braces")
    assert keypeg.verify(keypeg.read_tree(download.value.path())).total == 5801


@ON_THE_SERVER
def test_an_unproven_download_is_the_tree_shown_and_is_not_named_optimal(visit, monkeypatch):
    def unproven(position, name, limit):
        return {name: keypeg.solve(position, strategy="simple" if name == "optimal" else name)}

    monkeypatch.setattr("keypeg._web.strategies.compare_strategies", unproven)
    monkeypatch.setattr("keypeg._web.strategies._optima", {})
    page = visit("#v=1&view=strategies")
    expect(page.get_by_role("region", name="The strategies")).to_contain_text("best found7471")
    with page.expect_download() as download:
        press(page, "Download as braces")
    assert download.value.suggested_filename.endswith("-best-found.braces")
    assert keypeg.verify(keypeg.read_tree(download.value.path())).total == 7471


@pytest.mark.parametrize(
    ("link", "text"),
    [*LINKS, *RULE_LINKS, *LIST_LINKS, ("#v=6", "newer keypeg"), ("#rows=1", "damaged")],
)
def test_stored_links_open(visit, link, text):
    sees(visit(link), text)


@ON_THE_SERVER
def test_stored_links_of_versions_4_and_5_open(visit):
    page = visit()
    for link, text in [*WORD_LINKS, *OWN_LIST_LINKS]:
        page.evaluate("link => { location.hash = link }", link)
        sees(page, text)


@ON_THE_SERVER  # Slow, and the site has the same page.
@pytest.mark.parametrize(("scheme", "width"), [("light", 1200), ("dark", 360)])
@pytest.mark.parametrize(
    ("link", "text"),
    [
        LINKS[0],
        LINKS[3],
        LINKS[5],
        LINKS[6],
        LINKS[8],
        RULE_LINKS[0],
        RULE_LINKS[3],
        WORD_LINKS[3],
        (STUCK, "Dead end"),
        ("#view=play&guesses=1122", "left"),
    ],
)
def test_each_view_is_accessible_and_fits(visit, link, text, scheme, width):
    if not AXE.exists():
        missing("axe-core is not installed; run npm install")
    page = visit(
        link, color_scheme=scheme, viewport={"width": width, "height": 800}, bypass_csp=True
    )
    sees(page, text)
    expect(page.locator(".waiting")).to_have_count(0)
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    page.add_script_tag(path=AXE)
    # Every rule runs, but axe is spared describing the thousands of checks that pass.
    found = page.evaluate("axe.run({resultTypes: ['violations']}).then((all) => all.violations)")
    assert [(each["id"], each["nodes"][0]["html"]) for each in found] == []
    assert page.evaluate("document.documentElement.scrollWidth") <= width
