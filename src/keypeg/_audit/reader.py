"""The audit's own reader of a checkpoint. It checks each line's form, but not its truth."""

import json
import os
import zlib
from dataclasses import dataclass, field
from typing import Any, BinaryIO

from keypeg._audit.rules import NEVER, Game, Goal, Position, WrongEvidence
from keypeg._audit.scoring import RULES
from keypeg._errors import InputError, MalformedError, TooLargeError, quote
from keypeg._errors.messages import Remedy
from keypeg._io.files import FilePath, name_of

MAX_BYTES = 256 << 20  # The whole file is held in memory.
MAX_PEGS = MAX_COLORS = 64
LAST_VERSION = 4

Fields = dict[str, Any]  # A JSON object.
Line = tuple[int, bytes]  # A line's number, and its text.

# The keys of the objects in the first line, with the type of each value.
_GAME = {
    "pegs": int,
    "colors": int,
    "repeats": bool,
    "symbols": str,
    "leading_zero": bool,
    "black_only": bool,
    "words": list,
}
_ROW = {"guess": str, "black": int, "white": int | None}
_GOAL = {
    "objective": str,
    "max_guesses": int | None,
    "consistent": bool,
    "consistent_after": int | None,
    "first": str | None,
}
# From version 3 or 4 on, a game may also have these keys.
_ADDED_IN_3 = {"total_only": bool, "per_slot": bool}
_ADDED_IN_4 = {"guesses": list, "weights": list, "hard": bool, "blanks": bool}


@dataclass
class Facts:
    """What the lines after the header say. Positions are named by their rows, as in `at`."""

    depth: int = 1
    strategy: str | None = None
    evidence: dict[str, dict[str, list[int]]] = field(default_factory=dict)  # By position, guess.
    claims: list[tuple[int, str, int]] = field(default_factory=list)  # Line, position and bound.
    builds: dict[int, Fields] = field(default_factory=dict)
    inherited: bool = False  # Whether some bounds were taken over from a file of version 1.


def read(path: FilePath) -> tuple[Fields, list[Line]]:
    """A checkpoint's header, and the lines after it."""
    name = name_of(path)
    header, lines = read_lines(path)
    if header is None or header.get("format") != "keypeg-checkpoint":
        raise MalformedError(f"{name} is not a checkpoint, or its first line is damaged")
    if not (_is_count(version := header.get("version")) and 1 <= header["version"] <= LAST_VERSION):
        raise MalformedError(
            f"{name} is a checkpoint of version {quote(version)}, and the audit reads versions 1 "
            f"to {LAST_VERSION}"
        )
    return header, lines


def is_packed(path: FilePath) -> bool:
    return os.fspath(path).lower().endswith(".xz")


def read_lines(path: FilePath) -> tuple[Fields | None, list[Line]]:
    """The header of a checkpoint or a record, or None if it is damaged, and the lines after it.

    A file named *.xz is unpacked first. Blank lines are dropped, and so is a last line that a
    killed run left half written.
    """
    try:
        with open(path, "rb") as file:
            data = _unpack(path, file) if is_packed(path) else file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read {name_of(path)}: {error.strerror}") from None
    if len(data) > MAX_BYTES:
        raise TooLargeError(f"{name_of(path)} is over {MAX_BYTES >> 20} MB, too large to audit")
    first, *rest = data.split(b"\n")
    lines = [(number, line) for number, line in enumerate(rest, 2) if line.strip(b"\0\t\r ")]
    is_torn = lines and parse_line(lines[-1][1]) is None
    return parse_line(first), lines[:-1] if is_torn else lines


def _unpack(path: FilePath, file: BinaryIO) -> bytes:
    import lzma  # Some builds of Python lack it.

    try:
        with lzma.open(file) as unpacked:
            return unpacked.read(MAX_BYTES + 1)
    except (lzma.LZMAError, EOFError):
        raise MalformedError(f"{name_of(path)} is not a whole xz file") from None


def parse_line(line: bytes) -> Fields | None:
    """The JSON object on a line, if the line's checksum is right."""
    checksum, _, text = line.removesuffix(b"\r").partition(b" ")
    try:
        fields = json.loads(text) if checksum == b"%08x" % zlib.crc32(text) else None
    except (ValueError, RecursionError):
        return None
    return fields if isinstance(fields, dict) else None


def _is_count(value: object) -> bool:
    return type(value) is int and 0 <= value <= NEVER


def _require(holds: object, what: str) -> None:
    if not holds:
        raise MalformedError(f"line 1 of the checkpoint is damaged: its {what} cannot be read")


def _fields(value: Any, kinds: dict[str, Any], what: str) -> Fields:
    """Check that an object has exactly these keys. An unknown one might change what is proven."""
    _require(isinstance(value, dict), what)
    for key in sorted(value.keys() - kinds.keys()):
        raise InputError(f"cannot audit a {what} with {quote(key)}")
    for key, kind in kinds.items():
        _require(key in value and isinstance(value[key], kind), f"{what}'s {key}")
        is_number = kind is not bool and isinstance(value[key], int)
        _require(not is_number or _is_count(value[key]), f"{what}'s {key}")
    return dict(value)


