"""Makes the lists in src/keypeg/_model/lists: five-letter words, and Nerdle's equations.

    python tools/make_words.py /usr/share/dict/scowl

The argument is the folder of SCOWL's lists, which Debian's package `scowl` installs there.
docs/words.md explains the method. No rule or number here may be fitted to Wordle's answers.
"""

from __future__ import annotations

import argparse
import codecs
import itertools
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path

LISTS = Path(__file__).resolve().parents[1] / "src" / "keypeg" / "_model" / "lists"

# SCOWL gives each word a size: that of the smallest dictionary that should hold it.
WEIGHT_OF_SIZE = {
    10: 5000,
    20: 5000,
    35: 4000,
    40: 3000,
    50: 1750,
    55: 750,
    60: 500,
    70: 100,
    80: 10,
}
VARIANT_SIZE = 50  # A spelling other than the usual American one counts as at least this size.
OBSCURE_SIZE = 80  # Most dictionaries lack the words of this size. Computer jargon counts as such.

# An inflection has one of these endings, in place of the ending of its stem.
S_ENDINGS = ("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe")
ED_ENDINGS = ("ed", ""), ("ed", "e"), ("ied", "y")
S_FACTOR = Fraction(2, 1000)
ED_FACTOR = Fraction(3, 100)

# Slurs and obscenities are left out. They are in ROT13, so that nobody reads them by accident.
OFFENSIVE = frozenset(
    codecs.decode(
        """ovgpu obbat puvax pubyb pbbyl pbbaf phagf qntbf qnexl qvxrl qlxrf qlxrl snttl sntbg
        shpxf tvccb tbbxf tbbxl tblvz tlccb urorf ubzbf ubaxl wrjrq xnsve xvxrf xenhg yrfob
        yrmrf yrmml zvpxf zbatf zhagf anapr anapl arteb avttn bsnlf cbzzl cbbsf cbbsl cbbir
        chffl fnzob fuvgr fuvgf fyhgf fcnmm fcvpx fcvpf fcvxf fdhnj gjngf jnaxf juber mnzob""",
        "rot13",
    ).split()
)


def plain_words(file: Path) -> list[str]:
    """The file's lowercase words of up to five letters, without their accents."""
    data = file.read_bytes()
    try:
        text = data.decode("utf-8")
    except UnicodeDecodeError:  # Debian's copy is in UTF-8, but SCOWL's own is in Latin-1.
        text = data.decode("latin-1")
    text = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))
    return re.findall(r"^([a-z]{1,5})\r?$", text, re.MULTILINE)


def read_sizes(folder: Path) -> dict[str, int]:
    """Each word's size. The shorter words are there to serve as stems."""
    sources = [(file, OBSCURE_SIZE) for file in folder.glob("special-hacker.*")]
    for size in WEIGHT_OF_SIZE:
        for file in folder.glob(f"*-words.{size}"):
            usual = file.name.startswith(("english-", "american-"))
            sources.append((file, size if usual else max(size, VARIANT_SIZE)))
    sizes: dict[str, int] = {}
    for file, size in sources:
        for word in plain_words(file):
            sizes[word] = min(size, sizes.get(word, size))
    return sizes


def is_inflected(word: str, endings: tuple[tuple[str, str], ...], sizes: dict[str, int]) -> bool:
    """A stem that is much rarer than the word is a coincidence: BREED is not the past of BREE."""
    rarest = max(sizes[word], VARIANT_SIZE)
    stems = (word.removesuffix(end) + stem_end for end, stem_end in endings if word.endswith(end))
    return any(stem in sizes and sizes[stem] <= rarest for stem in stems)


def weight_of(word: str, sizes: dict[str, int]) -> int:
    weight = Fraction(WEIGHT_OF_SIZE[sizes[word]])
    if not word.endswith("ss") and is_inflected(word, S_ENDINGS, sizes):
        weight *= S_FACTOR
    elif is_inflected(word, ED_ENDINGS, sizes):
        weight *= ED_FACTOR
    return max(1, round(weight))


def words_text(folder: Path) -> str:
    """A line has a weight, then `known` or `obscure`, and then up to 15 words of that sort."""
    sizes = read_sizes(folder)
    groups = defaultdict(list)
    for word in sorted(sizes):
        if len(word) == 5 and word not in OFFENSIVE:
            kind = "obscure" if sizes[word] >= OBSCURE_SIZE else "known"
            groups[weight_of(word, sizes), kind].append(word.upper())
    return "".join(
        f"{weight} {kind} {' '.join(words[start : start + 15])}\n"
        for (weight, kind), words in sorted(groups.items(), reverse=True)
        for start in range(0, len(words), 15)
    )


def calculations(room: int) -> Iterator[tuple[str, int, int]]:
    """Each calculation of up to `room` characters, with its value's numerator and denominator."""

    def extend(text: str, done: int, term: int, unit: int) -> Iterator[tuple[str, int, int]]:
        # The value so far is (done + term) / unit. Only the last term is multiplied or divided.
        for number in range(1, 10 ** max(room - len(text) - 1, 0)):
            for sign, state in (
                ("+", (done + term, number * unit, unit)),
                ("-", (done + term, -number * unit, unit)),
                ("*", (done, term * number, unit)),
                ("/", (done * number, term, unit * number)),
            ):
                longer = f"{text}{sign}{number}"
                yield longer, state[0] + state[1], state[2]
                if len(longer) + 2 <= room:
                    yield from extend(longer, *state)

    return itertools.chain.from_iterable(
        extend(str(first), 0, first, 1) for first in range(1, 10 ** (room - 2))
    )


def equations(length: int) -> list[str]:
    """Every equation of this length that can be the answer in Nerdle, in sorted order."""
    true = (
        f"{text}={numerator // denominator}"
        for text, numerator, denominator in calculations(length - 2)
        if numerator >= 0 and numerator % denominator == 0
    )
    return sorted(equation for equation in true if len(equation) == length)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("scowl", type=Path, help="the folder of SCOWL's lists")
    parser.add_argument("--output", type=Path, default=LISTS, help="the folder to write in")
    options = parser.parse_args()
    for size in WEIGHT_OF_SIZE:
        if not (options.scowl / f"english-words.{size}").is_file():
            parser.error(f"{options.scowl} lacks SCOWL's file english-words.{size}")
    texts = {"words-5.txt": words_text(options.scowl)}
    for length in 6, 8:
        texts[f"equations-{length}.txt"] = "\n".join(equations(length)) + "\n"
    options.output.mkdir(parents=True, exist_ok=True)
    for name, text in texts.items():
        (options.output / name).write_text(text, encoding="ascii", newline="\n")
        print(f"Wrote {name}, of {len(text):,} bytes.")


if __name__ == "__main__":
    main()
