"""A checkpoint as a list of records, which a test can change and save."""

import functools
import json
import zlib
from pathlib import Path

import naive

import keypeg
from keypeg import Goal

NEVER = 1 << 30
BUILD = {"build": 0, "keypeg": "0", "source": "0"}
SAMPLES = Path(__file__).parents[1] / "samples"

naive_solver = functools.cache(naive.Solver)  # It remembers every set that it has solved.


def solved(path, game, rows=(), **goal):
    position = keypeg.Position(game, [keypeg.Row.parse(row) for row in rows])
    return keypeg.solve(position, Goal(**goal), keypeg.Limit(jobs=1), checkpoint=path)


def load(path):
    return [json.loads(line[9:]) for line in Path(path).read_bytes().splitlines()]


def save(path, records):
    texts = [json.dumps(record).encode() for record in records]
    Path(path).write_bytes(b"".join(b"%08x %s\n" % (zlib.crc32(text), text) for text in texts))
    return path


def evidence(records, at):
    return [each["evidence"] for each in records if each.get("at") == at and "evidence" in each]


def without_claims(records):
    return [{key: value for key, value in each.items() if key != "lower"} for each in records]


def strategy(records):
    return [each for each in records if "strategy" in each][-1]


def one_guess_deep(path, game, guesses, rows=()):
    """A file of depth 1 whose last line has the naive solver's totals for just these guesses."""
    position, plain = solved(path, game, rows).position, naive_solver(game)
    header, *records = load(path)
    shown = {}
    for guess in guesses:
        parts = naive.parts(guess, [c for c in position.candidates if c != guess], plain.score)
        order = sorted(parts, key=lambda reply: (reply[0] + (reply[1] or 0), reply[0]))
        shown[guess] = [plain.total(tuple(parts[reply])) for reply in order]
    lines = [strategy(records), BUILD, {"at": "", "build": 0, "evidence": shown}]
    return [header | {"depth": 1}, *lines]


def one_hard_leaf():
    """A file with a trivial leaf, and one that would take the second solver hours."""
    header = load(SAMPLES / "checkpoint-v2.checkpoint")[0] | {"depth": 1}
    header["game"] |= {"pegs": 5, "colors": 8, "symbols": "12345678"}
    header["goal"] |= {"first": None}
    return [header, BUILD, {"at": "", "build": 0, "evidence": {"11111": [85000, 0, 0, 0, 1]}}]
