"""Cut lines into sentences and parse them. A reply below its guess is joined to that guess."""

import itertools
import re
from collections.abc import Iterator
from typing import NamedTuple

from keypeg._notation.grammar import prose, rows, stated
from keypeg._notation.grammar.codes import Code
from keypeg._notation.grammar.patterns import END, SPACED, one
from keypeg._notation.grammar.replies import LETTER_AND_MARK, LINE_LEAD, read_reply, read_strange
from keypeg._notation.grammar.rows import Parse, Parser
from keypeg._notation.kinds import Kind as K
from keypeg._notation.marks import TILE_SQUARES, USUAL_MARKS, are_marks
from keypeg._notation.sheet import Said, Sheet, Span
from keypeg._notation.text import Line
from keypeg._notation.tokens import Lexer, Token, Tokens, has_any, span_of
from keypeg._notation.wordlike import like_words

# The # of "#2 1344" numbers a row, and that of "Puzzle #1234" a puzzle.
_COMMENT = re.compile(r"^\s*(?:#(?![0-9]{1,2}\b)|//)|(?<=\s)(?:#|//) ?(?=[^\s0-9]|[0-9]{3,}=)")
_SEMICOLON = one(K.SEMICOLON) + SPACED
_OPEN_PROMPT = one(K.GREATER, K.COLON, K.QUERY) + END
_MOST_UNPLAYED = 20
_MOST_BELOW = 5  # A reply may stand on this many lines below its guess.
_SHORT = 9  # A question and answer with fewer tokens each are one sentence: "Repeats? No".


class Sentence(NamedTuple):
    tokens: Tokens
    guesses: list[Code]  # The codes that stand where a guess could, with or without a reply.
    parses: list[Parse]

    @property
    def alone(self) -> list[Code]:
        """The guesses that have nothing after them, and whose reply may be on a later line."""
        tokens = self.tokens
        # "Guess: 01200" may have its reply below, but "cloud: 01200" is a whole row.
        is_label = all(tokens[p.code.start].has(K.GUESS, K.ATTEMPT) for p in self.parses)
        if not is_label and any(map(_has_digit_marks, self.parses)):
            return []
        return [
            code
            for code in self.guesses
            if rows.ALONE.ends(tokens, code.end)
            if not (self.parses and TILE_SQUARES.issuperset(code.pegs))
            if not (code.is_word and code.start and prose.NO_GUESS.ends(tokens, code.start - 1))
        ]


def _has_digit_marks(parse: Parse) -> bool:
    return parse.code.is_word and "".join(parse.rows[0].said.marks).isdecimal()


def read(sheet: Sheet, lines: list[Line], lexer: Lexer) -> Iterator[Sentence]:
    cut = [each for line in lines for each in _sentences(_uncommented(sheet, line, lexer))]
    found = [part for each in _spelled_out(cut) for part in _parts(_parsed(each, lexer), lexer)]
    at, has_rows = 0, False
    while at < len(found):
        if has_rows and len(found) - at < _MOST_UNPLAYED and _is_unplayed(found[at:]):
            for each in found[at:]:
                sheet.pass_over(span_of(each.tokens), kind="a row that is not played yet")
            return
        below = found[at + 1 : at + 1 + _MOST_BELOW]
        whole, between, taken = _with_reply(found[at], below, lexer)
        is_echo = not taken and any(_repeats(each, whole) for each in below[:1])
        if is_echo:  # A log may show the guess again beside its reply.
            sheet.pass_over(span_of(whole.tokens), kind="the guess of the line below")
        else:
            yield from (each for each in (whole, *between) if not sheet.skips(span_of(each.tokens)))
        at, has_rows = at + 1 + len(between) + taken, has_rows or bool(whole.parses)


def _is_unplayed(last: list[Sentence]) -> bool:
    """Whether the last sentences are empty holes, or a guess at a prompt that is still open."""
    first, *others = last
    is_open = first.alone and not first.parses and _OPEN_PROMPT.occurs(last[-1].tokens)
    if is_open and all(LINE_LEAD.matches(each.tokens) for each in others):
        return True
    return all(prose.HOLES_ONLY.matches(each.tokens) for each in last)


