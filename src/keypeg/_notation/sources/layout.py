"""Pass a text through the sources that apply to it, and choose its language."""

from collections.abc import Mapping

from keypeg._errors import MalformedError, quote
from keypeg._model.game import MAX_WORDS
from keypeg._model.reply_rules import USUAL_RULE, BlackOnly
from keypeg._model.symbols import capitals
from keypeg._notation.grammar.rows import meaning_of
from keypeg._notation.kinds import Kind
from keypeg._notation.lexicon import ENGLISH, languages, pieces_of
from keypeg._notation.resolve import resolve
from keypeg._notation.sheet import MAX_BOARD, MAX_LINES, Known, Sheet, check_count, check_size
from keypeg._notation.sources import grid, tables, terminal, words
from keypeg._notation.sources import lines as sentences
from keypeg._notation.text import Line, lines_of
from keypeg._notation.tokens import Lexer


def read(text: str, known: Known, answers: Mapping[str, str], may_list: bool) -> Sheet:
    """Read the text in English, and again with each language that may help. Keep the best sheet.

    If `may_list` is true, the text may turn out to hold the list of a word game.
    """
    lines = lines_of(text, known.symbols)
    has_list = known.words and not known.listed
    has_list |= may_list and (terminal.is_screen(lines) or words.are_listed(lines))
    english = _sheet(lines, known, answers, has_list, ENGLISH)
    others = _languages(english, known)
    sheets = [_sheet(lines, known, answers, has_list, language) for language in others]
    # A language may know a word by chance. Drop it if it fails on a row that English reads.
    in_english = {row.span.line for row in english.rows} - _open_lines(english)
    sheets = [
        sheet
        for sheet, known_words in zip(sheets, others.values(), strict=True)
        if in_english.isdisjoint(_open_lines(sheet))
        if len(known_words) > 1 or _open_lines(sheet) <= _open_lines(english)
    ]
    sheets = [s for s in sheets if not any(_open_lines(t) < _open_lines(s) for t in sheets)]
    agree = all(meaning_of(sheet.rows) == meaning_of(sheets[0].rows) for sheet in sheets)
    return sheets[0] if sheets and (agree or not _open_lines(english)) else english


def _open_lines(sheet: Sheet) -> set[int]:
    """The numbers of the lines that are not fully understood."""
    spans = [span for doubt in sheet.doubts for span in doubt.spans]
    spans += [row.span for row in sheet.rows if row.said.spans or row.said.phrase]
    return {line for span in spans for line in range(span.line, span.last + 1)}


def _languages(english: Sheet, known: Known) -> dict[str, set[str]]:
    """Find the languages that know some words that English left unread, each with those words. A
    language is dropped if another knows all of its words and more."""
    numbers = _open_lines(english) | {span.line for span, _, _ in english.passed}
    numbers |= {row.span.last for row in english.rows if row.said.speaker}
    numbers |= {row.span.line for row in english.rows if row.owner}
    text = " ".join(english.lines.get(number, "") for number in sorted(numbers))
    tokens = Lexer(known).tokens(text[:20_000])
    keys = {token.key for token in tokens if token.has(Kind.UNKNOWN, Kind.LETTER)}
    unknown = {key for key in keys if key[2:] or not key.isascii()}
    others = languages()[1:] if unknown else []
    found = {name: own for name in others if (own := unknown & pieces_of(name))}
    return {name: own for name, own in found.items() if not any(map(own.__lt__, found.values()))}


def _sheet(
    lines: list[Line], known: Known, answers: Mapping[str, str], has_list: bool, language: str
) -> Sheet:
    sheet, log = Sheet(answers), None
    sheet.lines = dict(lines)
    characters, on_screen = sum(len(line.text) for line in lines), terminal.is_screen(lines)
    if has_list or known.words:
        check_count(len(lines), MAX_WORDS + MAX_LINES, "lines")
        if on_screen:
            check_size(characters, MAX_BOARD, "the terminal")
            lines = terminal.read_screen(sheet, lines)
        log = terminal.Log(sheet, lines, on_screen)
        lines, listed = log.lines, known.listed.union(sheet.words)
        size = len(sheet.words[0]) if sheet.words else known.pegs or known.length
        known = known._replace(pegs=size or words.size_of(lines), words=True, listed=listed)
        if has_list and known.rule is USUAL_RULE:  # Then a likeness is a whole reply.
            known = known._replace(rule=BlackOnly())
    else:
        check_size(characters, MAX_BOARD, "the board")
        check_count(len(lines), MAX_LINES, "lines")
    lexer = Lexer(known, language)
    if characters <= MAX_BOARD and len(lines) <= MAX_LINES and not on_screen:
        lines = tables.read(sheet, lines, lexer)
    if has_list and not on_screen:
        lines = words.without_list(sheet, lines, lexer)
        lexer.known = known._replace(listed=frozenset(map(capitals, sheet.words)))
    characters = sum(len(line.text.strip()) for line in lines)
    check_size(characters, MAX_BOARD, "the text around the words")
    check_count(len(lines), MAX_LINES, "lines")
    resolve(sheet, list(sentences.read(sheet, grid.read(sheet, lines, lexer), lexer)), lexer)
    sheet.rows.sort(key=lambda row: row.span)
    sheet.tries = log.tries(len(sheet.rows)) if log else None
    if not (sheet.rows or sheet.words or sheet.doubts):
        _ask_for_rows(sheet)
    return sheet


def _ask_for_rows(sheet: Sheet) -> None:
    """Ask about a text with no row, unless it is only comments or ends with a table's header."""
    header = max((span.line for span, _, kind in sheet.passed if kind == "a header"), default=0)
    for span, text, kind in sheet.passed[:]:
        if kind in ("", "an example", "a legend") and span.line > header:
            error = MalformedError(f"no row is found in {quote(text.strip())}")
            sheet.ask(error, span, is_remark=True)
