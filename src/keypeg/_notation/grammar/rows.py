"""The grammar of a sentence of rows.

    rows = prompt? LEAD code reply (NEXT_LEAD code reply)*
         | LEAD reply code
         | LEAD letters

A prompt is any harmless words before a colon or the like, as in "Enter a 4-digit number:". A LEAD
is a label such as "3." or "Guess #3 of 10:". The parser finds every parse; `resolve` chooses.
"""

import functools
import heapq
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from keypeg._model.game import MAX_PEGS
from keypeg._model.symbols import capitals
from keypeg._notation.grammar import prose
from keypeg._notation.grammar.codes import Code, codes_at
from keypeg._notation.grammar.patterns import (
    ANY,
    END,
    GLUED,
    SPACED,
    WRAPPER,
    literal,
    many,
    maybe,
    one,
    unless,
)
from keypeg._notation.grammar.replies import LONGEST, read_letters, read_reply, read_strange
from keypeg._notation.kinds import Kind as K
from keypeg._notation.marks import HOLES, SQUARES, TILE_SQUARES, TILES, USUAL_MARKS
from keypeg._notation.sheet import MAX_ROWS, Form, Said, Written, check_count
from keypeg._notation.tokens import Lexer, Tokens, has_any, span_of, written
from keypeg._notation.wordlike import like_words

_ASKS = one(K.COLON, K.GREATER, K.QUERY, K.SHELL, K.EQUALS)
_SIGN = WRAPPER | _ASKS | one(K.COMMA, K.SEMICOLON, K.BAR, K.DATE) | one(K.DASH, K.DOT) + SPACED
_BULLET = one(K.BULLET, K.PICTURE) + SPACED + unless(one(K.PICTURE))
_WORD = one(K.GUESS, K.ATTEMPT, K.TURN, K.CLUE, K.BEFORE_GUESS, K.BEFORE_REPLY, K.ME, K.YOU)
_WORD = unless(one(K.NEVER) + unless(one(K.NUMBER))) + _WORD  # "No. 1" numbers a row; "no" denies.
_FRAME = many(_SIGN | _WORD | (prose.NAME | one(K.PLAYER)) + one(K.GUESS))
_TURN = (
    maybe(one(K.HASH) | one(K.LETTER) + GLUED)
    + (unless(one(K.NEVER)) + one(K.NUMBER) | one(K.NUMERAL) + GLUED + one(K.DOT) + SPACED)
    + maybe(one(K.SLASH, K.OF) + one(K.NUMBER) | GLUED + one(K.DOT, K.DASH))
    | one(K.ORDINAL)
    | one(K.LETTER) + GLUED + one(K.CLOSE, K.DOT, K.COLON) + SPACED
)
LEAD = maybe(_BULLET) + _FRAME + maybe(_TURN + _FRAME)
HEADING = _FRAME + ((_WORD | one(K.REPLY)) + _TURN | one(K.ORDINAL)) + _FRAME
_OPENS = many(one(K.OPEN, K.QUOTE)) + unless(_SIGN | _BULLET)
NEXT_LEAD = one(K.COMMA, K.SEMICOLON) + LEAD | (one(K.BAR) | SPACED) + _OPENS + LEAD
ALONE = many(WRAPPER | _ASKS | one(K.BAR) | GLUED + one(K.DOT, K.BANG, K.COMMA)) + END
_PROMPT_END = _ASKS | SPACED + one(K.DASH) + SPACED
_BREAK = many(WRAPPER) + (one(K.EQUALS, K.BAR) | one(K.COLON) + SPACED)
_BEFORE_GUESS = one(K.COLON, K.EQUALS, K.OPEN, K.QUOTE) | SPACED + one(K.DASH) + SPACED
# A guess may touch its reply only through one of these.
_TOUCHING = one(K.OPEN, K.COLON, K.EQUALS, K.PICTURE, K.QUOTE)
_BARE_TURN = many(_SIGN) + one(K.NUMERAL) + many(ANY)
_P = literal("p") + GLUED + one(K.NUMBER)
_OWNER = one(K.PLAYER) + maybe(one(K.NUMBER, K.LETTER)) | _P | one(K.UNKNOWN)
_NUMERAL = one(K.NUMERAL)
_LONGEST_LEAD, _LONGEST_PROMPT = 12, 60  # Tokens.

Rows = tuple[Written, ...]


class Parse(NamedTuple):
    rows: Rows
    code: Code  # The first guess.
    has_turn_in_run: bool = False  # True of `1 1 1 2 2 1 0`, read as turn 1 and the guess 1122.
    is_reply_first: bool = False


