"""Read rows under a header: CSV, TSV, Markdown, or columns that are lined up with spaces."""

import re

from keypeg._errors import MalformedError, quote
from keypeg._errors.messages import Remedy
from keypeg._io import cells as spreadsheet
from keypeg._model.rows import BLANK
from keypeg._notation import marks as m
from keypeg._notation.grammar.codes import Code, whole_code
from keypeg._notation.grammar.replies import read_reply, read_strange
from keypeg._notation.grammar.rows import turn_in
from keypeg._notation.kinds import Kind as K
from keypeg._notation.lexicon import fold
from keypeg._notation.sheet import NO_ROW, Form, Pegs, Said, Sheet, Span, Written, in_prose
from keypeg._notation.sources import records
from keypeg._notation.sources.headers import GUESSES, Column, Header, Role, cells_of, read_header
from keypeg._notation.text import Line
from keypeg._notation.tokens import Lexer

_RULE = re.compile(r"(?=.*(?:---|===|-[|:]))(?!\s*[-\s]{3,8}$)[-=+|:,; \t]{5,}")
_DECIMAL = re.compile(
    r'"[0-9]{1,3}(?:,[0-9]{3})+"|(?<![\w.])[0-9]+\.[0-9]+(?:E\+?[0-9]+)?(?![\w.])'
)
_FOOTERS = frozenset({"total", "totals", "sum", "average", "mean"})
_COLUMNS_NOTED = 4
_LONGEST_ROW = 10_000  # Characters.


def read(sheet: Sheet, lines: list[Line], lexer: Lexer) -> list[Line]:
    """Add the rows of any tables, and return the other lines."""
    lines = [line for line in lines if not _RULE.fullmatch(line.text[:_LONGEST_ROW])]
    lines = records.upright(sheet, records.from_json(sheet, lines, lexer), lexer)
    sections: list[tuple[Header | None, list[Line]]] = [(None, [])]
    for line, below in zip(lines, [*lines[1:], Line(0, "")], strict=False):
        above, body = sections[-1]
        header = read_header(line.text, below.text, lexer)
        # A header that names only counts cannot change their order in the middle of a text.
        is_late = above or any(re.search("[0-9]{3}", each.text) for each in body[-3:])
        if header and (header.having(*GUESSES) or not is_late or not header.labels):
            sheet.pass_over(sheet.whole(line.number), line.text, "a header")
            # A second header right below the first, with fewer labels, only gives units.
            if body or not above or len(header.labels) >= len(above.labels):
                sections.append((header, []))
        else:
            body.append(line)
    rest = sections[0][1]
    for header, body in sections[1:]:
        assert header
        rest += _Table(sheet, header, body, lexer).unread
        sheet.labels |= {line.number: header.labels for line in body}
    return [*map(_without_decimals, rest)]


def is_numeric(text: str) -> bool:
    """Whether a line is cells of numbers, which a spreadsheet may have rewritten."""
    is_short = len(text) < 200
    return is_short and len(re.findall("[,;\t]", text)) > 1 and not text.strip('0123456789.,;\t" ')


def _without_decimals(line: Line) -> Line:
    """Undo a spreadsheet's 1122.0. A lone 1.0 is kept, since it means one black and no white."""
    numbers = _DECIMAL.findall(line.text[:200])
    if not numbers or (not numbers[1:] and len(numbers[0]) < 4):
        return line
    return Line(line.number, _DECIMAL.sub(lambda n: _whole(n[0]).ljust(len(n[0])), line.text))


def _whole(number: str) -> str:
    return number.strip('"').replace(",", "") if '"' in number else spreadsheet.whole_number(number)


def labeled(said: Said, labels: tuple[str, ...]) -> Said:
    """Give a reply's two bare numbers the labels that a header has for them."""
    if len(labels) == 2 and m.FIRST in said.counts:
        return Said(dict(zip(labels, said.counts.values(), strict=True)))
    return said


def _fault(cause: str, remedy: str) -> MalformedError:
    return MalformedError(cause, remedy=Remedy(remedy))


