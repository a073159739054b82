"""What only the static site does: load Python, work offline, update, and replace its workers."""

import random
import re
from pathlib import Path

import pytest
from hosting import built_site, hosted
from pages import PHONE, in_link, paste, played, press, sees, watch, with_transport
from playwright.sync_api import expect

import keypeg
from keypeg._formats import format_tree
from keypeg._model.presets import LIST_PRESETS, PRESETS

pytestmark = pytest.mark.site

SLOW = '{game: "5x8", text: "11112=1b1w", seconds: 10}'
WORDLE = keypeg.Position.parse("CRANE=-y--g", keypeg.Game.parse("wordle"))

# Keeps the page's workers where a test can reach them.
SPY = """window.workers = [];
window.Worker = class extends Worker {
  constructor(script) { super(script); workers.push(this); }
  terminate() { this.ended = true; super.terminate(); }
};"""

# Cuts short every wait for the network, and notes all that the header has said.
HURRY = """window.hurry = setInterval(() => dispatchEvent(new Event("online")), 200);
window.heard = "";
new MutationObserver((changes) => {
  for (const { target } of changes) if (target.closest?.("header")) heard += target.textContent;
}).observe(document, { childList: true, subtree: true });"""

# An iPad calls itself a Mac, and crashes on the small modules with which Pyodide uses wasm-gc.
IPAD = """Object.defineProperty(navigator, "maxTouchPoints", { value: 5 });
const { createObjectURL } = URL;
const ipad = `Object.defineProperty(navigator, "platform", { value: "MacIntel" });
  const { compile } = WebAssembly;
  WebAssembly.compile = (code) => (code.length < 200 ? close() : compile(code));`;
URL.createObjectURL = (blob) => createObjectURL(new Blob([ipad, blob], { type: blob.type }));"""

# A snapshot is stored in the background, so this waits for it. It gives the snapshot's address.
ONE_WHOLE_SNAPSHOT = """async () => {
  const cache = await caches.open((await caches.keys())[0]);
  for (const end = Date.now() + 60_000; Date.now() < end; ) {
    const keys = await cache.keys("snapshot", { ignoreSearch: true });
    const stored = keys.length === 1 && (await (await cache.match(keys[0]))?.blob());
    if (stored?.size > 1 << 20) return keys[0].url;
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
  throw new Error("the cache does not hold exactly one whole snapshot");
}"""

# The controls and headings that overlap the notice.
COVERED = """() => {
  const own = document.querySelector("progress").parentElement.getBoundingClientRect();
  const overlaps = (box) =>
    box.left < own.right && own.left < box.right && box.top < own.bottom && own.top < box.bottom;
  return [...document.querySelectorAll("a, button, input, select, summary, h1, .brand")]
    .filter((each) => overlaps(each.getBoundingClientRect()))
    .map((each) => each.outerHTML);
}"""


@pytest.fixture
def host(tmp_path):
    with hosted(tmp_path) as host:
        yield host


@pytest.fixture
def faults():
    return []


@pytest.fixture
def page(browser, host, faults):
    """A phone that has never been to the site."""
    with browser.new_context(**PHONE) as context:
        page = context.new_page()
        page.add_init_script(SPY)
        watch(page, host.home, faults)
        yield page
    assert [fault for fault in faults if "worker stopped" not in str(fault)] == []


def is_kept(page):
    expect(page.locator("header")).to_contain_text("Ready offline", timeout=60_000)


def has_started(page):
    expect(page.get_by_role("progressbar")).to_have_count(0, timeout=60_000)


def hold_python(page):
    """Keeps Python's files back, until the function returned is called."""
    waiting = []
    page.route("**/runtime/*", lambda route: waiting.append(route))
    return lambda: [route.continue_() for route in waiting]


def test_the_site_has_the_servers_page_but_for_its_transport():
    """This is why the tests of the page's own code need to run only on the server."""
    served = Path(keypeg.__file__).parent / "_web" / "static"
    (built,) = (built_site() / "page").iterdir()
    files = [*served.glob("*.js"), *served.glob("*.css")]
    differing = [
        file.name for file in files if file.read_bytes() != (built / file.name).read_bytes()
    ]
    assert differing == ["transport.js"]


def test_a_game_goes_on_with_the_host_stopped_and_so_does_every_view(page, host):
    page.goto(f"{host.home}#v=1&view=play&seed=5")
    expect(page.locator(".editor")).to_be_visible()
    page.keyboard.type("1122\n1344\n")
    is_kept(page)
    expect(played(page)).to_have_count(2)
    host.stop()
    page.keyboard.type("3526\n")
    expect(played(page)).to_have_count(3)
    page.reload()
    expect(played(page)).to_have_count(3)
    is_kept(page)
    for name in "4 yellow", "5 orange", "5 orange", "6 purple":
        page.get_by_role("button", name=f"Place {name}").tap()
    page.get_by_role("button", name="Guess", exact=True).tap()
    sees(page, "You won in 4.")
    expect(page.locator(".chart")).to_be_visible()
    for link, text in [
        ("#rows=1122-1-1", "208 codes remain."),
        ("index.html?from=a-friend#view=terminal&words=BAKE,CAKE,LAME", "3 words remain."),
        ("#v=4&view=words&rows=CRANE-nynng", f"{WORDLE.remaining} words"),
        ("#view=strategies&game=3x5", "451"),
        ("#view=practice", "Your first game"),
        ("#view=puzzle", "One code fits every clue"),
    ]:
        page.goto(host.home + link)
        sees(page, text)
    press(page, "Show the first step")
    sees(page, re.compile(r"1 of \d+"))