def _repeats(sentence: Sentence, above: Sentence) -> bool:
    """Whether the sentence above is only a guess, and this sentence gives that guess again."""
    codes = [*sentence.alone, *(parse.code for parse in sentence.parses)] if above.alone else []
    guesses = {"".join(code.pegs).lower() for code in codes if code.pegs[2:]}
    return not above.parses and any("".join(c.pegs).lower() in guesses for c in above.alone)


def _parsed(tokens: Tokens, lexer: Lexer) -> Sentence:
    parser = Parser(tokens, lexer)
    return Sentence(tokens, parser.guesses, parser.parses())


def _parts(sentence: Sentence, lexer: Lexer) -> list[Sentence]:
    """Split a sentence at its semicolons if it cannot be read whole, but some parts are rows."""
    tokens = sentence.tokens
    stops = [at for at, _ in _SEMICOLON.spans(tokens)]
    if sentence.parses or not (sentence.guesses and stops):
        return [sentence]
    pieces = (tokens[a + 1 : b] for a, b in itertools.pairwise([-1, *stops, len(tokens)]))
    parts = [_parsed(piece, lexer) for piece in pieces if piece]
    starts_with_row = parts and parts[0].parses and not has_any(parts[0].tokens, K.WORD)
    return parts if starts_with_row or sum(bool(part.parses) for part in parts) > 1 else [sentence]


def _uncommented(sheet: Sheet, line: Line, lexer: Lexer) -> list[Token]:
    """Return the line's tokens without its comment, which may still state a rule or a legend."""
    (number, text), known = line, lexer.known
    if (found := _COMMENT.search(text)) and {"#", "/"}.isdisjoint([*known.symbols, *known.marks]):
        sheet.pass_over(Span(number, found.start(), number, len(text)), kind="a comment")
        text, legend = text[: found.start()], dict[str, str]()
        for each in _sentences(lexer.tokens(line.text[found.end() :][:300], number)):
            rules, is_harmless = prose.statements(each, known, True)
            sheet.stated += rules if is_harmless else []
            legend |= stated.legend_in(each) or {}
        sheet.legend |= legend if len({*legend.values()}) > 1 and not text.strip() else {}
    return lexer.tokens(text, number)


def _sentences(tokens: Tokens) -> Iterator[Tokens]:
    start = 0
    for at in range(1, len(tokens)):
        if tokens[at].gap and (tokens[at].has(K.QUESTION) or _is_stop(tokens, start, at - 1)):
            yield tokens[start:at]
            start = at
    if tokens:
        yield tokens[start:]


def _is_stop(tokens: Tokens, start: int, at: int) -> bool:
    """Whether the token ends a sentence. A dot may instead be a key peg or follow a turn number,
    and a question mark may be an unknown count."""
    if at == start or tokens[at].gap or not tokens[at].has(K.DOT, K.BANG, K.QUERY):
        return False
    last = next((t for t in reversed(tokens[max(start, at - 3) : at]) if t.text not in ".!?"), None)
    if not last or (tokens[at].has(K.QUERY) and max(at - start, len(tokens) - at) < _SHORT):
        return False
    is_word = last.has(K.WORD) and not (last.has(K.UNKNOWN) and are_marks(last.key))
    is_code = last.has(K.NUMERAL) and len(last.text) > 2 and at - start > 2
    return is_word or is_code or last.has(K.CLOSE)


def _spelled_out(sentences: list[Tokens]) -> Iterator[Tokens]:
    """Join lines that each hold one letter and its color into one sentence."""
    for is_pair, group in itertools.groupby(sentences, LETTER_AND_MARK.matches):
        lines = list(group)
        yield from [_joined(*lines)] if is_pair else lines


def _joined(first: Tokens, *others: Tokens) -> list[Token]:
    lines = ([other[0]._replace(gap="\n"), *other[1:]] for other in others)
    return [*first, *itertools.chain.from_iterable(lines)]


