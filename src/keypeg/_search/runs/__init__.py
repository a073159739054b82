"""The search for the best strategy and its proof, in steps that are done here or on a Dask cluster.

The search closes a gap from both sides: it finds ever better strategies, and it shows ever higher
lower bounds. When the two meet, the best strategy is proven. docs/architecture.md defines the
game's words, such as part, total and probe. This package adds the following.

- The *start*, or *root*, is the position that is being solved. An *opening* is a guess there.
- A *plan* is a strategy for one position. Its total is an upper bound for that position.
- A *cap* is a limit on the number of guesses. `NEVER` is the total of a position where no plan
  keeps the cap, or where no plan is known yet.
- The *width* of a search is the number of guesses that it tries at each position. A search of
  limited width finds a plan but proves nothing. To *widen* is to look for a better plan at a
  greater width. A *sketch* is a first plan, which is made with no search at all.
- The *race* widens the plans of the most promising openings, and drops those that fall behind. The
  opening with the best plan is the *leader*. The *favorite* is the one whose total is likely to
  fall the lowest, once all its parts are solved.
- A *target* is a lower bound that the proof needs. To *refute* a guess is to show that every plan
  that starts with it totals at least the target.
- To *split* a position is to refute its guesses one by one, instead of searching it in one piece. A
  guess is split in turn by giving it a *branch*, whose parts are then bounded one by one.
- The *slack* of a guess is the amount by which its plan totals more than the target. The bounds of
  its parts may together fall that far short of their plans, and still refute it.
- An *interim target* lies just above the start's present lower bound. The whole proof would not
  move that bound until near its end, so a little work goes to these easier targets.
- *Evidence* is what a checkpoint keeps so that `audit` can check a lower bound. It holds a bound
  for each part of each guess in a position. Each of those parts is a *leaf*. A *floor* is a bound
  that needs no search, because it follows from the number of codes.
- *Work* is the engine's count of vector steps. Unlike time, it is the same on every run.
- A *step* is one question about one position, which any worker can answer. A *task* is a list of
  steps for one worker. Its *slice* is the work after which it begins no further search.
- An *allowance* is the work after which a single search is cut short.
- A *sample* is a run that tries only a few guesses of each position, to estimate a proof's cost.

Start reading at `proof`, the tree of all that is known. `race` says which `steps` would improve its
strategy, and `planner` says which would prove it. `schedule` shares the work between those two,
`tasks` packs the steps, and `driver` hands them to a pool of workers. `long_run` sets it all up. A
`checkpoint` saves the tree with its `evidence`, and changes no step.
"""
