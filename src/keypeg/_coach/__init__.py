"""The coach: advice for a person at a board, which must come within a short time limit.

`hint` suggests the next guess, `review` grades a played game, `explain` and `steps` say what the
rows show, `why` says what rules a code out, `puzzle` makes and checks puzzles, and `codemaker`
replies to guesses. `effort` decides which method there is time for, by the numbers in `tuning`.

These words are used throughout:

- A *candidate* is a code that fits every row, and a *probe* is a guess that is not a candidate.
- A guess splits the candidates into *parts*, one for each reply.
- A strategy's *total* is the number of guesses that it needs, summed over the candidates. A guess's
  total is that of the best strategy that starts with it.
- A secret's *weight* says how likely it is, and it counts that many times in a total. In a game
  without weights, every secret weighs 1.
- To *weigh* a guess is to score it against the candidates, and judge it by its parts.
- To *look ahead* is to search only the few most promising guesses at each position. Their number is
  the *width*. This finds a real strategy, but does not prove it the best.
"""
