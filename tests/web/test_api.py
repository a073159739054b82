"""The server, over real connections."""

import contextlib
import http.client
import json
import re
import signal
import socket
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import naive
import pytest
from cachetools import LRUCache
from hypothesis import given, settings
from hypothesis import strategies as st

import keypeg
from keypeg import Game, Position
from keypeg._model.game_rows import row_data
from keypeg._web import app, boards, guard, query, routes, strategies

ROW = {"guess": "1122", "black": 1, "white": 0}
SLOW = {"game": "5x8", "text": "11112=1b1w", "seconds": 10}
RULES = None, "black_only", "total_only", "per_slot"
JSON = {"Content-Type": "application/json"}


def send(server, path, body=None, **headers):
    with contextlib.closing(http.client.HTTPConnection("127.0.0.1", server.port, 60)) as link:
        headers = JSON | headers
        link.request("GET" if body is None else "POST", path, body, headers)
        response = link.getresponse()
        return response.status, response.read(), response.headers


def post(server, route, **request):
    path = f"/api/{route}" if route in routes.PUBLIC else f"/_page/{route}"
    status, body, _ = send(server, path, json.dumps(request))
    return status, json.loads(body)


def wait_until(condition, seconds=8):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.mark.parametrize(
    ("route", "text"),
    [
        ("hint", "1122=1b0w 1344=0b1w 3526=1b2w"),
        ("hint", "1111=1b0w 1111=2b0w"),
        ("review", "1122=1b0w 1344=0b1w"),
        ("rank", "1122=1b0w 1344=0b1w"),
    ],
)
def test_answers_have_the_command_lines_keys_and_values(server, cli, route, text):
    expected = cli(f"{route} {text} --jobs 1 --json").data
    status, answer = post(server, route, text=text)
    assert status == 200
    assert answer == expected


@pytest.mark.parametrize(
    ("request_", "line", "field", "row"),
    [
        ({"text": "1122=1b0w 1234=3b1w"}, "1122=1b0w 1234=3b1w", "text", 2),
        ({"rows": [ROW, {"guess": "1111", "black": 0, "white": 1}]}, "1122=1b 1111=1w", "rows", 2),
        ({"game": "4x0"}, "-g 4x0", "game", None),
    ],
)
def test_bad_input_gets_the_command_lines_message(server, cli, request_, line, field, row):
    status, answer = post(server, "hint", **request_)
    assert (status, answer["field"], answer["row"]) == (400, field, row)
    assert cli(f"hint {line}").err.splitlines()[0] == f"keypeg: {answer['error']}"


@pytest.mark.parametrize(
    ("path", "body", "headers", "status"),
    [
        ("/api/hint", "{", {}, 400),
        ("/api/hint", "[" * 100_000, {}, 400),
        ("/api/hint", '{"seconds": 11}', {}, 400),
        ("/api/hint", '{"seconds": NaN}', {}, 400),
        ("/api/hint", '{"strategy": "mine.py:choose"}', {}, 400),
        ("/api/hint", '{"colour": 1}', {}, 400),
        ("/api/hint", "{}", {"Content-Type": "text/plain"}, 415),
        ("/api/hint", "{}" + " " * routes.MAX_BODY, {}, 413),
        ("/api/hint", "{}", {"Origin": "http://elsewhere.invalid"}, 403),
        ("/api/hint", "{}", {"Origin": "null"}, 403),
        ("/api/compare", '{"game": "7x10"}', {}, 422),
        ("/api/nothing", "{}", {}, 404),
        ("/api/play", "{}", {}, 404),
        ("/", None, {"Host": "elsewhere.invalid"}, 403),
        ("/../app.py", None, {}, 404),
    ],
    ids=lambda value: str(value)[:30],
)
def test_refusals_are_json(server, path, body, headers, status):
    got, answer, _ = send(server, path, body, **headers)
    assert got == status
    assert json.loads(answer)["error"]


def test_the_names_that_are_served():
    private, shared = (guard.Guard(None, host) for host in ("127.0.0.1", "0.0.0.0"))
    assert all(map(private._serves, ["localhost:1", "127.0.0.1", "[::1]:8046"]))
    assert not any(map(private._serves, ["192.0.2.1", "localhost.invalid", "[", ""]))
    assert shared._serves("192.0.2.1:8046")
    assert not shared._serves("elsewhere.invalid")


def test_the_page_has_a_strict_policy_and_loads_nothing_from_outside(server):
    status, _, headers = send(server, "/")
    assert status == 200
    assert "default-src 'none'" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]
    for file in Path(app.__file__).with_name("static").iterdir():
        assert not re.findall(r"https?://(?!www\.w3\.org/)", file.read_text(encoding="utf-8"))


VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-2, 9)
    | st.text(max_size=6)
    | st.sampled_from(["3x3", "112", "1b0w", "knuth"]),
    lambda inner: st.lists(inner, max_size=3) | st.fixed_dictionaries(dict.fromkeys(ROW, inner)),
    max_leaves=6,
)


