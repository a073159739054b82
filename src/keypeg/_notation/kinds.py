"""The kinds of token. A token has every kind that it could be, and the grammar picks among them."""

from enum import StrEnum


class Kind(StrEnum):
    """For a kind of sign, the value lists its characters. For a kind of word, the value names its
    list in `languages/english.toml`, which explains it."""

    # By shape.
    NUMERAL = "numeral"  # Any string of digits.
    NUMBER = "numbers"  # A count: one or two digits, or a word such as "three".
    LETTER, WORD = "letter", "word"
    UNKNOWN = "unknown"  # A word that is in no list.
    PICTURE = "picture"
    DATE = "date"  # A date, a time or a web address.
    SYMBOLS = "symbols"  # Signs that are the game's own symbols.
    SIGN = "sign"  # Any character that has none of the kinds below.

    # Signs.
    COLON, EQUALS, BAR, COMMA, SEMICOLON = ":", "=", "|", ",", ";"
    DASH, DOT, SLASH, HASH, BLANK = "-", ".", "/\\", "#", "_"
    OPEN, CLOSE, QUOTE, LESS, GREATER = "([{", ")]}", "\"'`", "<", ">"
    QUERY, BANG, BULLET, SHELL, TIMES = "?", "!", "+*•◦‣·", "$", "\u00d7"

    # Words that name things.
    ORDINAL, HUE, LABEL = "ordinals", "colors", "labels"

    # The words of a clue.
    A, BOTH, ALL = "clues.a", "clues.both", "clues.all"
    ANOTHER, REST, SOME = "clues.another", "clues.rest", "clues.unknown"
    GOOD, BAD, SAME, DIFFERENT = "clues.good", "clues.bad", "clues.same", "clues.different"
    PLACE, EXACT, MISPLACED = "clues.place", "clues.exact", "clues.misplaced"
    PRESENT, CODE, NOT = "clues.present", "clues.code", "clues.not"
    DIGIT, COLOR, PEG = "clues.digit", "clues.color", "clues.peg"
    IS, IN, OF, THEM = "clues.is", "clues.in", "clues.of", "clues.them"
    BUT, AND, FILLER = "clues.but", "clues.and", "clues.nothing"

    # The words around a row.
    GUESS, ATTEMPT, TURN = "rows.guess", "rows.attempt", "rows.turn"
    REPLY, CLUE, SAYS, WIN = "rows.reply", "rows.clue", "rows.says", "rows.win"
    BEFORE_GUESS, BEFORE_REPLY = "rows.before_guess", "rows.before_reply"
    TITLE, PLAYER, SECRET = "rows.title", "rows.player", "rows.secret"
    EXAMPLE, QUESTION, GREETING = "rows.example", "rows.question", "rows.greeting"
    LEFT, TALLY, CONDITION = "rows.left", "rows.tally", "rows.condition"
    ME, YOU = "people.me", "people.you"

    # The words of a rule.
    PEGS, DIGITS, COLORS = "rules.pegs", "rules.digits", "rules.colors"
    TO, BETWEEN, OR = "rules.to", "rules.between", "rules.and"
    NEVER, MAY, ARE, USES = "rules.not", "rules.may", "rules.are", "rules.have"
    REPEAT, DISTINCT, ONCE = "rules.repeat", "rules.distinct", "rules.once"
    LEADING_ZERO, HARD, DOUBT = "rules.leading_zero", "rules.hard", "rules.doubt"
    TOTAL_ONLY, NEWEST_FIRST = "rules.total_only", "rules.newest_first"
