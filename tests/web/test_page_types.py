"""The types in the page's api.js, checked by TypeScript against the server's real answers."""

import contextlib
import http.client
import json
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
API = ROOT / "src" / "keypeg" / "_web" / "static" / "api.js"
TSC = shutil.which("tsc", path=ROOT / "node_modules" / ".bin")

pytestmark = pytest.mark.skipif(not TSC, reason="TypeScript is not installed; run npm install")

OPEN = {"game": "3x4", "text": "112=0b1w"}
WON = {"game": "3x4", "text": "112=0b1w 234=3b0w"}
STUCK = {"game": "3x4", "text": "111=1b0w 111=2b0w"}
MARKED = {"game": "3x3 per slot", "text": "112 y--"}
WORDS = {"words": "bake cake lake lame came", "per_slot": True}
LOCK = {"game": "3x10", "text": "682=1b0w 614=0b1w 206=0b2w 738=0b0w 380=0b1w"}
# Too many codes remain here to be listed, and there is no time to count or to search.
HUGE = {"game": "10x20", "text": "ABCDEFGHIJ=1b3w", "seconds": 0}

# Requests like the page's, by route. They are chosen so that each key that api.js declares is in
# some answer, and so that the keys that can be null are null in some.
REQUESTS = {
    "read": [
        OPEN | {"marks": ["red", "white"]},
        MARKED,
        WORDS,
        {"game": "3x4 total only", "text": "112=1"},
        {"game": "3x4 black only", "text": "112=1b"},
        {"game": "mini-nerdle", "hard": True},
    ],
    "recount": [MARKED | {"rule": None}, OPEN | {"rule": "per_slot"}],
    "score": [WORDS | {"text": "bake\nlame", "secret": "lame"}],
    "sheet": [{"game": "3x4", "count": 1, "seed": 1}],
    "hint": [
        OPEN | {"why": "111"},
        OPEN | {"tries": 2},
        OPEN | {"shown": "111"},
        WON,
        STUCK,
        MARKED,
        WORDS,
        HUGE,
        {"game": "3x3 per slot", "text": "111 g--\n111 gg-"},
        {"game": "4x10 no repeats", "text": "1234=0b0w 5678=0b1w 7890=1b2w"},  # It needs repeats.
    ],
    "play": [{"game": "3x4", "played": ["112"]}, WORDS | {"played": ["bake"], "quit": True}],
    "review": [OPEN, WON, HUGE, WORDS | {"text": "bake\nlame", "secret": "lame"}],
    "steps": [LOCK, STUCK],
    "new_puzzle": [{"day": "2027-01-31"}, {"game": "3x4", "seed": 1}],
    "puzzle": [LOCK, LOCK | {"answer": "123"}, STUCK],
    "check_puzzle": [LOCK, OPEN, STUCK],
    "retry": [OPEN | {"guess": "333"}, STUCK | {"guess": "333"}],
    "choices": [OPEN],
    "compare": [{"game": "3x3"}],
    "rank": [{"game": "3x3"}, {"game": "3x3", "exact": True}],
    "explore": [{"game": "3x3 per slot"}, {"game": "3x3", "secret": "123"}],
    "export": [{"game": "3x3", "format": "csv"}],
}

# Requests that `read` refuses.
REFUSED = [
    {"game": "4x0"},
    {"text": "1122=1b0w 1234=3b1w"},
    {"text": "682 nothing is right", "game": "4x6"},
    {"text": "738 nothing is right\n682 yksi osuu"},
    {"text": "1122 0 tumblers 1 gears\n1344 1 tumblers 0 gears"},
    {"text": "1347 3 1", "game": "4x6"},
    {"text": "1347 3 1", "game": "4x7"},
]

# Each answer is written as a constant, whose type must fit the one declared. That alone would pass
# an optional key that the server has renamed, or a list that is empty in every answer. So each
# declared key must also be seen somewhere, under the same parent key.
CHECKS = """
type Frozen<T> = { readonly [K in keyof T]: Frozen<T[K]> };

type Keys<T, Parent extends string> =
  T extends readonly (infer Item)[] ? Keys<Item, Parent>
  : T extends object ? {
      [K in keyof T & string]-?:
        string extends K ? never : `${Parent}.${K}` | Keys<T[K], K>
    }[keyof T & string]
  : never;

type Declared = Answers & { refused: Refused };
type NeverSeen = Exclude<Keys<Declared, "">, Keys<typeof seen, "">>;
const neverSeen: Record<NeverSeen, "a key of api.js that no answer has"> = {};
"""


def ask(server, route, request, expected_status):
    with contextlib.closing(http.client.HTTPConnection("127.0.0.1", server.port, 60)) as link:
        headers = {"Content-Type": "application/json"}
        link.request("POST", f"/_page/{route}", json.dumps(request), headers)
        response = link.getresponse()
        answer = json.load(response)
    assert response.status == expected_status, (route, request, answer)
    return answer


@pytest.fixture(scope="module")
def answers(server):
    found = {
        route: [ask(server, route, request, 200) for request in requests]
        for route, requests in REQUESTS.items()
    }
    return found | {"refused": [ask(server, "read", request, 400) for request in REFUSED]}


def type_errors(answers, folder):
    """What TypeScript says against the answers, which is nothing if they fit api.js."""
    lines = [
        f"import type {{ Answers, Refused }} from {json.dumps(API.as_posix())};",
        f"const seen = {json.dumps(answers)} as const;",
        *(
            f'seen.{route}[{index}] satisfies Frozen<Declared["{route}"]>;'
            for route, each in answers.items()
            for index in range(len(each))
        ),
        CHECKS,
    ]
    (folder / "answers.ts").write_text("\n".join(lines))
    config = {
        "extends": str(ROOT / "tsconfig.json"),
        "include": ["answers.ts"],
        "compilerOptions": {"skipLibCheck": True},
    }
    (folder / "tsconfig.json").write_text(json.dumps(config))
    run = subprocess.run([TSC], cwd=folder, capture_output=True, encoding="utf-8")
    assert bool(run.returncode) == bool(run.stdout), run.stderr
    return run.stdout


def test_the_servers_answers_have_the_types_that_the_page_declares(answers, tmp_path):
    errors = type_errors(answers, tmp_path)
    assert not errors, errors


def test_a_key_that_is_renamed_missing_retyped_or_null_is_reported(answers, tmp_path):
    changed = json.loads(json.dumps(answers).replace('"slots":', '"tiles":'))
    del changed["choices"][0]["ranked"]
    changed["play"][0]["tries"] = "10"
    changed["review"][0]["moves"][0]["luck"] = None
    errors = type_errors(changed, tmp_path)
    for key in "rows.slots", "'ranked'", "'tries'", "'luck'":
        assert key in errors
