"""Puzzles. `make` makes one, `sheet` makes several, and `check` judges those of an author.

`text` writes a puzzle down, `page` lays a sheet out for printing, and `wording` has the verdicts.

- A *clue* is a row, and a *puzzle* is a set of clues that only one code fits: its *answer*.
- A *lock* is a game of digits, whose clues are written as sentences.
- A clue is *spare* if no more codes fit without it.
- A *rival* is a code that fits the clues but is not the answer.
- A *mend* is a set of further clues that rules out every rival.
- A puzzle's *difficulty* is that of the hardest step in its solution.
"""
