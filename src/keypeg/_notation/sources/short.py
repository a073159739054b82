"""Rows in the short form, as in `1122=1b0w` and `salet -y---`, which need no grammar."""

import re
from collections import Counter

from keypeg._model.rows import BLANK
from keypeg._notation.marks import TOTAL
from keypeg._notation.sheet import MAX_ROWS, Form, Known, Said, Sheet, Span, Written
from keypeg._notation.wordlike import like_words

_ROW = (
    r"[ \t,;]*(?P<row>(?P<guess>[^\s,;]+)=(?=[^\s,;])(?:(?P<b>[0-9]{1,2})b)?"
    r"(?:(?P<w>[0-9]{1,2}|x)w)?(?:(?<==)(?:(?P<total>[0-9]{1,2})t|(?P<marks>[gy-]+)))?"
    r"|(?P<word>[A-Za-z]{5})[ =](?P<tiles>[gy-]{5}))(?:[ \t,;]+|$)"
)


def read(sheet: Sheet, text: str, known: Known) -> bool:
    """Add the rows and return true, if the whole text is in the short form. The text is not made
    plain first, so a game may use any characters as its symbols."""
    symbols = set((known.symbols or "0123456789") + BLANK)
    lines, pattern = dict(enumerate(text.splitlines(), 1)), re.compile(_ROW)
    rows: list[Written] = []
    for number, line in lines.items():
        at = 0
        while at < len(line.rstrip()) and len(rows) <= MAX_ROWS:
            if not (found := pattern.match(line, at)):
                return False
            guess, marks = tuple(found["guess"] or found["word"]), found["marks"] or found["tiles"]
            is_word = len(marks or "") == len(guess) == 5 and (known.words or like_words([guess]))
            if not (symbols.issuperset(guess) or (is_word and "".join(guess).isalpha())):
                return False
            counts = {label: found[label] for label in ("b", "w", TOTAL) if found[label]}
            said = Said({label: None if n == "x" else int(n) for label, n in counts.items()})
            said = Said(dict(Counter(marks)), Form.MARKS, tuple(marks)) if marks else said
            start, end = found.span("row")
            rows.append(Written(guess, said, Span(number, start, number, end)))
            at = found.end()
    sheet.lines = lines
    sheet.add(*rows)
    return True
