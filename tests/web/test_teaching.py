"""Steps, reasons, puzzles and practice on the page."""

import datetime
import json
from pathlib import Path

import pytest
from pages import ON_THE_SERVER, PHONE, enter, in_link, played, press, sees, settled
from playwright.sync_api import expect

import keypeg

SAMPLE = Path(__file__).parents[1] / "samples" / "history-v1.json"
LOCK = "game=3x10&rows=682-1-0,614-0-1,206-0-2,738-0-0,380-0-1"
REFUSING_STORE = "Storage.prototype.setItem = () => { throw new DOMException('full') }"


def guess(page, code, action):
    settled(page)
    page.keyboard.type(code)
    press(page, action)


def give_up_after(page, code):
    guess(page, code, "Guess")
    expect(played(page)).to_have_count(1)
    sees(page, "It tries only one digit.")
    press(page, "Give up")
    sees(page, "Par is")


def choose_file(page, name, text):
    file = {"name": name, "mimeType": "application/json", "buffer": text.encode()}
    page.locator("input[type=file]").set_input_files(file)


def exported(page):
    with page.expect_download() as download:
        press(page, "Export")
    return json.loads(Path(download.value.path()).read_text(encoding="utf-8"))


def test_steps_come_one_at_a_time_and_light_their_rows(visit):
    page = visit(f"#{LOCK}")
    press(page, "Show the first step")
    expect(page.locator(".steps li")).to_contain_text(["738 has nothing right"])
    expect(page.locator(".cited .code")).to_have_attribute("data-code", "738")
    press(page, "Next step")
    expect(page.locator(".steps li")).to_have_count(2)
    page.reload()
    expect(page.locator(".steps li")).to_have_count(2)


def test_the_puzzle_of_the_day_is_solved_shared_and_printed_without_its_answer(visit):
    puzzle = keypeg.daily_puzzle(datetime.date(2027, 1, 6))
    page = visit("#view=puzzle&day=2027-01-06", **PHONE)
    rows = ",".join(f"{code}-{black}-{white}" for code, (black, white) in puzzle.rows)
    assert in_link(page, "rows") == rows
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    guess(page, "000", "Check my answer")
    sees(page, "Not 000. If it were, clue 1 would say: nothing is right.")
    guess(page, puzzle.secret, "Check my answer")
    sees(page, "Solved.")
    press(page, "Copy the link")
    link = page.get_by_label("The link").input_value().partition("#")[2]
    assert puzzle.secret not in link
    page.emulate_media(media="print")
    expect(page.locator(".code:visible")).to_have_count(len(puzzle.rows))

    friend = visit(f"#{link}")
    expect(friend.locator(".clue")).to_have_count(len(puzzle.rows))
    friend.get_by_label("Difficulty").select_option("hard")
    sees(friend, "Hard. One code")
    assert in_link(friend, "day") is None


def test_an_author_mends_her_puzzle_and_opens_it_without_its_answer(visit):
    page = visit("#view=puzzle&write=1&game=3x10&rows=682-1-0,206-0-2", **PHONE)
    press(page, "Check my puzzle")
    sees(page, "It has 14 answers")
    enter(page, "The answer that you intend", "555")
    sees(page, "the answer 555 gives 0b0w to 682")
    enter(page, "The answer that you intend", "042")
    expect(page.locator(".mend")).to_have_count(1)
    press(page, "Add this clue")
    sees(page, "The secret is")
    press(page, "Check my puzzle")
    sees(page, "It has one answer: 042.")
    page.get_by_role("link", name="Open it as a puzzle").click()
    expect(page.locator(".clue")).to_have_count(3)
    assert "042" not in page.url.partition("#")[2]


def test_a_blunder_is_explained_kept_and_retried(visit):
    page = visit("#view=play&seed=1")
    give_up_after(page, "1111")
    expect(page.locator(".parts")).to_have_count(2)
    expect(page.locator(".parts").first).to_have_attribute(
        "aria-label", "Left after each reply: 625, 500, 150, 20, 1"
    )
    page.get_by_role("link", name="Practice").click()
    sees(page, "Your first game: skill \u22120.54")
    page.get_by_role("link", name="Retry row 1").click()
    sees(page, "Find a better guess")
    guess(page, "1123", "Grade this guess")
    sees(page, "you have just seen the answer")  # The game's review named it.
    page.get_by_role("link", name="Back to Practice").click()
    page.reload()
    sees(page, "1 to retry, none mended.")


@ON_THE_SERVER
def test_a_finished_game_from_a_link_is_not_kept(visit):
    page = visit("#view=play&game=3x3&seed=1&guesses=111&quit=1")
    sees(page, "Par is")
    page.get_by_role("link", name="Practice").click()
    sees(page, "No games yet")


def test_a_version_1_history_is_imported_whole_and_a_damaged_one_not_at_all(visit):
    page, text = visit("#view=practice"), SAMPLE.read_text(encoding="utf-8")
    for damaged, cause in [
        (text[:-20], "cut short"),
        (text.replace('"version":1', '"version":3'), "from a newer keypeg"),
        (text.replace('"seed":2', '"seed":"2"'), "in game 2, “seed” is missing or damaged"),
        (text.replace('"black"', '"slots":1,"black"'), "in game 1, “rows” is missing or damaged"),
    ]:
        choose_file(page, "bad.json", damaged)
        sees(page, cause)
        sees(page, "No games yet")
    choose_file(page, "history.json", text)
    sees(page, "3 games read, 3 of them new.")
    sees(page, "Mean of the last 3 games")
    choose_file(page, "history.json", text)
    sees(page, "3 games read, none of them new.")
    games, kept = json.loads(text)["games"], exported(page)["games"]
    assert kept == [*games[:2], games[2] | {"moves": kept[2]["moves"]}]
    assert len(kept[2]["moves"]) == 1


@ON_THE_SERVER
@pytest.mark.parametrize(
    ("script", "said", "stored"),
    [
        (REFUSING_STORE, "storage is full or blocked", None),
        ("localStorage['keypeg-history'] = '{'", "is left as it is", "{"),
    ],
)
def test_a_game_outlives_a_store_that_cannot_take_it(visit, script, said, stored):
    page = visit("#view=play&game=3x4&seed=1")
    page.evaluate(f"() => {{ {script} }}")
    give_up_after(page, "111")
    page.get_by_role("link", name="Practice").click()
    sees(page, said)
    assert [game["rows"][0]["guess"] for game in exported(page)["games"]] == ["111"]
    assert page.evaluate("localStorage.getItem('keypeg-history')") == stored