class _Table:
    """Adds its rows to the sheet. Lines that do not line up with the header are left `unread`."""

    def __init__(self, sheet: Sheet, header: Header, lines: list[Line], lexer: Lexer) -> None:
        self.sheet, self.header, self.lexer, self.known = sheet, header, lexer, lexer.known
        self.columns = list(header.columns)
        cut = [(line, self._cells(line.text)) for line in lines]
        rows = [cells for _, cells in cut if any(cells)]
        self.values = [
            [spreadsheet.whole_number(row[at]) for row in rows] for at in range(len(self.columns))
        ]
        self.dots_group = any(spreadsheet.dots_group(line.text) for line in lines)
        self.guess = self._guess_columns()
        self.of_digits = any(c.isdecimal() for at in self.guess[:1] for c in self.values[at][:3])
        self.turn = self._turn_column()
        self.replies = self._reply_columns()
        self.counts = {cell for at in self.replies for cell in self.values[at]}
        self.unread = lines
        if self.guess and self.replies:
            self._note_other_columns()
            self.unread = [
                line for n, (line, cells) in enumerate(cut) if not self._read(line, n, cells)
            ]

    def _note_other_columns(self) -> None:
        used = {*self.guess, *self.replies, self.turn, *self.header.having(Role.TURN)}
        others = [
            quote(column.name or f"number {index + 1}")
            for index, column in enumerate(self.columns)
            if index not in used and any(self.values[index])
        ]
        if others:
            are = "s {} are" if len(others) > 1 else " {} is"
            names = [*dict.fromkeys(others)]
            if len(names) > _COLUMNS_NOTED:
                names[_COLUMNS_NOTED:] = ["others"]
            self.sheet.note(f"The column{are.format(in_prose(names))} passed over.")

    def _cells(self, text: str) -> list[str]:
        """Cut a line into one cell for each column. Return none if it does not fit the header."""
        separator, width = self.header.separator, len(self.columns)
        if len(text) >= _LONGEST_ROW:  # A spreadsheet may save every empty column that it has.
            text = text.rstrip(separator)
        is_comment = re.match(r"#(?: |[0-9]{3})", text)
        cells = cells_of(text, separator) if len(text) < _LONGEST_ROW and not is_comment else []
        fits = len(cells) == width if separator[0] == " " else cells[1:] and not any(cells[width:])
        return [cell.strip("*") or cell for cell in [*cells, *[""] * width][:width]] if fits else []

    def _guess_columns(self) -> list[int]:
        """Find the column of guesses, or a column for each peg. Where the names in the header leave
        it open, the first cells decide."""
        header, fewest = self.header, min(self.known.pegs or 3, 3)
        if pegs := header.having(Role.PEG):
            return pegs
        for role in Role.GUESS, Role.GUESS_OR_TURN, Role.OTHER, Role.REPLY:
            for at in header.having(role):
                codes = filter(None, map(self._code, self.values[at][:3]))
                is_named = role in (Role.GUESS, Role.GUESS_OR_TURN) or self.known.words
                guesses = (code.pegs for code in codes if is_named or not code.is_word)
                if any(len(each) >= fewest or (is_named and each[0].isalpha()) for each in guesses):
                    return [at]
        for at in header.having(Role.GUESS):  # One name may span the columns of all the pegs.
            names = [column.name for column in self.columns[at + 1 :]] + ["end"]
            spanned = range(at, at + 1 + [*map(bool, names)].index(True))
            if len(spanned) > 1 or any(cell[1:] for cell in self.values[at]):
                return [each for each in spanned if each == at or any(self.values[each])]
        return []

    def _turn_column(self) -> int | None:
        """Find the column that numbers the rows. A data frame leaves its name empty."""
        named = self.header.having(Role.TURN, Role.GUESS_OR_TURN, Role.GUESS, Role.REPLY)
        for at in named + [0] * (not self.columns[0].name):
            cells, role = [*filter(None, self.values[at])], self.columns[at].role
            has_turns = role is Role.TURN or all(map(str.isdecimal, cells))
            if role in (Role.GUESS, Role.REPLY):  # "Clue" may number the rows; "Score" does not.
                has_turns = {*cells} == {str(turn + 1) for turn in range(len(cells))}
                has_turns &= (
                    role is Role.GUESS or len(self.header.having(Role.REPLY, Role.COUNT)) > 1
                )
            if at not in self.guess and has_turns:
                return at
        return None

    def _reply_columns(self) -> list[int]:
        """Find a column for each count, or one column of whole replies."""
        counts = self.header.having(Role.COUNT)
        whole = [at for at in self.header.having(Role.REPLY) if at not in (*self.guess, self.turn)]
        if counts or whole[1:]:
            size = ("0",) * (self.known.pegs or 9)
            samples = {at: self.values[at][:3] for at in whole}
            whole = [at for at in whole if any(self._reply(cell, size) for cell in samples[at])]
        if whole and not counts[1:]:
            return whole[-1:]
        # If one of two counts is missing, a column of digits with an unknown name may be it.
        lacks_count = len(counts) == 1 and not self.known.one_count
        for at in self.header.having(Role.OTHER) if lacks_count else ():
            name = fold(self.columns[at].name)
            has_digits = all(len(cell) == 1 and cell.isdigit() for cell in self.values[at])
            is_dismissed = self.sheet.answers.get(f"mark {name}") == "none"
            if name and has_digits and at not in self.guess and not is_dismissed:
                self.columns[at] = Column(name, Role.COUNT, (name,))
                counts.append(at)
        return [at for at in counts if any(self.values[at])] or counts

    def _code(self, cell: str) -> Code | None:
        cell = spreadsheet.code(cell, dots_group=self.dots_group)
        return whole_code(self.lexer.tokens(cell), self.known)

    def _reply(self, cell: str, guess: Pegs) -> Said | None:
        return read_reply(self.lexer.tokens("=" + cell), guess, self.known)

    def _read(self, line: Line, index: int, cells: list[str]) -> bool:
        """Add, pass over or ask about one line. Return false if it is not part of the table."""
        if not cells:
            return False
        sheet, is_made = self.sheet, self.sheet.lines.get(line.number) != line.text
        span = Span(line.number, index, line.number, 0) if is_made else sheet.whole(line.number)
        guess = [spreadsheet.code(cells[at], dots_group=self.dots_group) for at in self.guess]
        replies = [cells[at] for at in self.replies]
        text = guess[0] if len(guess) == 1 else ",".join(cell or BLANK for cell in guess)
        code = self._code(text) if any(guess) else None
        is_lettered = text.replace("/", "").isalpha()
        if code and self.of_digits and is_lettered and (code.is_word or len(text) < 4):
            code = None  # It is a word among digits, such as a spreadsheet's NaN or n/a.
        if not code and any(guess) and not "".join(guess + replies).strip("-_.? "):
            return True  # The row is not played yet.
        if not code and not any(replies):
            return not (any(guess) or any(cell[2:] for cell in cells))
        are_names = all(cell[:1] == "(" or cell.isalpha() for cell in replies)
        has_reply = any(self._reply(cell, tuple(text)) for cell in replies if not cell.isdigit())
        is_listed = self.known.words and len(text) == self.known.pegs
        if text.lower() in _FOOTERS and not (has_reply or is_listed):
            sheet.pass_over(span, line.text)
        elif (not code or code.is_word) and are_names and not has_reply:
            return False  # It may be a line of units or a remark.
        elif not code:
            cause = f"cannot read {quote(text)} as a guess" if any(guess) else "there is no guess"
            sheet.ask(_fault(cause, f"write one, or {NO_ROW}"), span)
        else:
            self._add(code.pegs, cells, span)
        return True

    def _add(self, guess: Pegs, cells: list[str], span: Span) -> None:
        text, replies = "".join(guess), [cells[at] for at in self.replies]
        if self.known.words and not self.known.listed:
            self.sheet.words.append(text)
            if not any(replies):  # A word with no reply is only listed.
                return
        try:
            said = self._said(replies, guess)
        except MalformedError as error:
            self.sheet.ask(error, span)
            return
        label = "" if self.turn is None else spreadsheet.count(cells[self.turn])
        players = (at for at in self.header.having(Role.PLAYER) if cells[at])
        owner = " ".join(f"{self.columns[at].name} {cells[at]}" for at in players)
        is_number = self.header.separator in ",;\t" and text.isdecimal() and text[0] != "0"
        said = said._replace(spans=(span,) * len(said.spans))
        row = Written(guess, said, span, turn_in(self.lexer.tokens(label)), owner)
        self.sheet.add(row._replace(is_numeric=is_number and not self.guess[1:]))

    def _said(self, cells: list[str], guess: Pegs) -> Said:
        columns = [self.columns[at] for at in self.replies]
        if not any(cells):
            raise _fault("the guess has no reply", f"fill it in, or {NO_ROW}")
        if columns[0].role is Role.REPLY:
            return labeled(self._whole_reply(cells[0], guess), columns[0].labels)
        counts = {
            column.labels[0]: self._count(cell, column.name)
            for column, cell in zip(columns, cells, strict=True)
        }
        (label, count), *others = counts.items()
        if others or label in (m.LIKENESS, m.CORRECT, m.TOTAL):
            return Said(counts)
        roles = [label, *(family.get(label) for family in m.families([label]))]
        if m.BLACK not in roles and label != m.BULL:
            raise _fault("the table has no black counts", "add a column named Black")
        if not self.known.one_count:
            self.sheet.note("The table has no white counts, so they are taken as unknown.")
        return Said({m.LIKENESS: count})

    def _whole_reply(self, cell: str, guess: Pegs) -> Said:
        said = self._reply(cell, guess) or read_strange(self.lexer.tokens(cell), guess, self.known)
        if not said:
            return Said({}, Form.PHRASE, phrase=cell)
        has_pairs = any(len(each) == 2 and each.isdecimal() for each in self.counts)
        if m.LONE in said.counts and has_pairs and len(guess) < 10:
            note = "One-digit replies are given the leading zero that a spreadsheet drops."
            self.sheet.note(note)
            return Said({m.FIRST: 0, m.SECOND: said.counts[m.LONE]}, Form.DIGITS)
        return said

    def _count(self, cell: str, name: str) -> int | None:
        if not cell and "0" in self.counts:
            raise _fault(f"the {quote(name)} cell is empty", "write 0, or ? if it is unknown")
        if not cell:
            self.sheet.note("Empty counts are read as 0; write ? for one that is unknown.")
        first, *rest = self.lexer.tokens(spreadsheet.count(cell) if cell.strip("- ") else "0")
        if not rest and (first.has(K.NUMBER, K.QUERY, K.SOME) or first.key == "x"):
            return first.number
        if first.key in m.MARKS and not cell.isascii() and all(t.text == first.text for t in rest):
            return 1 + len(rest)
        raise _fault(f"{quote(cell)} in the column {quote(name)} is not a count", "write a number")
