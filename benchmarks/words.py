"""Times hints and reviews of Wordle, on lists that you supply.

    python benchmarks/words.py ANSWERS [GUESSES] [--open WORD ...] [--reviews N]

Each file has one word on each line. The targets are for the game's 2,315 answers and 12,972
guesses: every hint after an opening is proven within its second, and a whole game's review is exact
within 3 s. It plays every answer after each opening, and reviews a seeded sample of those games.

Times are of the processor, on one thread. A hint's time runs from its start, table included, to its
proof; ranking the runners-up then takes what is left. The exit status is 1 if a target is missed.
"""

from __future__ import annotations

import argparse
import random
import statistics
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from unittest import mock

from timing import heading, machine, row, verdict

import keypeg
from keypeg._coach.multipv import MultiPV

AMPLE = keypeg.Limit(seconds=600, jobs=1)
HINT_SECONDS = 1
REVIEW_SECONDS = 3


def games(position: keypeg.Position, guess: str, times: list[float]) -> Iterator[keypeg.Position]:
    """Every game that follows the guess and then the hints. It adds each search's time."""
    for part in position.split(guess).values():
        if part.won:
            yield part
            continue
        start = time.process_time()
        advice = keypeg.hint(part, limit=AMPLE)
        if part.remaining > 2:
            times.append(time.process_time() - start)
        assert advice.proven
        assert advice.guess
        yield from games(part, advice.guess, times)


def review_seconds(game: keypeg.Position) -> float:
    start = time.process_time()
    assert keypeg.review(game, limit=AMPLE).proven
    return time.process_time() - start


def report(what: str, times: list[float], target: float) -> bool:
    met = max(times) <= target
    figures = (f"{seconds:.3f} s" for seconds in (statistics.median(times), max(times)))
    row(what, len(times), *figures, f"{target} s: {verdict(met)}")
    return met


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("answers", type=Path)
    parser.add_argument("guesses", type=Path, nargs="?")
    parser.add_argument("--open", nargs="+", default=["SALET", "CRANE"])
    parser.add_argument("--reviews", type=int, default=2, help="games for each opening")
    options = parser.parse_args()
    answers = options.answers.read_text("utf-8").split()
    guesses = options.guesses.read_text("utf-8").split() if options.guesses else []
    start = keypeg.Position(keypeg.Game.from_words(answers, guesses=guesses, per_slot=True))
    print(machine())
    heading("What", "Count", "Median", "Slowest", "Target")
    met = []
    for opening in options.open:
        times: list[float] = []
        with mock.patch.object(MultiPV, "_rank_runners_up"):
            played = list(games(start, opening, times))
        met.append(report(f"Hints after {opening}", times, HINT_SECONDS))
        if sample := random.Random(0).sample(played, options.reviews):
            times = [*map(review_seconds, sample)]
            met.append(report(f"Reviews from {opening}", times, REVIEW_SECONDS))
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