def turn_in(lead: Tokens) -> int | None:
    """Return the turn number in a lead such as "Guess #3 of 10". A prompt like "[4] >" has none."""
    numbers = [t for t in lead if t.has(K.NUMERAL) or (t.has(K.NUMBER, K.ORDINAL) and t.number)]
    bare = one(K.OPEN).removed(lead)
    if not numbers and _TURN.matches(bare) and bare[0].has(K.LETTER):
        return ord(bare[0].key[0]) - ord("a") + 1
    if not numbers or (lead[-1].has(K.GREATER) and not has_any(lead, K.WORD)):
        return None
    turn = numbers[0].number if numbers[0].number is not None else int(numbers[0].text[:9])
    return turn if LEAD.matches(lead) or HEADING.matches(lead) else None


def owner_in(lead: Tokens) -> str:
    """Return whose row a lead says that it is: the names in it, or else "you" or "me"."""
    names = [written(lead[start:end]) for start, end in _OWNER.spans(lead)]
    pronouns = ("you" if t.has(K.YOU) else "me" for t in lead if t.has(K.YOU, K.ME))
    return " ".join(names).lower() or next(pronouns, "")


def meaning_of(rows: Sequence[Written]) -> list[object]:
    return [(row.pegs, row.said.counts) for row in rows]


