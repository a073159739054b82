"""The tabs that the browser tests share carry nothing over, and hide no fault."""

from pages import ON_THE_SERVER, played, press, sees
from playwright.sync_api import expect

pytestmark = ON_THE_SERVER


def test_a_visit_finds_nothing_of_the_one_before(visit, tabs):
    first = visit("#game=2x3&rows=11-1-0")
    entries = first.evaluate("history.length")
    press(first, "Dark theme")
    first.keyboard.type("12b\n")
    expect(played(first)).to_have_count(2)

    second = visit()
    assert second is first
    sees(second, "1,296 codes remain.")
    expect(second.locator("html")).to_have_attribute("data-theme", "light")
    assert second.evaluate("history.length") == entries
    second.evaluate("console.error('a fault')")
    second.add_init_script("window.isAltered = true")

    assert not visit().evaluate("window.isAltered")
    assert tabs.end_test() == ["a fault"]
