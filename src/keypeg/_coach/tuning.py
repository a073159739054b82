"""The numbers that decide how the coach spends its time. None of them changes a proven total.

A share is a part of the time that is left, unless its comment says otherwise. Work is the core's
count of vector steps, of which one core does about 300 million a second. The default time limit of
each job stands beside that job, since the manual promises it.
"""

# What a search can afford. The rates are rough, and only choose between methods.

SMALL_GAME = 100_000  # Codes. In a game of up to this size, every guess can be tried at once.
SECRETS_A_SECOND = 60_000  # The rate at which a larger game's candidates get a first estimate.
SCORES_A_SECOND = 2_000_000_000  # The best rate at which words are scored against words.
TABLE_SCORES_A_SECOND = 200_000_000  # The same where a table of replies must be filled first.
MOST_GUESS_BYTES = 400 << 20  # A search goes without probes if listing them would take more,
GUESS_BYTES_A_SECOND = 500 << 20  # or if listing them at this rate
LISTING_SHARE = 0.6  # would take more than this share.
FINDING_SHARE = 0.2  # For finding the candidates, in a review or a ranking.
OVERRUN = 0.2  # Unless it is thorough, an explanation may overrun a limit by only this part of it.

# A hint.

PLACES = 4  # The guesses that a hint ranks: its own, and three runners-up.
HINT_FINDING_SHARE = 0.4  # For finding the candidates.
HINT_SLICE = 30_000_000  # The work of the first attempt at a proof.
BEYOND_PROOF = 400  # With more candidates, a search seldom improves on the book's guess,
SECONDS_BESIDE_BOOK = 0.3  # so by default it gets only this long to find runners-up.
BOOK_ONLY_SHARE = 0.5  # The book's guess is played unsearched if a first estimate takes this share,
BOOK_ONLY_SIZE = 0.05  # or if it has no total and the candidates are this part of the searchable.
CHANCE_STEPS = 1000  # The book's chances of winning are compared to one part in this many.
MOST_TIES_TRIED = 16  # Words that might tie with a probe. Among many candidates, ties are rare.
EXPLAINING_SECONDS = 0.2  # The explanation gets this long, but see OVERRUN.

# A hill climb. It runs before a search that may not finish, and in place of an impossible one.

SLOW_SEARCH_SHARE = 0.1  # A search is preceded by a climb if its first estimate takes this share.
CLIMB_SHARE = 0.15  # For a climb that a search follows.
ONLY_CLIMB_SHARE = 0.8  # For one that nothing follows.
LEAST_CLIMB_SECONDS = 0.05
CLIMB_STARTS = 12  # The best guesses from which it climbs, and the number that it returns.
CLIMB_BATCH = 256  # The guesses that are weighed between two looks at the clock.
ALWAYS_WEIGHED = 32  # These are weighed even if the time is up, so that there is an answer.
PROBING_SAMPLE = 200  # With fewer codes, a probe would suit the sample and not the secrets.
LETTER_SAMPLE = 1000  # The secrets that show how common each letter is.
WORDS_SORTED = 4000  # The words that are sorted between two looks at the clock.
DRAWS_A_SECRET = 20  # A sample by weight needs no more codes than this for each candidate.

# A hint by a named strategy, which should play its own guess if it possibly can.

LEAST_STRATEGY_SECONDS = 0.5  # In a small game, it gets this long even if the time is up.
STRATEGY_SHARE = 0.25  # If trying every guess takes this share of that, a climb comes first.
STRATEGY_SECRETS_A_SECOND = 5 * SECRETS_A_SECOND  # It is not even tried on more candidates,
STRATEGY_TRIAL_SECONDS = 2  # counting the time that is left as at least this.
LEAST_LOWEST_SECONDS = 0.1  # For finding the lowest code that fits.

# A review.

