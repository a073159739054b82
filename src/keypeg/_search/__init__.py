"""Whole strategies: the named ones, other people's, and the search for the best.

`solve`, `rank` and `compare` are the main jobs. `series` solves many games in turn, and `explore`
follows one line of a tree. A job has a `goal`, works in a `session`, and gives a `result`.
`onestep` follows the named `strategies`, and `optimal` finds the best one with `runs`. `book` holds
strategies that were found ahead of time, `solvers` plays other people's, and `value` solves the
game in which the codemaker also plays best.

docs/architecture.md defines the game's words. The code also uses these.

- A *plan* is a strategy as the core holds it, and a *tree* is one as Python objects.
- A *cap* is a limit on the number of guesses. `NEVER` is the total where no strategy keeps it.
- The *width* of a search is the number of guesses that it tries at each position.
- A *sketch* is a plan that is made with no search, from a few candidates at each position.
- *Work* is the engine's count of vector steps. Unlike time, it is the same on every run.
- The *transposition table* is where an engine keeps the totals and bounds that it has found.
- A game is *on a table* if its engine looks up every reply in a table that it makes first.
"""
