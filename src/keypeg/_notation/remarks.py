"""Deal with the sentences that hold no row. Each states a rule, is harmless, or is asked about."""

import itertools
from collections.abc import Iterator

from keypeg._errors import MalformedError, quote
from keypeg._errors.messages import Remedy
from keypeg._errors.questions import Answer
from keypeg._notation.grammar import prose, stated
from keypeg._notation.grammar.codes import Code, codes_at
from keypeg._notation.grammar.patterns import END, literal, many, maybe, one, some, where
from keypeg._notation.grammar.replies import read_reply
from keypeg._notation.kinds import Kind as K
from keypeg._notation.marks import COW, FIRST, TILE_SQUARES
from keypeg._notation.sheet import NO_ROW, Sheet, Span, spelled
from keypeg._notation.sources.lines import Sentence
from keypeg._notation.tokens import Lexer, Tokens, has_any, span_of, written

# "Game 2" or "Alice:" above some rows.
_SECTION = many(one(K.QUOTE)) + (
    prose.SECTION | some(one(K.UNKNOWN, K.PLAYER), 2) + one(K.COLON) + END
)
_SOMEONE = one(K.PLAYER, K.ME, K.YOU)
_OWNER = _SOMEONE | literal("his", "her", "their")
_THEIRS = _OWNER + maybe(one(K.TITLE, K.TALLY))  # "You", "My guesses".
_SIDE_BY_SIDE = _SOMEONE + _SOMEONE
_NEXT = one(K.ORDINAL, K.ANOTHER) | literal("new", "next")
_NEW_GAME = _NEXT + one(K.TITLE) | literal("game over", "play again")
_COLUMN = one(K.UNKNOWN, K.GUESS, K.ATTEMPT, K.TURN, K.REPLY, K.LETTER)
_OWN_COLORS = (
    one(K.UNKNOWN) + some(one(K.UNKNOWN, K.HUE)) + one(K.UNKNOWN, K.HUE) + one(K.NUMBER, K.COLON)
)
_DIGIT = where(lambda token: token.text in ("0", "1", "2"))
_MARK_AND_DIGIT = _DIGIT + many(one(K.EQUALS, K.COLON, K.IS)) + one(K.HUE)
_MARK_AND_DIGIT |= one(K.HUE) + many(one(K.EQUALS, K.COLON, K.IS)) + _DIGIT
_ORDERS = {"reply": "black-white"}, {"reply": "white-black"}
_MOST_SUGGESTED = 50  # Rows are suggested for at most this many unclear lines.