def start(header: Fields) -> tuple[Position, Goal]:
    """The position that the header's game and rows make, and the goal from there on."""
    goal = _fields(header.get("goal"), _GOAL, "goal")
    if goal["objective"] != "total":
        raise InputError(
            f"cannot audit the objective {quote(goal['objective'])}, only the least total",
            remedy=Remedy("a worst case can be shown with {}", max_guesses=None),
        )
    _require(header["version"] == 1 or header.get("depth") in (0, 1, 2), "depth")
    game = _game(header.get("game"), header["version"])
    position = Position(game, game.secrets)

    _require(isinstance(header.get("rows"), list), "rows")
    kinds = _ROW | ({"slots": str} if header["game"].get("per_slot") else {})
    for row in (_fields(each, kinds, "row") for each in header["rows"]):
        _require(len(row["guess"]) == game.pegs and row["guess"].isprintable(), "row's guess")
        _require(row["black"] < game.pegs, "row's black")
        _require(replies := game.rule.read(row), "row's reply")
        position = position.after(game.colors_of(row["guess"]), replies)
    if not position:
        raise MalformedError("line 1 of the checkpoint is damaged: no secret fits it")

    first = None if goal["first"] is None else game.find(goal["first"])
    _require((first is None) == (goal["first"] is None), "goal's first")
    limits = goal["max_guesses"], 0 if goal["consistent"] else goal["consistent_after"]
    left, free = (None if n is None else max(0, n - len(header["rows"])) for n in limits)
    return position, Goal(left, free, first)


def _game(value: Any, version: int) -> Game:
    _require(isinstance(value, dict), "game")
    added = (_ADDED_IN_3 if version >= 3 else {}) | (_ADDED_IN_4 if version >= 4 else {})
    rules = _fields(value, _GAME | {key: added[key] for key in added if key in value}, "game")
    pegs, symbols, words = rules["pegs"], rules["symbols"], rules["words"]
    _require(1 <= pegs <= MAX_PEGS and 1 <= rules["colors"] <= MAX_COLORS, "game's size")
    _require(len(set(symbols)) == len(symbols) == rules["colors"], "game's symbols")
    # With blanks, an empty hole is one more color, and the symbols already include it.
    _require(("_" in symbols) == rules.pop("blanks", False), "game's symbols")
    barred = " " if words else " ="
    _require(symbols.isprintable() and not set(symbols) & set(barred), "game's symbols")
    chosen = [key for key in RULES if rules.get(key)]
    _require(len(chosen) <= 1 and (chosen == ["per_slot"] or not rules.get("hard")), "game's rule")

    def is_code(text: object) -> bool:
        return isinstance(text, str) and len(text) == pegs and set(text) <= set(symbols)

    for word in words:
        _require(is_code(word) and (rules["repeats"] or len(set(word)) == pegs), "game's words")
    _require(all(map(is_code, rules.get("guesses", ()))), "game's guesses")
    weights = rules.get("weights", ())
    _require(all(type(weight) is int and weight >= 0 for weight in weights), "game's weights")
    game = Game(**rules)
    # The weights follow the order of the codes, so words in another order would be ambiguous.
    if weights and words:
        _require(words == list(map(game.text, game.secrets)), "game's words")
    return game


def facts(header: Fields, lines: list[Line]) -> Facts:
    found = Facts(int(header["depth"]))
    for number, line in lines:
        try:
            _add(found, parse_line(line), number)
        except WrongEvidence as error:
            raise WrongEvidence(f"line {number} is damaged: {error}") from None
    return found


def _check(holds: object, fault: str) -> None:
    if not holds:
        raise WrongEvidence(fault)


def _add(found: Facts, line: Any, number: int) -> None:
    _check(line is not None, "it fails its checksum, or is not a JSON object")
    if "strategy" in line:
        _check(isinstance(line["strategy"], str), "its strategy is not text")
        found.strategy = line["strategy"]
    if "at" not in line:
        _check("evidence" not in line and "lower" not in line, "it names no position")
        if "build" in line:
            _add_build(found, line)
        return
    _check(isinstance(at := line["at"], str), "its position is not text")
    found.inherited |= "inherited" in line
    if len(at.split()) >= found.depth:
        return  # A fact that is deeper than the evidence serves only to resume the search.
    if "lower" in line:
        _check(_is_count(line["lower"]), "its lower bound is not a total")
        found.claims.append((number, at, line["lower"]))
    if "evidence" in line:
        _add_evidence(found, at, line.get("build"), line["evidence"])


def _add_build(found: Facts, line: Fields) -> None:
    _check(_is_count(number := line["build"]), "its build is not a number")
    build = {key: line.get(key) for key in ("keypeg", "source")}
    is_text = all(isinstance(text, str) and text.isprintable() for text in build.values())
    _check(is_text, "its build lacks a version or a source")
    earlier = found.builds.setdefault(number, build)
    _check(earlier == build, f"build {number} was declared as something else")


def _add_evidence(found: Facts, at: str, build: Any, evidence: Any) -> None:
    is_deepest = len(at.split()) == found.depth - 1
    _check(
        is_deepest and isinstance(evidence, dict), f"its evidence is not for guess {found.depth}"
    )
    _check(_is_count(build) and build in found.builds, "its evidence names no declared build")
    known = found.evidence.setdefault(at, {})
    for guess, bounds in evidence.items():
        if not isinstance(bounds, list) or not all(map(_is_count, bounds)):
            raise WrongEvidence(f"the bounds for {quote(guess)} are not totals")
        if len(earlier := known.get(guess, bounds)) != len(bounds):
            raise WrongEvidence(f"{quote(guess)} had {len(earlier)} parts, and now {len(bounds)}")
        known[guess] = bounds if earlier == bounds else list(map(max, earlier, bounds))
