"""Runs the searches behind results/results.json, and writes docs/results.md from it.

    python tools/make_results.py total GAME [--first CODE] [--consistent-after N]
    python tools/make_results.py worst GAME
    python tools/make_results.py strategy GAME [--checkpoint FILE]
    python tools/make_results.py value GAME
    python tools/make_results.py words NAME [--lists FOLDER] [--checkpoint FILE]
    python tools/make_results.py confirm GAME [--plain] [--checkpoint FILE]
    python tools/make_results.py estimate GAME [--consistent]
    python tools/make_results.py seed GAME --first CODE
    python tools/make_results.py seventh
    python tools/make_results.py refresh
    python tools/make_results.py rechecks
    python tools/make_results.py page
    python tools/make_results.py check

The first seven take --seconds, --jobs and --gigabytes. A total that is not yet proven leaves its
checkpoint in results/, and the next run resumes it. The games in `searches.SHIPPED` keep theirs,
beside their strategies. `words` proves a word game, and Wordle needs the folder with its lists.
`strategy` keeps the best strategy that it finds in time, for a game that is too large to prove.
`seed` starts results/GAME-CODE.checkpoint, which `solve --first CODE` resumes.
`seventh` finds the fewest secrets that need a seventh guess in Bulls and Cows, and writes the page.
`refresh` takes 5x8's figures from its checkpoints, and then writes the page. It does not search.
`rechecks` does the same with the records that `keypeg audit --record` has left in results/.
`check` audits that evidence and replays the large strategies, and fails if the data says otherwise.
"""

from __future__ import annotations

import argparse
from pathlib import Path

from recording import page, proofs, searches, seventh, store, word_games

from keypeg import Game, Goal, Limit, read_tree, verify
from keypeg._io import files

_OF_A_GAME = "total worst strategy value confirm estimate seed".split()
_OTHERS = "words seventh refresh rechecks page check".split()


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("what", choices=_OF_A_GAME + _OTHERS)
    parser.add_argument("game", nargs="?")
    parser.add_argument("--first")
    parser.add_argument("--consistent-after", type=int)
    parser.add_argument("--consistent", action="store_true")
    parser.add_argument("--seconds", type=float)
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--plain", action="store_true", help="turn the newer pruning rules off")
    parser.add_argument("--checkpoint", type=Path, help="for `confirm`, `strategy` and Wordle")
    parser.add_argument("--lists", type=Path, help="the folder with Wordle's lists")
    parser.add_argument("--gigabytes", type=int, default=4, help="the most for the search's table")
    given = parser.parse_args()
    limit = Limit(given.seconds, jobs=given.jobs, memory=given.gigabytes << 30)
    if given.what in _OF_A_GAME:
        if not given.game:
            parser.error(f"{given.what} needs a game")
        if given.what == "seed" and not given.first:
            parser.error("seed needs --first")
        work_on(Game.parse(given.game), given, limit)
    elif given.what == "words":
        if given.game in word_games.PRESETS:
            word_games.preset_total(given.game, limit)
        elif given.game in word_games.WORDLES and given.lists:
            word_games.wordle_total(given.game, given.lists, limit, given.checkpoint)
        else:
            presets, wordles = ", ".join(word_games.PRESETS), ", ".join(word_games.WORDLES)
            parser.error(f"words needs one of {presets}, or --lists and one of {wordles}")
    elif given.what == "check":
        check()
    else:
        if given.what == "refresh":
            proofs.refresh()
        elif given.what == "rechecks":
            proofs.rechecks()
        elif given.what == "seventh":
            seventh.record()
        files.write_text(page.PAGE, [page.page()])


def check() -> None:
    data = store.load()
    for name in data["rechecks"]:
        proofs.check(name)
    for name, entry in data["strategies"].items():
        tree = read_tree(store.ROOT / searches.file_of(name, ".braces"), Game.parse(name))
        verdict = verify(tree)
        assert (verdict.total, verdict.worst) == (entry["value"], entry["worst"]), name


def work_on(game: Game, given: argparse.Namespace, limit: Limit) -> None:
    if given.what == "total":
        goal = Goal(first=given.first, consistent_after=given.consistent_after)
        searches.least_total(game, goal, limit)
    elif given.what == "worst":
        searches.least_worst(game, limit)
    elif given.what == "strategy":
        searches.best_strategy(game, limit, given.checkpoint)
    elif given.what == "value":
        searches.two_player_value(game, limit)
    elif given.what == "estimate":
        searches.estimate(game, Goal(consistent=given.consistent), limit)
    elif given.what == "confirm":
        searches.confirm(game, limit, given.checkpoint, plain=given.plain)
    else:
        whole = store.DATA.with_name(f"{game}.checkpoint")
        proofs.seed(game, given.first, whole, whole.with_stem(f"{game}-{given.first}"))


if __name__ == "__main__":
    main()