@pytest.mark.parametrize("route", routes.ROUTES)
@settings(max_examples=40)
@given(data=st.data())
def test_no_request_is_a_server_error(server, route, data):
    keys = "symbols no_repeats no_leading_zero words reply text rows".split()
    keys += routes.ROUTES[route].keys.split()
    request = data.draw(st.dictionaries(st.sampled_from(keys), VALUES, max_size=2))
    body = json.dumps({"game": "3x3", **request})
    assert send(server, f"/_page/{route}", body)[0] in (200, 400, 422)


def test_a_game_is_its_seed_and_guesses(server, cli):
    secret = cli("play --seed 5 --json", typed="").data["secret"]
    _, game = post(server, "play", seed=5, played=["1344"])
    assert (game["status"], game["secret"], game["tries"]) == ("open", None, 10)
    assert post(server, "play", seed=5, played=[secret])[1]["status"] == "won"
    assert post(server, "play", seed=5, played=["1111"] * 10)[1]["secret"] == secret
    assert post(server, "play", seed=5, played=["1111"] * 11)[0] == 400


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("old_rule", RULES)
def test_a_reply_carried_to_another_rule_is_the_one_that_its_secrets_give(server, old_rule, rule):
    keys = {old_rule: True} if old_rule else {}
    old, new = Game(3, 4, **keys), Game(3, 4, **({rule: True} if rule else {}))
    tells = old_rule in ("per_slot", rule) or (old_rule is None and rule != "per_slot")
    for reply, part in Position(old).split("112").items():
        request = {"game": "3x4", "rows": [row_data(keypeg.Row("112", reply))], **keys}
        rows = post(server, "recount", **request, rule=rule)[1]["rows"]
        assert rows or not tells
        for secret in part.candidates if rows else ():
            told = row_data(keypeg.Row("112", new.score("112", secret)))
            assert rows[0] in (told, told | {"white": None})


def test_choices_are_ranked_by_exact_delta(server):
    game = Game(3, 4)
    solver, secrets = naive.Solver(game), Position.parse("112=0b1w", game).candidates
    best = solver.total(secrets, None, 0)
    _, answer = post(server, "choices", game="3x4", text="112=0b1w")
    assert answer["proven"]
    assert {each["guess"]: each["delta"] for each in answer["guesses"]} == {
        code: (best - solver.total_of(secrets, solver.split(secrets, code), None, 0)) / len(secrets)
        for code in secrets
    }
    _, opening = post(server, "choices", game="5x8")
    assert (opening["guesses"][0]["guess"], opening["proven"]) == ("11223", True)
    _, large = post(server, "choices", game="7x10", text="0011223=1b2w", seconds=0.5)
    assert (large["proven"], large["complete"], large["guesses"][0]["delta"]) == (False, False, 0)


def test_the_walk_and_the_file_are_one_tree(server):
    _, walk = post(server, "explore", strategy="knuth", secret="3632")
    assert [row["guess"] for row in walk["rows"]] == "1122 1344 3526 1462 3632".split()
    assert walk["remaining_by_row"] == [256, 44, 7, 1, 1]
    assert post(server, "explore", strategy="knuth", replies=["1b0w"])[1]["guess"] == "1344"
    assert post(server, "explore", strategy="knuth", replies=["1b3w"])[0] == 400
    assert post(server, "explore", replies=["4b0w", "1b0w"])[0] == 400
    assert post(server, "explore", replies=["1b0w"], secret="3632")[0] == 400
    _, file = post(server, "export", strategy="knuth", format="csv")
    assert keypeg.verify(keypeg.parse_tree(file["text"])).total == 5801


def test_a_search_stops_when_its_client_leaves(server):
    with contextlib.closing(http.client.HTTPConnection("127.0.0.1", server.port)) as link:
        link.request("POST", "/api/hint", json.dumps(SLOW), JSON)
        wait_until(lambda: server.api.slow.load == 1)
    wait_until(lambda: server.api.slow.load == 0)


def test_work_in_many_steps_has_one_deadline(server, monkeypatch):
    monkeypatch.setattr(query, "MAX_SECONDS", 0)
    assert post(server, "play", adversary=True, played=["1122"])[0] == 422
    _, answer = post(server, "compare", game="4x5", symbols="vwxyz")
    assert "knuth" in answer["unfinished"]
    assert answer["strategies"][-1]["name"] == "optimal"


def test_labels_that_name_colors_are_painted_so(server):
    assert post(server, "read", game="2x3", symbols="WKR")[1]["hues"] == ["white", "black", "red"]
    assert post(server, "read", game="2x3", symbols="ABC")[1]["hues"] == ["red", "green", "blue"]


