"""Rows and settings stay wherever they make sense, and otherwise come back with Undo."""

from pages import ON_THE_SERVER, enter, in_link, paints, paste, played, press, rgb, sees, settled
from playwright.sync_api import expect

ROWS = "1122-1-0,1344-0-1"
WORDS = "BAKE CAKE FAKE LAKE LAME CAME"


def test_rows_follow_new_labels_and_more_colors(visit):
    page = visit(f"#rows={ROWS}&draft=56++")
    page.get_by_text("Custom board").click()
    enter(page, "Labels", "RGBYWK")
    assert (in_link(page, "rows"), in_link(page, "draft")) == ("RRGG-1-0,RBYY-0-1", "WK  ")
    enter(page, "Colors", "7")
    assert (in_link(page, "rows"), in_link(page, "symbols")) == ("RRGG-1-0,RBYY-0-1", "RGBYWKO")
    assert paints(page) == rgb("red", "green", "blue", "yellow", "white", "black", "orange")

    page = visit("#view=play&seed=5&guesses=1122,4556")
    page.get_by_text("Custom board").click()
    enter(page, "Labels", "654321")
    assert in_link(page, "guesses") == "6655,3221"
    sees(page, "You won in 2.")


@ON_THE_SERVER
def test_rows_that_cannot_stay_can_be_had_back(visit):
    page = visit(f"#rows={ROWS}")
    page.get_by_label("Game", exact=True).focus()
    for game in "3x5", "4x6":
        page.keyboard.press("ArrowUp" if game == "3x5" else "ArrowDown")
        assert in_link(page, "game") == game
    page.reload()
    sees(page, "The rows do not fit this game")
    press(page, "Undo")
    sees(page, "44 codes remain.")
    expect(page.locator(".undo")).to_have_count(0)

    page = visit("#view=play&game=3x5&seed=5&guesses=112")
    page.get_by_label("Against the adversary").click()
    press(page, "Undo")
    assert (in_link(page, "guesses"), in_link(page, "adversary")) == ("112", None)


def test_a_refused_setting_says_so_and_changes_nothing_else(visit):
    page = visit(f"#rows={ROWS}&tries=6")
    for text in "0", "2.5", "1001":
        enter(page, "Tries", text)
        assert in_link(page, "tries") == "6"
        sees(page, "“Tries” takes a whole number from 1 to 1,000.")
    enter(page, "Tries", "1000")
    assert in_link(page, "tries") == "1000"
    page.get_by_text("Custom board").click()
    page.get_by_label("Pegs", exact=True).fill("21")
    page.keyboard.press("Tab")
    sees(page, "from 1 to 20")
    page.get_by_label("No repeats").click()
    assert (in_link(page, "game"), in_link(page, "rows")) == ("4x6 no repeats", ROWS)

    page = visit("#view=play&game=12x16&seed=1&guesses=AAAABBBBCCCC&hide=1")
    page.get_by_label("Against the adversary").click()
    sees(page, "Nothing was changed.")
    expect(page.get_by_label("Against the adversary")).not_to_be_checked()
    expect(played(page)).to_have_count(1)


@ON_THE_SERVER
def test_another_tab_a_reload_and_an_edit_lose_nothing(visit):
    page = visit(f"#rows={ROWS}")
    page.keyboard.type("3526b")
    page.get_by_role("link", name="Terminal").click()
    page.reload()
    page.get_by_role("link", name="Solve").click()
    press(page, "Edit row 1")
    page.keyboard.type("66")
    page.reload()
    press(page, "Cancel")
    assert [in_link(page, key) for key in ("rows", "draft", "keys")] == [ROWS, "3526", "1-0"]


def test_one_more_color_keeps_the_paints_and_a_dead_end_can_start_again(visit):
    rows = ",".join(f"{label * 2}-0-0" for label in "KWR")
    page = visit(f"#game=2x3&symbols=KWR&rows={rows}")
    page.get_by_role("button", name="one more color").click()
    sees(page, "1 code remains.")
    assert paints(page) == rgb("black", "white", "red", "green")
    press(page, "Undo")
    press(page, "Start again")
    sees(page, "9 codes remain.")


def test_a_paste_keeps_the_rules_and_its_colors_can_be_typed(visit):
    page = visit("#game=4x6+no+repeats&tries=5")
    paste(page, "black white pink red: 1 black, 2 white")
    assert (in_link(page, "game"), in_link(page, "tries")) == ("4x6 no repeats", "5")
    sees(page, "Kept from your settings: “No repeats”.")
    enter(page, "Type a code, then Enter", "black white pink red")
    sees(page, "would have had 4 black")


def test_a_suggestion_once_shown_stays_until_the_board_changes(visit):
    page = visit("#rows=1122-1-0")
    first = page.locator(".headline .code").get_attribute("data-code")
    assert in_link(page, "shown") == first
    page = visit("#rows=1122-1-0&shown=1456")
    expect(page.locator(".headline .code")).to_have_attribute("data-code", "1456")
    expect(page.locator(".headline")).to_contain_text("Not proven")
    runner_up = page.get_by_role("region", name="Runners-up").locator(".code").first
    expect(runner_up).to_have_attribute("data-code", first)
    page.keyboard.type("b\n")
    assert in_link(page, "rows") == "1122-1-0,1456-1-0"
    assert in_link(page, "shown") != "1456"


@ON_THE_SERVER
def test_a_terminal_corrects_a_word_and_keeps_its_text(visit):
    page = visit("#view=terminal")
    page.get_by_label("Screen or words").fill(WORDS)
    press(page, "Read it")
    sees(page, "6 words remain.")
    page.go_back()
    expect(page.get_by_label("Screen or words")).to_have_value(WORDS)
    page.go_forward()
    for likeness in 3, 2:
        page.locator(".words").get_by_role("button", name="LAKE").click()
        press(page, f"Likeness {likeness}")
        assert in_link(page, "rows") == f"LAKE-{likeness}-x"


def test_a_note_goes_with_its_paste(visit):
    page = visit("#view=terminal")
    screen = "0xF1A8 :!BAKE?/;{)S 0xF274 ;CAKE<@^]..;\n0xF1B4 :!FAKE?/;{LA 0xF280 ;LAME<@^]..;"
    page.get_by_label("Screen or words").fill(screen)
    press(page, "Read it")
    expect(page.get_by_role("note")).to_contain_text("noise")
    press(page, "New terminal")
    press(page, "Try an example")
    sees(page, "12 words remain.")
    settled(page)
    expect(page.get_by_role("note")).to_have_count(0)
