"""The numbers that decide the order and the size of a search's steps. None changes a proven total.

The package's docstring defines the words. A number is an amount of work, unless its name or its
comment says that it is a share, a width, a count or a time in seconds.
"""

SECOND = 300_000_000  # One core does about this much work in a second.
STEP_WORK = 30_000  # Each step is charged this much more, for the time that it takes in Python.
# A step for an interim target is also charged for each part of each guess. Its guesses need little
# search, so most of its time goes to passing their bounds between Python and the core.
PART_WORK = 3000

# Making plans.

MOST_WIDTH = 1024  # No search for a plan is wider than this.
QUICK_WIDTH = 2  # A start that is small enough for one search first gets a plan of this width.
FIRST_WIDTH = 4  # Any later position gets a plan of this width, whose total is then the target.
SMALL = 40  # A position with at most this many codes is solved outright, with no plan made first.
# Solving costs more in a game with weights. There the race solves a position outright only if it
# has at most this many codes for each unit of the width.
SMALL_A_WIDTH = 8
# A start with more codes than this is sketched one part at a time, so that a better plan for any
# one part improves the whole strategy at once.
SKETCHED_WHOLE = 10_000
# Where a sketch breaks the cap, a branch of at most this many codes is planned again at this width.
MOST_REPAIRED, REPAIR_WIDTH = 2000, 2
# An opening whose average is within this many guesses of the best has little slack to share out,
# so its parts get better plans first.
CLOSE = 0.1
# A plan's average is above the least by about this many guesses, divided by the root of its width.
PLAN_ERROR = 0.025
WIDENING_SHARE = 0.02  # This share of the work on a split position goes to improving its plan.

# The book's strategies take longer to replay than a short proof takes. So they are used only after
# this much work, or at once if the start has so many codes that no proof from it is short.

BOOK_WORK = SECOND // 3
BOOK_CODES = 10_000

# Sharing out slack.

SLACK_POWER = 2  # A part's share of the slack grows as this power of its size.
# A bound costs nearly as much to raise a little as it cost to reach. So a part is not searched
# again if the gap from its bound to its plan is at most this many times its share of the slack.
SLACK_LEEWAY = 1.25

# Sampling a proof, to estimate its cost.

# A sample has the guesses at these ranks, and from there on doubles the rank. The most promising
# guesses cost far more to refute than the rest, so they are sampled more densely.
FIRST_SAMPLED_RANKS = 0, 1, 2, 3, 4, 6
SAMPLE_PLANNED_CODES = 100_000  # Up to this many codes, every opening gets a plan before a sample.

# Sharing the work between the race and the proof. The race gets most of it until it has had a
# small share of what the proof is estimated to need. So a proof that is in reach hardly waits, and
# a search that cannot finish keeps improving its strategy.

RACE_SHARE = 0.005
LATE_RACE_SHARE = 0.1  # The race gets this share instead if the proof is not expected to finish.
OUT_OF_REACH = 7 * 86400  # A proof is not expected to finish if it needs this many more seconds.
# Nor is it if it needs this many times the seconds that its first run has. The margin is wide
# because an early estimate is often too high.
LONG_BEFORE = 3
# The proof gets this much before the race widens, since many proofs end by then.
HEAD_START = SECOND // 30
# While the race has most of the work, the proof gets this share of it, to keep its estimate fresh.
ESTIMATING_SHARE = 0.05
# While no strategy keeps the cap, the race gets this share of the proof's work.
PLANLESS_SHARE = 0.1
# The estimate is made again once the proof's work has grown by this share, or by this much for
# each worker.
ESTIMATE_GROWTH = 1 / 16
ESTIMATE_WORK = 60 * SECOND

# Interim targets raise the lower bound early. Little of their work helps the whole proof, so they
# get only small shares of a run.

INTERIM_DELAY = SECOND // 3  # A search has no interim targets until it has done this much.
INTERIM_SHARE = 0.01
# A run that may well be stopped gives them a further share of its early work.
EARLY = 1000 * SECOND
EARLY_INTERIM_SHARE = 0.005
FIRST_RISE_SHARE = 0.25  # A resumed run makes that further share this large until the bound rises.
# A resumed run's first target is 1 above the bound. Each later rise is this many times the last.
RISE_GROWTH = 4
LEAST_RISES = 12  # One rise is at most the gap from the bound to the best total, divided by this.

# When to split a search near the start. A cheap search is left to the core in one piece, because
# Python would take longer to hand it each guess. A costly one is split, which shows how much time
# is left and lets a checkpoint keep more. A search's patience is the work after which it is split.