ANNOTATING_SECONDS = 0.3  # The annotations get this long, but see OVERRUN.
ANNOTATING_SHARE = 0.1  # The grades leave them that much, but at most this share.
TURNS_SHARE = 0.4  # For finding the candidates before each row,
LEAST_TURNS_SECONDS = 0.2  # with this as its minimum.
USUAL_TURNS = 8  # A turn gets at least one part in this many of what is left of that.
CODES_IN_ALL = 10_000_000  # The most that all turns may hold, since each turn's codes are split.
FAIR_SAMPLE = 100  # Fewer codes say little about how a guess splits the rest.
DEEPEST_IN_BOOK = 10  # No position in the book has more rows.
REVIEW_SLICE = 100_000_000  # The work of one attempt at a proof, at first.
FIRST_PROOF_WORK = 3 * REVIEW_SLICE  # This proves most games, which then need no estimates.
AMPLE_SECONDS = 5  # That proof comes before the estimates if this much time is left,
AMPLE_WEIGHINGS = 20  # and on top of it, enough to try every guess this many times.
WIDENING_A_SLICE = 3  # In one round, each unproven turn gets a slice's work divided by this.
MOST_REVIEW_WIDTH = 16  # The most guesses that a look ahead tries at each position.

# A review's estimates, for the turns that are not proven.

PLAYED_AT_ONCE = 140_000  # A quick strategy is played against this many codes even with no time,
PLAYED_A_SECOND = 30_000  # and against this many more for each second.
PLAYED_SHARE = 1 / 2  # One turn may use this part of those that are left,
SAMPLE_PLAYED_SHARE = 1 / 20  # or this part if it holds a sample, which gives only a lower limit.
MOST_PLAYED_BYTES = 150 << 20  # For the table of replies of the codes that are played.
LEAST_TABLE_SAMPLE = 1000  # A sample's table of replies may have this many codes even with no time.
LATE_SAMPLE = 100  # The codes behind an estimate once the time is up.
TURN_CLIMB_SHARE = 1 / 30  # For the climb that looks for one turn's best guess,
MOST_TURN_CLIMB_SECONDS = 0.1  # with this as its maximum.
CLIMBS_TOTALED = 2  # That climb's best guesses that are given a total.
NOISE = 0.005  # A sample cannot tell a loss of this many guesses a secret from none.

# The ranking of every candidate.

RANKING_SLICE = 200_000_000  # The work of the first attempt at a proof.
EACH_RANKED = 300  # Up to this many candidates are ranked singly, and more in groups of like ones.
MOST_RANKED = 2000  # With more groups than this, a sample is ranked.
GROUPING_SHARE = 0.5  # For finding the groups,
LEAST_GROUPING_SECONDS = 0.2  # with this as its minimum.

# Steps. Apart from the shares, these can change which steps are told, and so a puzzle's difficulty.

DEAD_END_SHARE = 0.1  # For finding out first whether any code fits.
STEPS_SHARE = 0.8  # For finding the steps. Putting them in words takes the rest.
MOST_ROWS_COMBINED = {2: 30, 3: 10}  # More rows than this are not combined in twos, or in threes.
MOST_ROW_SETS = 500  # With more sets of rows to try, a step only tries to drop a row that it cites.
MOST_WORD_ROWS = 8  # After this many steps in a word game, a step cites no earlier row or all.
SUPPOSITIONS_COMPARED = 8  # Shortening one is slow, so they are compared this many at a time.
MOST_CASES = 3  # A reader can follow this many cases of one supposition.
DOUBT_COST = 2  # A supposition is charged this for each bit of doubt that it leaves,
LATER_DOUBT_COST = 4  # and this for each bit that the plain steps after it still leave.

# Making a puzzle. A change to any of these changes the puzzle that a seed gives.

ATTEMPTS = 400  # After this many puzzles of the wrong difficulty, there may be no right one.
CLUE_DRAWS = 40  # The guesses that are drawn in search of each clue.
GENTLEST_OF = {"easy": 10, "medium": 3}  # Of this many clues, the one with the fewest whites stays.
ROOMY_GAME = 500  # Codes. From this size on, the first half of the attempts ask for a good puzzle:
LEAST_CLUES = 3  # one with this many clues,
HARD_DOUBT = 5  # and if it is hard, with this many bits of doubt left when supposing begins.
SHEET_REPEATS = 100  # After this many puzzles in a row with nothing new, a game has no more.

# Checking a puzzle.

SPARE_SHARE = 0.4  # For finding the spare clues,
LEAST_SPARE_SECONDS = 0.1  # with this as its minimum.
ENOUGH_SHARE = 0.3  # For finding the fewest clues that are enough,
MOST_ENOUGH_SECONDS = 1  # with this as its maximum.
MOST_MENDS = 5  # The answers for which clues to add are suggested.
MEND_GUESSES = 2000  # The guesses that are tried for each such clue,
MEND_SCORES = 4_000_000  # or fewer, if they would take more scores than this.