class Remarks:
    """Takes such sentences in order. `pegs` is the size of a guess, if that is certain."""

    def __init__(self, sheet: Sheet, lexer: Lexer, pegs: int | None, of_words: bool) -> None:
        self._sheet, self._known, self._pegs, self._of_words = sheet, lexer.known, pegs, of_words
        self._lexer = lexer
        self.section = ""  # The last title that names a game or a player.

    def take(self, sentence: Sentence, is_opening: bool, heads_counts: bool) -> None:
        """Record the sentence or ask about it. `is_opening` is true if it stands above every row,
        and `heads_counts` is true if a row with bare counts comes right below it."""
        sheet, known, tokens = self._sheet, self._known, sentence.tokens
        span, text = span_of(tokens), written(tokens)
        rules, is_harmless = prose.statements(tokens, known, is_opening)
        words = [token for token in tokens if token.has(K.WORD, K.LETTER, K.NUMERAL)]
        is_harmless |= _NEW_GAME.matches(words)
        is_harmless &= not (_SIDE_BY_SIDE.matches(words) and words[1].gap[1:])
        is_title = is_harmless and bool(rules or prose.TITLE.matches(tokens))
        is_guess = not is_title and any(self._is_guess(code, tokens) for code in sentence.alone)
        if self._of_words and not is_title:
            is_harmless &= not prose.mentions_guess(tokens, self._pegs or 0, known)
        may_explain = len(tokens) < 100 and (is_opening or not has_any(tokens, K.NUMBER))
        if may_explain and not is_guess and (legend := stated.legend_in(tokens)) is not None:
            sheet.legend |= legend
            sheet.pass_over(span, text, "a legend")
        elif heads_counts and not rules and _may_order(tokens, is_harmless):
            self._ask_order(span, text)
        elif is_harmless and not is_guess:
            sheet.stated += rules
            is_name = prose.NAME.matches(words) and (is_opening or self.section)
            if _SECTION.ends(tokens) or _THEIRS.matches(words) or is_name:
                self.section = text.strip(" :*`-=")
            elif _NEW_GAME.occurs(words) and not is_opening:
                self.section = f"the game after line {span.line}"
            if any(map(str.isalnum, text)) or "_" in text or not text.isascii():
                sheet.pass_over(span, text)
        elif rules and not is_guess:
            remedy = Remedy(f"write only the rule, like 8 colors or no repeats, or {NO_ROW}")
            error = MalformedError(f"{quote(text, 80)} may state a rule", remedy=remedy)
            applicable = (rule.text for rule in rules if rule.name != "pegs")
            choices = [Answer(each, f"apply {quote(each)}") for each in applicable]
            sheet.ask(error, span, *choices, kind="rule", is_remark=True)
        else:
            self._ask_line(sentence, is_guess)

    def _is_guess(self, code: Code, tokens: Tokens) -> bool:
        """A word counts as a guess only if it has the right length, or follows "Guess:"."""
        is_labeled = (one(K.GUESS) + one(K.COLON)).occurs(tokens[: code.start])
        is_sized = len(code.pegs) == self._pegs and (self._of_words or not code.is_word)
        return is_sized or (len(code.pegs) > 2 and (is_labeled or not code.is_word))

    def check_comments(self) -> None:
        """A comment is asked about only if it may give bare numbers another meaning."""
        sheet = self._sheet
        has_counts = any(FIRST in row.said.counts for row in sheet.rows)
        has_digits = any("".join(row.said.marks).isdecimal() for row in sheet.rows)
        if not (has_counts or has_digits):
            return
        for span, text in [
            (span, text) for span, text, kind in sheet.passed if kind == "a comment"
        ]:
            tokens = self._lexer.tokens(text[:300], span.line)
            if has_digits and _MARK_AND_DIGIT.occurs(tokens) and not self._known.marks:
                remedy = Remedy("name the digits for green, yellow and gray with {}", marks=None)
                error = MalformedError(f"{quote(text)} may say what the digits mean", remedy=remedy)
                sheet.ask(error, span, is_remark=True)
            names = [token for token in tokens if token.has(K.LABEL, K.MISPLACED, K.EXACT)]
            is_swapped = any(n.has(K.MISPLACED) or n.label in ("white", COW) for n in names[:1])
            if has_counts and is_swapped and not has_any(tokens, K.NUMERAL, K.EQUALS):
                self._ask_order(span, text)

    def _ask_order(self, span: Span, text: str) -> None:
        if self._known.ordered:
            self._sheet.pass_over(span, kind="a header")
            return
        remedy = Remedy("name its counts Black and White, or give {}", *_ORDERS)
        cause = f"the header {quote(text)} is not understood, and the order of the counts"
        error = MalformedError(f"{cause} depends on it", remedy=remedy)
        self._sheet.ask(error, span, kind="order", is_remark=True)

    def _ask_line(self, sentence: Sentence, is_guess: bool) -> None:
        sheet, tokens, advice = self._sheet, sentence.tokens, ""
        if TILE_SQUARES.issuperset(token.text for token in tokens):
            advice = "if these are tiles, write the guess before them"
        elif is_guess and not self._of_words:
            advice = f"write one after it, like {self._known.example}, or {NO_ROW}"
        elif (said := read_reply(tokens, ("",) * 9, self._known)) and said.is_labeled:
            advice = f"write each guess before its clue, or {NO_ROW}"
        remedy = Remedy(advice) if advice else None
        if not (advice or self._of_words) and _OWN_COLORS.ends(tokens):
            remedy = Remedy(f"if it names colors, list all with {{}}; else {NO_ROW}", colors=None)
        is_short = len(sheet.doubts) < _MOST_SUGGESTED and len(tokens) < 60
        rows = itertools.islice(self._rows_in(tokens), 2 if is_short else 0)
        choices = [Answer(row, f"read it as {quote(row)}") for row in rows]
        fault = "has no reply" if is_guess else "is not a guess and its reply"
        error = MalformedError(f"{quote(written(tokens), 80)} {fault}", remedy=remedy)
        is_row = is_guess or has_any(tokens, K.NUMERAL, K.LABEL, K.HUE, K.PICTURE)
        sheet.ask(error, span_of(tokens), *choices, is_remark=not (is_row or choices))

    def _rows_in(self, tokens: Tokens) -> Iterator[str]:
        """The rows that a line may hold if its other words are left out."""
        edges = [at for at, token in enumerate(tokens) if token.gap or token.has(K.COMMA)]
        codes = [code for at in range(len(tokens)) for code in codes_at(tokens, at, self._known)]
        for code in sorted(codes, key=lambda c: (c.is_word, not tokens[c.start].has(K.UNKNOWN))):
            size = len(code.pegs)
            later = [edge for edge in (*edges, len(tokens)) if edge >= code.end][:12]
            parts = (tokens[a:b] for a in later for b in reversed(later) if a < b)
            for part in parts if size == (self._pegs or max(size, 3)) and not code.is_cut else ():
                said = read_reply(part, code.pegs, self._known)
                if said and (len(said.marks) == size or (said.is_firm(size) and not code.is_word)):
                    yield f"{spelled(code.pegs)}: {written(part).strip(' ,:=|')}"
                    break


def _may_order(tokens: Tokens, is_harmless: bool) -> bool:
    """Whether a line above bare counts may be a header that gives their order."""
    words = [token for token in tokens if token.has(K.WORD, K.LETTER)]
    if not is_harmless:
        return not has_any(tokens, K.NUMERAL) and has_any(words, K.LABEL, K.MISPLACED, K.EXACT)
    are_capitalized = all(word.text[0].isupper() for word in words)
    has_cells = has_any(tokens, K.COMMA, K.SEMICOLON, K.BAR) or are_capitalized
    is_sentence = tokens[-1].has(K.BANG, K.QUERY) or has_any(tokens, K.SHELL)
    is_sentence |= tokens[-1].has(K.DOT) and len(words) > 3
    is_strange = many(_COLUMN).matches(words) and sum(word.has(K.UNKNOWN) for word in words) > 1
    return is_strange and (has_cells or len(words) < 4) and not is_sentence