def test_another_language_is_read_and_every_format_written(visit):
    """Both need files that are loaded late, and that a build could leave out."""
    page = visit()
    paste(page, "539 : un bon chiffre, bien placé\n148 : un bon chiffre, mal placé")
    assert in_link(page, "rows") == "539-1-0,148-0-1"
    page = visit("#view=strategies&game=2x3&strategy=knuth")
    tree = keypeg.solve(keypeg.Game(2, 3), strategy="knuth").tree
    for name in keypeg.FORMATS:
        with page.expect_download() as download:
            press(page, f"Download as {name}")
        assert download.value.path().read_text(encoding="utf-8") == format_tree(tree, name)


def test_every_listed_board_takes_input_before_python_has_come(page, host):
    release = hold_python(page)
    page.goto(host.home)
    expect(page.get_by_role("progressbar", name="Loading the solver")).to_be_visible()
    expect(page.locator(".editor")).to_be_visible()
    games = page.get_by_label("Game", exact=True).evaluate(
        "menu => [...menu.options].map(option => option.value)"
    )
    assert "4x6" in games
    for game in games:
        for view in "solve", "play":
            page.goto(f"{host.home}#view={view}&game={game}&draft=1")
            expect(page).to_have_title(re.compile(view, re.IGNORECASE))
            expect(page.locator(".palette .peg")).to_have_count(keypeg.Game.parse(game).colors)
    page.goto(f"{host.home}#view=solve")
    page.keyboard.type("1122bw\n")
    release()
    has_started(page)
    sees(page, "208 codes remain.")


def test_every_preset_has_its_first_guess_before_python_has_come(page, host):
    hold_python(page)
    for name in "3x5", *PRESETS:
        game = keypeg.Game.parse(name)
        page.goto(f"{host.home}#view=solve&game={game}")
        sees(page, f"{game.size:,} codes remain.")
        assert in_link(page, "shown") == keypeg.hint(keypeg.Position(game)).guess
    page.reload()  # The link now names the guess that was shown.
    sees(page, "The next guess is laid out.")
    for name in *LIST_PRESETS, "wordle&hard=1":
        game = keypeg.Game.parse(name.replace("&hard=1", " hard mode"))
        page.goto(f"{host.home}#v=4&view=words&list={name}")
        first = keypeg.hint(keypeg.Position(game)).guess
        expect(page.get_by_role("button", name=f"Play {first}")).to_be_visible()
    page.goto(f"{host.home}#v=4&view=words&rule=total_only")
    expect(page.get_by_label("Game", exact=True)).to_have_value("jotto")
    assert in_link(page, "shown") in WORDLE.game.words
    expect(page.get_by_role("progressbar")).to_be_visible()


def test_the_loading_notice_covers_nothing(page, host):
    hold_python(page)
    page.goto(host.home)
    sees(page, "1,296 codes remain.")
    for width in 360, 480, 600, 1280:
        page.set_viewport_size({"width": width, "height": 640})
        expect(page.get_by_text("Loading the solver")).to_be_in_viewport(ratio=0.99)
        assert page.evaluate(COVERED) == []


def test_a_failed_download_can_be_tried_again(page, host):
    page.route("**/runtime/stdlib*", lambda route: route.abort())
    page.add_init_script(HURRY)
    page.goto(f"{host.home}#rows=1122-1-1")
    sees(page, "could not be downloaded")
    page.evaluate("clearInterval(hurry)")
    expect(page.locator("header")).to_contain_text("No connection")
    expect(page.get_by_role("progressbar")).to_have_count(0)
    page.unroute("**/runtime/stdlib*")
    press(page, "Try again")
    sees(page, "208 codes remain.")


def test_it_gets_ready_by_itself_after_drops_in_the_first_start(page, host):
    """The host fails first to give Python, and then a file that only the offline copy needs."""
    (python,) = host.folder.glob("runtime/stdlib*")
    (icon,) = host.folder.glob("page/*/icon-512.png")
    contents = {file: file.read_bytes() for file in (python, icon)}
    for file in contents:
        file.unlink()
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.add_init_script(HURRY)
    page.goto(host.home)
    for file, said in (python, "No connection"), (icon, "Not ready offline"):
        page.wait_for_function("said => heard.includes(said)", arg=said, timeout=60_000)
        file.write_bytes(contents[file])
    is_kept(page)
    assert sum("/runtime/python-" in url for url in asked) == 1
    host.stop()
    page.reload()
    sees(page, "1,296 codes remain.")