def _with_reply(
    first: Sentence, below: list[Sentence], lexer: Lexer
) -> tuple[Sentence, list[Sentence], int]:
    """Join a guess to a reply that stands below it. Return the joined sentence, the sentences that
    stood between the two, and the number of sentences that the reply took up."""
    tokens, known, alone = first.tokens, lexer.known, first.alone
    if prose.SECTION.matches(tokens) or prose.EXAMPLE.ends(tokens):
        return first, [], 0
    # A reply that has begun goes on only if it is in words.
    begun = [parse.code for parse in first.parses] or [c for c in first.guesses if not c.is_word]
    begun = [code for code in begun if has_any(tokens[code.end : code.end + 20], K.WORD)]
    for code in sorted([*alone, *begun], key=lambda code: code.is_word):
        near = _before_next_row(below, code, lexer)
        head = tokens[: code.end] if code in alone else tokens
        for start, sentence in enumerate(near if code in alone else near[:1]):
            for end in range(len(near), start, -1):
                whole = _joined(head, *(each.tokens for each in near[start:end]))
                lexer.spend(len(whole) - code.end)
                said = read_reply(whole[code.end :], code.pegs, known)
                if said and _is_its_reply(said, code, first, near[start:end]):
                    return _parsed(whole, lexer), near[:start], end - start
            said = read_strange(_joined([], sentence.tokens), code.pegs, known)
            fits = said and (len(said.marks) == len(code.pegs) or not code.is_word)
            if fits and code in alone and not sentence.parses:
                return _parsed(_joined(head, sentence.tokens), lexer), near[:start], 1
        whole = _joined(head, *(each.tokens for each in near[:1]))
        is_open = code in alone and near and not code.is_word
        unclear = Parser(whole, lexer, lenient=True).parses() if is_open else []
        if any(not parse.rows[1:] for parse in unclear):
            return _parsed(whole, lexer), [], 1  # The reply is a phrase that is not understood.
    return first, [], 0


def _before_next_row(below: list[Sentence], above: Code, lexer: Lexer) -> list[Sentence]:
    """Return the sentences that come before the next row, guess or heading."""
    is_lettered = all(len(peg) == 1 and peg.isalpha() for peg in above.pegs)
    for count, sentence in enumerate(below):
        tokens, codes = sentence.tokens, [*sentence.alone, *(p.code for p in sentence.parses)]
        alike = [c for c in codes if len(c.pegs) == len(above.pegs) and c.pegs[0].isalpha()]
        words = [code for code in alike if code.is_word and is_lettered]
        if any(map(_has_digit_marks, sentence.parses)) and not tokens[0].has(K.REPLY):
            is_next = True
        elif not words and all(code.is_word for code in codes):
            is_next = bool(rows.HEADING.matches(tokens) and not tokens[0].has(K.REPLY))
        elif not (said := read_reply(_joined([], tokens), above.pegs, lexer.known)):
            is_next = True
        elif words:  # "Score: gy---" is a reply, but "slate: gy---" and "score gy---" are rows.
            is_row = sentence.parses and said.marks and not tokens[0].text.istitle()
            is_next = bool(said.speaker or is_row)
        else:  # Below RRGG, BBWW is a reply and RRWW a guess.
            is_plain = max(LINE_LEAD.ends(tokens)) or {*said.marks} <= {*USUAL_MARKS, *"xo"}
            is_colors = above.pegs[0].isalpha() and not (above.is_word or like_words([above.pegs]))
            is_next = bool(alike) and is_colors and not is_plain
        if is_next:
            return below[:count]
    return below


def _is_its_reply(said: Said, code: Code, first: Sentence, below: list[Sentence]) -> bool:
    if code in first.alone and len(below) == 1:  # A number or dashes may follow a mere title.
        is_title = code.is_word and not code.start and "".join(code.pegs).istitle()
        return not is_title or said.is_firm(len(code.pegs))
    # A whole reply below a whole row may belong to a guess that is missing.
    start, last = below[0].tokens[0], first.tokens[-1]
    is_whole = any(parse.code == code for parse in first.parses) and start.line != last.line
    is_apart = start.has(K.NUMBER, K.A, K.ALL) and not last.has(K.AND, K.COMMA, K.BUT, K.IS, K.IN)
    return said.is_labeled and not (is_whole and is_apart)