QUICK_CODES = 1500  # A start with more codes is seldom proven in one search, so that is not tried.
QUICK_PATIENCE = SECOND // 30  # This is for that one search.
PATIENCE = SECOND // 3  # This is for refuting an opening, or for bounding one of its parts.
CAP_PATIENCE = SECOND  # This is for finding out whether any strategy keeps a cap.
# Once a part has taken this much, the larger parts of the same guess are split without being tried.
COSTLY = SECOND // 30
# Once a proof has taken this much, every opening gets a plan. The totals of plans share out the
# slack better than the core's estimates do.
LONG_PROOF = SECOND // 2
FEW_OPENINGS = 32  # With more openings than this, plans for them all cost more than they save.
# If listing the openings would add more than this share to the work so far, the best opening is
# proven before the others are listed.
LISTING_SHARE = 0.05

# The size of a task. It begins no search after its slice, so results come in about that often.

LEAST_SLICE = SECOND // 100  # Planning a task takes about a twentieth of this.
LEAST_REMOTE_SLICE = 0.3  # In seconds. A round trip to a worker takes as long as a small search.
# In seconds. The client takes a millisecond or two for each task, so with shorter slices than this
# for each worker it could not keep them all busy.
REMOTE_SLICE_A_WORKER = 0.004
MOST_SLICE = 15.0  # In seconds.
SLICES_A_RUN = 50  # Between those limits, a slice is a worker's work so far, divided by this.
SLICES_LEFT = 8  # A remote slice is at least a worker's share of the work left, divided by this.
MOST_STEPS = 200  # A task has at most this many steps.
MOST_GUESSES = 2000  # A step has at most this many guesses.
# Handing over a guess takes time even if the step never reaches it. So a local step gets only this
# many times the guesses that the last one tried, and a few more.
GUESSES_GROWTH, SPARE_GUESSES = 3, 100

# How much a step is likely to cost, until some guess of its position has been tried. That decides
# how many steps fill a remote task.

PLANNING_WORK = 5000  # A plan costs this much for each code and each unit of its width.
CODES_PROVEN_A_SLICE = 500  # A position of this many codes is taken to need one slice to prove.
SIZE_POWER = 2  # The work to prove a position grows as this power of its size.
# Once guesses have been tried, the next is taken to cost the average of about the last so many.
GUESSES_AVERAGED = 32
# All of these costs are rough. So a task is packed with up to this many slices' worth of steps
# while tasks end early, and with fewer while they overrun.
MOST_SLICES_A_TASK = 64

# Allowances. A search that is cut short must repeat some of its work, so the allowance grows with
# the run, between these limits.

LEAST_ALLOWANCE = 0.3  # In seconds.
LEAST_SIDE_ALLOWANCE = SECOND // 30  # This is for an interim target, or a proof beside the race.
MOST_ALLOWANCE = 900.0  # In seconds. A crash loses no more than this.
MOST_REMOTE_ALLOWANCE = 60.0  # In seconds. Dask cannot stop a task, so one may outlive the run.
MOST_SAMPLE_WIDENING = 40.0  # In seconds. A sample waits no longer for one plan.
# If a run ends in a search that took over this share of it, the next run splits that search.
TOO_LONG_SHARE = 1 / 3
# In a run with a deadline, a search is split once it takes this share of the run, so that its
# pieces can still be kept. A shorter one is left whole: splitting it would waste more than a stop.
DEADLINE_SHARE = 0.5

# Seconds are turned into work at the rate that the run has measured so far.

ASSUMED_RATE_SECONDS = 0.1  # The measurement starts from this many seconds at the rate of `SECOND`.
# The rate moves a little while a step runs, so an allowance counts as being at a limit if it is
# at least this share of that limit.
NEARLY = 0.75

# The least worst case. The lowest and the highest undecided caps take turns.

FIRST_TURN = SECOND // 15  # The lowest cap's first turn is this long.
HIGH_CAP_TURNS = 8  # The highest cap's turn is this many times as long as the lowest cap's.
TURN_GROWTH = 4  # Each round's turns are this many times as long as the last round's.
# Under one cap, the guesses of a position take turns too. Each starts as if it had had this much
# work, so that the most promising get several turns before the rest get any.
FIRST_GUESS_TURN = SECOND
TURNS_A_RUN = 8  # A guess's turn is the work of the run so far, divided by this.
# Any strategy that keeps the least cap would do, but a short race then lowers its total.
LOWERING_WORK = SECOND // 3
LOWERING_WIDTH = 4