def test_a_crowd_gets_answers_or_busy_and_quick_work_goes_on(server, monkeypatch):
    may_search = threading.Event()

    def held_back(position, **options):
        assert position.game == Game(4, 6) or may_search.wait(60)
        return keypeg.hint(position, **options)

    monkeypatch.setattr(boards, "find_hint", held_back)
    with ThreadPoolExecutor(16) as crowd:
        waiting = [crowd.submit(post, server, "hint", **SLOW | {"seconds": 0}) for _ in range(16)]
        try:
            wait_until(lambda: any(each.done() for each in waiting))
            assert server.api.slow.load > app.SEARCHES
            assert post(server, "hint", rows=[ROW])[1]["remaining"] == 256
        finally:
            may_search.set()
        answers = [each.result() for each in waiting]
    assert {status for status, _ in answers} == {200, 503}
    assert all(answer.get("guess") or "busy" in answer["error"] for _, answer in answers)


def test_a_busy_port_gets_a_clear_message(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        run = cli(f"serve --no-browser --port {taken.getsockname()[1]}")
    assert run.status == 2
    assert "is in use" in run.err


def test_the_command_serves_on_loopback_until_ctrl_c_which_ends_its_searches():
    command = [sys.executable, "-m", "keypeg", "serve", "--no-browser", "--port", "0"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as process:
        links = [http.client.HTTPConnection("127.0.0.1") for _ in range(app.SEARCHES)]
        try:
            port = int(re.search(r"http://127\.0\.0\.1:(\d+)/", process.stdout.readline())[1])
            for link in links:
                link.port = port
                link.request("POST", "/api/hint", json.dumps(SLOW), JSON)
            assert b"<title>keypeg" in send(SimpleNamespace(port=port), "/")[1]
            time.sleep(0.5)
        finally:
            process.send_signal(signal.SIGINT)
        assert process.wait(SLOW["seconds"] - 2) == 130
        for link in links:
            link.close()
        assert "Traceback" not in process.stderr.read()


def test_a_download_is_the_tree_that_was_shown_or_is_refused(server, monkeypatch):
    """A search with a time limit finds another tree each time."""
    found = iter(["simple", "knuth"])

    def unsteady(position, name, limit):
        return {name: keypeg.solve(position, strategy=next(found) if name == "optimal" else name)}

    monkeypatch.setattr(strategies, "compare_strategies", unsteady)
    monkeypatch.setattr(strategies, "_optima", LRUCache(1))
    shown = post(server, "compare", game="3x5")[1]["strategies"][-1]
    for game in "3x3", "3x4":  # These fill the cache of named strategies.
        for name in list(keypeg.STRATEGIES)[:5]:
            post(server, "export", game=game, strategy=name)
    asked = {"game": "3x5", "strategy": "optimal", "tree_id": shown["tree_id"]}
    tree = keypeg.parse_tree(post(server, "export", **asked)[1]["text"])
    assert (shown["proven"], keypeg.verify(tree).total) == (False, shown["total"])
    strategies._optima.clear()
    status, refusal = post(server, "export", **asked)
    assert (status, refusal["field"]) == (400, "tree_id")


def test_the_page_and_the_library_take_the_same_optimum_from_the_book(server):
    shown = post(server, "compare", game="4x7")[1]["strategies"][-1]
    result = keypeg.compare(Game(4, 7), "optimal", limit=keypeg.Limit(0))["optimal"]
    assert (shown["total"], shown["proven"]) == (result.total, result.proven) == (11228, True)
    assert tuple(shown["distribution"]) == result.distribution


def test_the_pieces_of_a_game_are_keys(server):
    assert post(server, "hint", game="2x2", blanks=True)[1]["remaining"] == 9
    status, refusal = post(server, "hint", words="bake cake", weights="bake,1\nlake,2")
    assert (status, refusal["field"], refusal["line"]) == (400, "weights", 2)
    assert "cannot show" in post(server, "read", game="4x6 per slot hard mode")[1]["error"]


def test_open_questions_are_data_and_can_be_answered(server):
    text = "738 nothing is right\n682 yksi osuu"
    status, refusal = post(server, "read", text=text)
    (question,) = refusal["questions"]
    assert (status, question["kind"], question["typed"]) == (400, "phrase", "reply")
    assert question["places"] == [{"line": 2, "start": 4, "end": 13}]
    assert (refusal["read"]["name"], len(refusal["read"]["rows"])) == ("3x10", 1)
    answers = {question["id"]: question["choices"][1]["value"]}
    assert post(server, "hint", text=text, answers=answers)[1]["rows"][1]["white"] == 1
    assert post(server, "hint", text=text, answers={"rows": 1})[1]["field"] == "answers"


def test_a_lock_under_repainted_colors_gets_a_remedy_that_works(server):
    request = {"text": "682 nothing is right", "game": "4x6", "colors": [*"uvwxyz"]}
    (remedy,) = post(server, "read", **request)[1]["remedies"]
    assert post(server, "read", **request | remedy["request"])[1]["name"] == "3x10"


def test_a_screen_given_as_words_keeps_its_rows(server):
    screen = "0xA100 #$TRA 0xA110 AIN%%\n0xA108 IN.BR 0xA118 DRAIN\n>TRAIN\n>Likeness=4"
    answer = post(server, "read", words=screen, length=5)[1]
    assert (len(answer["game"]["words"]), len(answer["rows"])) == (3, 1)
