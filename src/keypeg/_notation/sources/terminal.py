"""Read a Fallout terminal: words hidden in a memory dump, and a log of the words tried."""

import itertools
import re
from bisect import bisect_right

from keypeg._errors import MalformedError, quote
from keypeg._errors.messages import Remedy
from keypeg._model.presets import FALLOUT_TRIES
from keypeg._model.symbols import capitals
from keypeg._notation.sheet import Sheet, Span
from keypeg._notation.text import Line

_ADDRESS = re.compile(r"(?i)[0O]x[0-9A-FO]{4}")
_LETTERS = re.compile(r"[^\W0-9_]+")
_ATTEMPTS = re.compile(
    r"(?i)(?:\b([0-9]{1,2}) )?(?:attempt(?:s|\(s\))?|tries) (?:left|remaining)\b"
    r"[\s:.]*(?:([0-9]{1,2})\b)?([^\w>)]*)"
)
_BANNER = re.compile(
    r"(?i)robco ind|termlink p|enter password now|lockout imminent"
    r"|^\W*(?:fallout\W+(?:[34]|76|new vegas)\b|server [0-9]+\W*$|set (?:term|file|halt)\w*[/ ]"
    r"|run debug/|logon admin|rit-v[0-9]|retros bios|rbios-|uppermem:|root \(|maintenance mode"
    r"|terminal locked|please contact an admin|(?:enter password|password required)\W*$)"
)
_RESET = re.compile(r"(?i)allowance(?: replenished)?|tries reset|attempts reset")
_CHATTER = re.compile(
    rf"{_RESET.pattern}|dud removed|replenished|error|please wait|is accessed"
    r"|(?:please wait )?while system(?: is accessed)?|(?:init )?lockout(?: in)?|(?:in )?progress"
)
_DENIED = re.compile(r"(?i)(?:entry|access) denied\W*")
_ANSWER = re.compile(
    rf"{_DENIED.pattern}|(?:(?:entry|access) denied\W*)?(exact match|password accepted"
    r"|(?:access|entry) granted|likeness\W*[0-9]+(?:/[0-9]+)?|[0-9]+ ?/ ?[0-9]+(?: correct)?)"
)
_SHORTEST_WORD = 3
_RETYPE = Remedy("check it against the screen, or give only a list of the words")


def is_banner(text: str) -> bool:
    """Whether a line is a terminal's header, a comment or a heading."""
    return bool(_BANNER.search(text) or re.search(r"^\s*#(?![0-9])|^sep=|:\s*$", text))


def is_screen(lines: list[Line]) -> bool:
    dump = (line.text for line in lines if _ADDRESS.match(line.text.lstrip(" |>")))
    return sum(len(_ADDRESS.findall(text)) for text in dump) > 1


