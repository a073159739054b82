"""Turn text, however it was typed, pasted or saved, into plain numbered lines."""

import re
import unicodedata
from typing import NamedTuple

# Variation selectors, keycaps, joiners, direction marks, byte-order marks and end-of-file marks.
_INVISIBLE = "\ufe0e\ufe0f\u20e3\u200b\u200c\u200d\u200e\u200f\u2060\u00ad\ufeff\x1a"
_LOOKALIKES = {
    "": _INVISIBLE,
    "\n": "\v\f\x85\u2028\u2029",
    "-": "\u2010\u2011\u2012\u2013\u2014\u2015\u2212\u2796─━═┼┌┐└┘├┤┬┴╔╗╚╝╠╣╦╩╬",
    "+": "\u2795",
    "'": "\u2018\u2019",
    '"': "“”„«»「」",
    "|": "│┃║",
    ",": "、",
    ".": "。",
    "[": "【",
    "]": "】",
    "?": "❓❔",
    "=": "→⇒⟶⟹➔➜➝➞➡⮕↦👉",
}
_PLAIN = {char: plain for plain, chars in _LOOKALIKES.items() for char in chars}
TERMINAL_COLOR = re.compile(r"\x1b\[[0-9;]{0,40}[mK]|(?<![0-9])\x1b\[[0-9;?]{0,9}[A-HJhl]|\x1b\(B")
_PAINTED_LETTER = r"((?:\x1b\[[0-9;]{1,20}m){1,3}) ?([A-Za-z]) ?\x1b\[0?m ?"
_PAINTED_WORD = re.compile(f"(?:{_PAINTED_LETTER}){{5,}}")
_PAINTED_SIGN = re.compile(r"\x1b\[(?:[01];)?([349][0-9;]{1,40})m ?([●○■•*oOxX])(?= ?\x1b)")
_CIRCLED_TURN = re.compile(r"(?m)^ ?([①-⑳])(?= ?[^\s①-⑳,|-])")
_MOST_ACCENTS = 30


class Line(NamedTuple):
    number: int
    text: str


def plain(text: str, keep: str = "") -> str:
    """Replace each variant of a character with the usual one, except those in `keep`.

    >>> plain("\\uff11\\uff11\\uff12\\uff12 \\u2013 \\u26ab\\ufe0f") == "1122 - \\u26ab"
    True
    """
    text = _PAINTED_WORD.sub(_with_tiles, text)
    painted = {*_PAINTED_SIGN.findall(text)}
    if len({sign for _, sign in painted}) < len(painted):
        # Only their colors tell these key pegs apart, so each is given a sign for its color.
        text = _PAINTED_SIGN.sub(lambda found: _color_in(found[1]), text)
    text = TERMINAL_COLOR.sub("", text).replace("\r\n", "\n").replace("\r", "\n")
    if keep.isascii():
        text = _CIRCLED_TURN.sub(r"\1) ", text)
    table = {ord(char): _plain_character(char) for char in set(text).difference(keep)}
    text = text.translate(table)
    return composed(text) if keep.isascii() else text


def _with_tiles(word: re.Match[str]) -> str:
    """Put a tile after each letter that a terminal has painted green, yellow or gray."""
    pairs = re.findall(_PAINTED_LETTER, word[0])
    tiles = [_tile_of({*re.findall("[0-9]+", codes)}) for codes, _ in pairs]
    if not all(tiles) or {letter.upper() for _, letter in pairs} <= {*"GYWKB"}:
        return word[0]  # They are the initials of colors.
    return " ".join(letter + tile for (_, letter), tile in zip(pairs, tiles, strict=True))


def _tile_of(codes: set[str]) -> str:
    hues = {code[-1] for code in codes if code[:-1] in ("3", "4", "9", "10")} - {"0", "7"}
    return {"": "⬛", "2": "🟩", "3": "🟨"}.get("".join(hues), "")


def _color_in(code: str) -> str:
    return dict(zip("01234567", "⚫🔴🟢🟡🔵🟣🩵⚪", strict=True)).get(code[1:], "\ufffd")


def composed(text: str) -> str:
    """Compose accents with their letters. Unicode's NFC takes quadratic time on a run of accents,
    so a run that is longer than any script needs is composed in pieces."""
    accents = "".join(sorted(filter(unicodedata.combining, set(text))))
    pieces = re.split(f"([{accents}]{{{_MOST_ACCENTS}}})", text) if accents else [text]
    return "".join(unicodedata.normalize("NFC", piece) for piece in pieces)


def _plain_character(char: str) -> str:
    if char in _PLAIN:
        return _PLAIN[char]
    if char.isdecimal():
        return str(int(char))
    usual = unicodedata.normalize("NFKC", char)
    return usual if len(usual) <= 3 else char


def lines_of(text: str, keep: str = "") -> list[Line]:
    """Return the plain lines, leaving out empty ones and Markdown's code fences."""
    numbered = enumerate(plain(text, keep).split("\n"), 1)
    return [
        Line(number, line.rstrip(" "))
        for number, line in numbered
        if line.strip() and not _is_fence(line)
    ]


def _is_fence(line: str) -> bool:
    line = line.strip()
    return line.startswith(("```", "~~~")) and (line.lstrip("`~") or "text").isalpha()
