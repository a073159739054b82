"""The reader, which turns the text that people write or paste into a game and its rows.

It never guesses in silence: every token is either used by a named rule or asked about. `read`
holds the entry point, which takes a text through these steps.

1. `text` splits it into plain lines, and `tokens` cuts those up, using the words in `languages`.
2. `sources` takes out tables, grids, word lists and terminals, and makes sentences of the rest.
3. `grammar` finds every way to parse each sentence as rows.
4. `resolve` keeps the parses that agree across the text, and `remarks` deals with the sentences
   that hold no row. The result is a `Sheet`.
5. `settle` chooses the game, the colors and what each mark counts. The result is a `Reading`, or
   an error that carries the open `questions`.

Rows in the short form, such as `1122=1b0w`, go straight to the last step, so that a quick command
does not import the grammar. A puzzle's `heading` is taken off first, and acts as options.

These words have one meaning throughout:

    lead    what stands before a guess or a reply, such as "3." or "Result:"
    run     a code whose pegs are separate tokens, such as "1 1 2 2" or "red, red, blue"
    mark    one written key peg or tile, such as B or 🟩
    label   the name under which a reply gives a count: a mark, a word such as "bull", or a
            constant in `marks`
    role    what a label turns out to count: black, white, their total, or nothing
    family  a set of marks that are used together, such as X and O, with the role of each
    hue     the English name of a color, however the writer spelled it
    slots   a reply with one mark for each peg, as in Wordle
"""

from keypeg._notation.read import is_screen, join_arguments, read_rows
from keypeg._notation.reading import Reading, alphabet
from keypeg._notation.sheet import MAX_TEXT

__all__ = [
    "MAX_TEXT",
    "Reading",
    "alphabet",
    "is_screen",
    "join_arguments",
    "read_rows",
]