def read_screen(sheet: Sheet, lines: list[Line]) -> list[Line]:
    """Take the words out of the dump, and return all else: the log, and the lines around."""
    parts = [_ADDRESS.split(line.text) for line in lines]
    cells = [cell.partition(" >")[0].split() for each in parts for cell in each[1:]]
    widths = sorted(len(cell[0]) for cell in cells if cell) or [0]
    shown = ["".join(cell).strip(":|") for cell in cells if cell]
    is_typed = 2 * sum(map(str.isalpha, shown)) > len(shown)  # It was typed without the filler.
    width = widths[len(widths) // 2]
    columns: list[list[Line]] = [[] for _ in range(max(map(len, parts)) - 1)]
    rest = []
    for line, (_, *dump) in zip(lines, parts, strict=True):
        log = line.text
        if dump:
            end = len(dump[-1].partition(">")[0]) if is_typed else _end(dump[-1], width)
            dump[-1], log = dump[-1][:end], dump[-1][end:]
            log = log if log.lstrip()[:1] in ">" else ">" + log[1:]
        for column, cell in zip(columns, dump, strict=False):
            column.append(Line(line.number, cell + " " if is_typed else "".join(cell.split())))
        if log.strip():
            rest.append(Line(line.number, log.rjust(len(line.text))))
    sheet.words += map(capitals, _words(sheet, [cell for column in columns for cell in column]))
    return rest


def _end(text: str, width: int) -> int:
    """Where a cell of the dump ends, and the log beside it begins."""
    end = taken = 0
    for found in re.finditer(r"\S+", text):
        left = width - taken
        if left <= 0 or (taken and found[0].startswith(">") and len(found[0]) != left):
            break
        if found[0][left : left + 1] == ">":
            return found.start() + left
        end, taken = found.end(), taken + len(found[0])
    return end


def _words(sheet: Sheet, cells: list[Line]) -> list[str]:
    """Find the words in the dump. Two words may touch, so the length of a word is that of the
    shortest run of letters that divides the median run."""
    ends = list(itertools.accumulate(len(cell.text) for cell in cells))
    runs = list(_LETTERS.finditer("".join(cell.text for cell in cells)))
    sizes = sorted(len(run[0]) for run in runs if len(run[0]) >= _SHORTEST_WORD)
    if not sizes:
        raise MalformedError("the terminal shows no words", line=cells[0].number, remedy=_RETYPE)
    size = next(size for size in sizes if sizes[len(sizes) // 2] % size == 0)
    words: list[str] = []
    for run in runs:
        line = cells[bisect_right(ends, run.start())].number
        span = Span(line, run.start(), line, 0)
        if len(run[0]) < _SHORTEST_WORD:
            sheet.pass_over(span, run[0], "noise")
        elif len(run[0]) % size:
            cause = f"{quote(run[0])} has {len(run[0])} letters, but the other words have {size}"
            sheet.ask(MalformedError(cause, remedy=_RETYPE), span, is_remark=True)
        else:
            words += (run[0][start : start + size] for start in range(0, len(run[0]), size))
    return words


class Log:
    """Splits a log into `lines`, leaving out its header and the entries that concern no guess."""

    def __init__(self, sheet: Sheet, lines: list[Line], on_screen: bool) -> None:
        self.lines: list[Line] = []
        self._sheet = sheet
        self._left: int | None = None  # The attempts that the screen shows.
        self._played, self._played_at_reset = 0, -1
        self._is_open = False  # Whether the last entry is a word that may still get its answer.
        for number, text in lines:
            if found := _ATTEMPTS.search(text):
                blocks = sum(not char.isspace() and char not in "[]|" for char in found[3])
                self._left = int(found[1] or found[2] or blocks)
                text = text.replace(found[0], " " * len(found[0]))
            if _BANNER.search(text):
                sheet.pass_over(sheet.whole(number), kind="a header")
            elif text.strip() == ">" and not on_screen:  # An open prompt.
                self.lines.append(Line(number, text))
            elif text.lstrip().startswith(">"):
                for entry in re.finditer(r">(?:[^>]|(?<=\S)>)*", text[:1000]):
                    self._entry(Line(number, entry[0].rjust(entry.end())), is_logged=True)
            else:
                self._entry(Line(number, text), is_logged=False)
        if on_screen and self._is_open and (word := self.lines[-1].text.strip("> ")).isalpha():
            sheet.pass_over(sheet.whole(self.lines.pop().number), word, "the word under the cursor")

    def tries(self, rows: int) -> int | None:
        """Work out how many guesses the whole game allows. Rows that are typed below a screen may
        have been played after it was copied."""
        if self._left is not None:
            return max(self._played + self._left, min(rows + self._left, FALLOUT_TRIES), rows)
        return None if self._played_at_reset < 0 else self._played_at_reset + FALLOUT_TRIES

    def _entry(self, line: Line, is_logged: bool) -> None:
        message = line.text.strip(" .!)>")
        # A lone word in capitals, or outside a log, is a password even if it is ERROR.
        is_message = " " in message or (is_logged and not message.isupper())
        if found := _ANSWER.fullmatch(message):
            if self._is_open or self._played:
                self.lines.append(line)
            else:
                answer = "the answer to no word that is shown"
                self._sheet.pass_over(self._sheet.whole(line.number), message, answer)
            self._played += self._is_open and bool(found[1])
            self._is_open &= not found[1]
        elif is_message and _CHATTER.fullmatch(message):
            if _RESET.fullmatch(message):
                self._played_at_reset = self._played
        elif _LETTERS.search(message) or (message and not is_logged):
            self.lines.append(line)
            self._is_open = True