class Parser:
    """Parses one sentence. If it is `lenient`, it also accepts replies that it does not understand,
    so that they can be asked about."""

    def __init__(self, tokens: Tokens, lexer: Lexer, *, lenient: bool = False) -> None:
        self.tokens, self._lexer, self._known = tokens, lexer, lexer.known
        self._lenient, self._fewest = lenient, min(lexer.known.pegs or 3, 3)
        self._next_starts = functools.cache(self._find_next_starts)
        self._found: dict[int, list[Code]] = {}

    @functools.cached_property
    def guesses(self) -> list[Code]:
        """Every code that stands where the first guess could, whether or not a reply follows."""
        prompts = _PROMPT_END.step(self.tokens, {*range(min(len(self.tokens), _LONGEST_PROMPT))})
        starts = LEAD.ends(self.tokens)
        for end in sorted(prompts - starts):
            later = {at for at in LEAD.ends(self.tokens, end) if self.codes(at)}
            starts |= later if later and prose.is_prompt(self.tokens[:end], self._known) else set()
        codes = (code for at in sorted(starts) for code in self.codes(at))
        return [code for code in codes if len(code.pegs) >= self._fewest or self._is_short(code)]

    def parses(self) -> list[Parse]:
        found = []
        for code in self.guesses:
            # A code may start inside a longer run only after a turn number, or the word "I".
            runs = (each for each in self.guesses if each.between == code.between)
            runs = (each for each in runs if each.between is not None)
            run = next((each for each in runs if each.start < code.start < each.end), None)
            is_turn = run is not None and run.pegs[0].isdecimal()
            if not run or (is_turn and not self._is_closed(run)) or run.pegs[0] == "I":
                found += [Parse(rows, code, is_turn) for rows in self._rows_from(code)]
        return found or ([] if self._lenient else [*self._other_orders()])

    def codes(self, start: int) -> list[Code]:
        if start not in self._found:
            codes = codes_at(self.tokens, start, self._known)
            self._lexer.spend(1 + max((len(code.pegs) for code in codes), default=0) // 2)
            if any(code.is_cut for code in codes) and any(map(self._is_closed, codes)):
                codes = [code for code in codes if not code.is_cut]
            self._found[start] = [c for c in codes if not c.is_word or len(c.pegs) >= self._fewest]
        return self._found[start]

    def _is_short(self, code: Code) -> bool:
        """Whether a code of two pegs is a guess. Two numbers could be a turn or counts, so the pegs
        must come first in the sentence and be written alike."""
        is_first = not has_any(self.tokens[: code.start], K.NUMBER, K.WORD)
        is_alike = len({peg.isalpha() and len(peg) > 1 for peg in code.pegs}) == 1
        is_plain = code.between is None or not code.pegs[0].isdecimal() or self._is_closed(code)
        return is_first and is_alike and is_plain and not code.is_cut

    def _is_closed(self, run: Code) -> bool:
        """Whether a run ends in a clear break and a reply, so that all of it is the guess."""
        rest = self.tokens[run.end : run.end + LONGEST + 1]
        if run.is_cut or run.between is None or not rest:
            return False
        is_wide = rest[0].gap not in ("", " " * bool(run.between))
        is_break = is_wide or (_BREAK.ends(rest) and rest[0].text != run.between)
        return bool(is_break and read_reply(rest, run.pegs, self._known))

    def _rows_from(self, first: Code) -> list[Rows]:
        """Find the ways to read the sentence from this guess on. Two different ways already make it
        ambiguous, so no more are kept."""
        is_numbered = _NUMERAL.occurs(self.tokens[: first.start])
        # This maps each guess that is reached, and `None` for the end of the sentence, to the ways
        # of getting there. A way is the token where the guess's lead starts, and the rows so far.
        ways: dict[Code | None, list[tuple[int, Rows]]] = {first: [(0, ())], None: []}
        waiting = [(first.start, 0, first)]
        while waiting:
            code = heapq.heappop(waiting)[2]
            for said, end, following in self._endings(code, is_numbered):
                if following and following not in ways:
                    heapq.heappush(waiting, (following.start, len(ways), following))
                others = ways.setdefault(following, [])
                for start, above in ways[code]:
                    check_count(len(above) + 1, MAX_ROWS, "rows")
                    rows = (*above, self._row(start, code, said, end))
                    is_second = len(others) == 1 and meaning_of(rows) != meaning_of(others[0][1])
                    if not others or is_second:
                        others.append((end, rows))
        return [rows for _, rows in ways[None]]

    def _row(self, start: int, code: Code, said: Said, end: int) -> Written:
        start += self.tokens[start].has(K.SEMICOLON, K.COMMA)
        lead, span = self.tokens[start : code.start], span_of(self.tokens[start:end])
        is_bare = not any(token.has(K.WORD, K.CLOSE, K.DOT, K.HASH) for token in lead)
        return Written(code.pegs, said, span, turn_in(lead), owner_in(lead), is_bare)

    def _stops(self, code: Code, is_numbered: bool) -> Iterator[tuple[int, Code | None]]:
        """Yield each position where the guess's reply may end, with any guess that follows."""
        tokens, starts = self.tokens, set[int]()
        reach = min(len(tokens), code.end + max(LONGEST, 4 * len(code.pegs)))
        # Then 01200 may be a reply.
        may_be_marks = code.pegs[0].isalpha() or self._known.marks_each_peg
        # Inside a run of numbers, a reply has two of them, and a turn may follow.
        most = 3 if code.is_cut and code.pegs[0].isdecimal() else len(code.pegs) + 3
        for at in range(code.end + 1, min(reach + _LONGEST_LEAD, len(tokens) - 1)):
            for following in (each for each in self.codes(at) if _is_like(each, code)):
                for end in range(max(code.end + 1, at - _LONGEST_LEAD), at + 1):
                    if at in self._next_starts(end, is_numbered):
                        starts.add(at)
                        yield end, following
            is_number = len(tokens[at].text) > 2 and tokens[at].has(K.NUMERAL)
            is_guess = at in starts and is_number and not (may_be_marks or self._lenient)
            if is_guess or len(starts) > most:
                return
        if code.end < reach == len(tokens):
            yield reach, None

    def _find_next_starts(self, end: int, is_numbered: bool) -> set[int]:
        """Find where a guess may start after a reply that ends at `end`. A bare number may stand
        before it only if one stands before the first guess."""
        self._lexer.spend(10)
        leads = {at: self.tokens[end:at] for at in NEXT_LEAD.ends(self.tokens, end)}
        return {at for at, lead in leads.items() if is_numbered or not _BARE_TURN.matches(lead)}

    def _endings(self, code: Code, is_numbered: bool) -> list[tuple[Said, int, Code | None]]:
        """Return each reply that the guess may have, with its end and the next guess."""
        stops, found = list(self._stops(code, is_numbered)), []
        if self._lenient:  # Then a number of another size may be part of a phrase.
            size = len(code.pegs) * (not code.is_word)
            stops = [stop for stop in stops if not stop[1] or len(stop[1].pegs) == size]
        for end, following in stops:
            reply = self.tokens[code.end : end]
            self._lexer.spend(10 + len(reply))
            said = read_reply(reply, code.pegs, self._known)
            if said and self._stands_apart(code, said, reply, is_last=not following):
                found.append((said, end, following))
        is_whole = not code.is_cut and len(code.pegs) >= self._fewest
        if self._lenient and stops and not found and is_whole:
            said = self._strange_reply(code, self.tokens[code.end : stops[0][0]])
            return [(said, *stops[0])] if said else []
        return found

    def _strange_reply(self, code: Code, tokens: Tokens) -> Said | None:
        """Read a reply that is not understood, as unknown marks or labels or else as a phrase."""
        words = tokens[max(many(_SIGN | one(K.DASH) + one(K.DASH)).ends(tokens)) :]
        while words and words[-1].has(K.DOT, K.COMMA, K.SEMICOLON, K.CLOSE, K.QUOTE, K.BANG):
            words = words[:-1]
        said = read_strange(tokens, code.pegs, self._known)
        if said or not has_any(words, K.WORD) or prose.has_code(words, self._known):
            return said
        return Said({}, Form.PHRASE, phrase=written(words), spans=(span_of(words),))

    def _stands_apart(self, code: Code, said: Said, reply: Tokens, *, is_last: bool) -> bool:
        """Whether it is clearly a reply, and not the last pegs of its guess or another guess."""
        known, size, marks, first = self._known, len(code.pegs), {*said.marks}, reply[0]
        if code.is_word:
            before = self.tokens[max(code.start - 1, 0) : code.start + 1]
            is_label = (one(K.NUMBER) + one(K.LABEL)).matches(before)  # "WORD 1 bull 0 cows".
            word = self.tokens[code.start]
            if word.text.istitle() and not word.has(K.UNKNOWN) and first.has(K.REPLY, K.SECRET):
                return False  # "Wrong answer, you have 1 bull".
            is_among_colors = word.has(K.HUE) and first.has(K.HUE)
            if is_among_colors and marks and not any(map(marks.issubset, TILES)):
                return False  # It is the first color of a guess, as in "red red red red".
            if is_label and not marks and capitals("".join(code.pegs)) not in known.listed:
                return False
        is_partial = said.form is Form.COUNT and said.total not in (0, size)
        if is_partial and not (is_last or known.one_count):
            return not code.is_word and code.between is None  # "Round 1 CRANE" is one row.
        if marks and code.between is None and code.pegs[0].isalpha() and not first.gap:
            return len(said.marks) == size or not first.has(K.DASH, K.DOT)  # ggy-- is one reply.
        if TILE_SQUARES.issuperset(code.pegs) and not reply[1:] and len(first.text) == size > 4:
            return False  # Tiles come before their word, even if that is a key peg's name.
        if marks and marks | {*code.pegs} <= TILE_SQUARES and (first.gap != " " or marks - SQUARES):
            return False  # It is all one grid of tiles.
        is_named = first.has(K.WORD) or (first.has(K.LETTER) and not first.gap)
        if is_named and code.between in (" ", ",") and code.pegs[-1].isdecimal():
            longer = self.tokens[code.end - 1 : code.end + len(reply)]
            counted = size != known.pegs and read_reply(longer, code.pegs[1:], known)
            if counted and counted.is_labeled and counted.total < size:
                return False  # The last number counts the key peg after it, as in 1 2 3 2 black.
        if code.between is not None and (code.is_cut or size < self._fewest):
            if said.form is Form.MARKS:
                return size >= (known.pegs or 4) and marks <= USUAL_MARKS
            is_peg = first.has(K.HUE, K.PICTURE) and (first.label or first.key) not in USUAL_MARKS
            is_whole = said.form is not Form.COUNT or known.one_count
            return is_whole and not is_peg and (is_last or said.total <= size)
        is_colors = code.pegs[0].isalpha() and not (code.is_word or like_words([code.pegs]))
        if is_colors and marks & {"g", "y", "green", "yellow"} and marks.isdisjoint({*HOLES, "x"}):
            return known.marks_each_peg or first.has(K.EQUALS)
        return True

    def _other_orders(self) -> Iterator[Parse]:
        """Try the rarer forms: each letter beside its color, or a reply and then its guess."""
        tokens = self.tokens
        if len(tokens) >= 2 * LONGEST:
            return
        starts = sorted(LEAD.ends(tokens))
        for start in starts:
            if spelled := read_letters(tokens[start:]):
                code = Code(spelled[0], start, start, is_word=True)
                yield Parse((self._row(0, code, spelled[1], len(tokens)),), code)
                return
        codes = (code for at in range(len(tokens)) for code in self.codes(at))
        last = next((c for c in codes if c.pegs[2:] and ALONE.ends(tokens, c.end)), None)
        if not last or last.start in starts or TILE_SQUARES.issuperset(last.pegs):
            return
        if not tokens[last.start].gap and not _TOUCHING.ends(tokens, last.start - 1):
            return
        gap = many(_BEFORE_GUESS)
        end = min(at for at in range(last.start + 1) if last.start in gap.ends(tokens, at))
        for start in starts:
            said = read_reply(tokens[start:end], last.pegs, self._known)
            if said and said.form not in (Form.COUNT, Form.WIN):
                is_tiles = len(said.marks) == len(last.pegs) and not tokens[end - 1].has(K.LABEL)
                if is_tiles or not last.is_word or "".join(last.pegs).isupper():
                    row = self._row(0, last._replace(start=start), said, len(tokens))
                    yield Parse((row,), last, is_reply_first=True)
                return


def _is_like(code: Code, last: Code) -> bool:
    """Whether a code is another guess like the last, and not some word or number of its reply."""
    if len(code.pegs) == len(last.pegs) <= MAX_PEGS:
        is_lettered = last.between is None and not "".join(last.pegs).isdecimal()
        is_alike = not code.is_word or is_lettered or last.is_word
        return is_alike and (code.between == last.between or not (last.is_cut or code.is_cut))
    is_solid = code.between is last.between is None and not (code.is_cut or last.is_cut)
    return is_solid and not code.is_word and min(len(code.pegs), len(last.pegs)) > 2