def test_an_ipad_is_not_taken_for_a_mac(page, host):
    page.add_init_script(IPAD)
    page.goto(f"{host.home}#rows=1122-1-1")
    has_started(page)
    sees(page, "208 codes remain.")


def test_a_browser_without_webassembly_is_told(page, host):
    page.add_init_script("delete window.WebAssembly")
    page.goto(f"{host.home}#rows=1122-1-1")
    sees(page, "use a newer browser, such as Safari 16.4")
    expect(page.locator("header")).to_contain_text("Solver cannot run")


def test_a_new_version_replaces_the_old_and_keeps_the_game(page, host):
    page.goto(f"{host.home}#v=1&view=solve&rows=1122-1-1")
    is_kept(page)
    (old,) = (host.folder / "page").iterdir()
    old.rename(old.with_name("newer"))
    for name in "index.html", "manifest.json", "service.js":
        file = host.folder / name
        file.write_text(file.read_text().replace(old.name, "newer"))
    for file in (host.folder / "runtime").iterdir():
        file.unlink()  # What has not changed is not fetched again.
    page.reload()
    expect(played(page)).to_have_count(1)
    page.keyboard.type("13")
    with page.expect_event("load"):
        press(page, "Update")
    sees(page, "208 codes remain.")
    assert "draft=13" in page.url
    assert "/newer/" in page.locator("script[type=module]").get_attribute("src")
    assert page.evaluate("caches.keys()") == [f"keypeg {host.home} newer"]


def test_it_can_be_installed(launch, host):
    """The headless shell installs nothing, so this needs the whole browser."""
    page = launch().new_page()
    hold_python(page)
    page.goto(host.home)
    session = page.context.new_cdp_session(page)
    assert session.send("Page.getAppManifest")["errors"] == []
    errors = session.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {error["errorId"] for error in errors} <= {"in-incognito"}
    page.context.browser.close()


def test_a_move_waits_for_no_search_and_a_cancelled_one_is_ended(page, host):
    page.goto(host.home)
    order = with_transport(
        page,
        f"""const order = [], cancel = new AbortController();
        await transport.send("review", {{text: "1122=1b1w"}});
        const search = transport.send("hint", {SLOW}, cancel.signal)
            .then(() => order.push("answered"), () => order.push("cancelled"));
        const move = await transport.send("play", {{seed: 5, played: ["4556"]}});
        order.push(move.answer.status);
        cancel.abort();
        await search;
        order.push((await transport.send("review", {{text: "1122=1b1w"}})).status);
        return [order, workers.map((worker) => Boolean(worker.ended))];""",
    )
    assert order == [["won", "cancelled", 200], [False, True, False]]


def test_a_damaged_snapshot_is_replaced_and_that_of_an_older_browser_removed(page, host, faults):
    page.goto(f"{host.home}#rows=1122-1-1")
    is_kept(page)
    page.evaluate(ONE_WHOLE_SNAPSHOT)
    page.evaluate("""async () => {
        const cache = await caches.open((await caches.keys())[0]);
        const [own] = await cache.keys("snapshot", { ignoreSearch: true });
        for (const key of [own, "snapshot?an-older-browser"])
            await cache.put(key, new Response(new Uint8Array(1 << 16)));
    }""")
    page.reload()
    sees(page, "208 codes remain.")
    assert page.evaluate("workers[0].ended")
    assert "an-older-browser" not in page.evaluate(ONE_WHOLE_SNAPSHOT)
    faults.clear()  # Pyodide logs its failure to start.


def test_a_crashed_worker_comes_back(page, host):
    page.goto(host.home)
    is_kept(page)
    page.evaluate("workers[0].terminate(); workers[0].dispatchEvent(new ErrorEvent('error'))")
    page.keyboard.type("1122bw\n")
    sees(page, "208 codes remain.")
    outcome = with_transport(
        page,
        """const failed = await transport.send("no such route", {}).catch((error) => error.message);
        return [failed.split(",")[0], (await transport.send("read", {game: "2x2"})).status];""",
    )
    assert outcome == ["the solver stopped", 200]


@pytest.mark.parametrize("visit", ["site"], indirect=True)
def test_what_cannot_run_in_a_browser_says_so(visit):
    game, rng = keypeg.Game(20, 26), random.Random(1)
    secret, *guesses = ("".join(rng.choices(game.symbols, k=20)) for _ in range(25))
    rows = ",".join("{}-{}-{}".format(guess, *game.score(guess, secret)) for guess in guesses)
    page = visit(f"#game=20x26&rows={rows}")
    # It first surveys for as long as a slow phone could need.
    expect(page.locator("main")).to_contain_text("does not run in a browser", timeout=90_000)
    page = visit("#view=play&game=8x9&seed=1&adversary=1&guesses=11223344")
    sees(page, re.compile("too large|games of up to"))
