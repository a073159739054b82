"""A solver's grade: how many secrets it solved and in what time, and where it first failed."""

from __future__ import annotations

import time
from dataclasses import replace

from keypeg._candidates.position import Position
from keypeg._deadline import Deadline
from keypeg._errors import InputError, StrategyError, TooLargeError, printable
from keypeg._formats import read_tree
from keypeg._model.game_rows import why_unplayable
from keypeg._model.tree import Tree
from keypeg._model.verify import verify
from keypeg._search.goal import Limit
from keypeg._search.result import Failure, Progress, Result, Watcher, result_of
from keypeg._search.solve import solve
from keypeg._search.solvers import HOST, Rows, Solver
from keypeg._search.solvers.functions import node_after
from keypeg._search.solvers.player import (
    HostedPlayer,
    OutOfTime,
    Player,
    ProgramPlayer,
    StrayOutput,
)
from keypeg._search.solvers.process import Ended, OverLimit
from keypeg._search.solvers.referee import Referee, lead_in


def grade(
    solver: Solver, position: Position, limit: Limit, progress: Watcher | None, seeds: range
) -> Result:
    """Play a run with each seed. If the first two runs are alike, the other seeds are skipped."""
    if position.won:
        return solve(position)
    if not solver.command:
        return _replay(solver, position)
    runs = [_Run(solver, position, limit, progress, seeds[0], [])]
    # A program gets no lead-in at first. If it fails, it gets a second attempt with one, since it
    # may remember things and need to see the earlier turns.
    if runs[0].result.status == "failed" and HOST not in solver.command and lead_in(position):
        runs.append(_Run(solver, position, limit, progress, seeds[0], lead_in(position)))
        runs = [max(runs, key=lambda run: run.referee.solved)]
    for seed in seeds[1:]:
        if runs[-1].result.total is None:
            break
        runs.append(_Run(solver, position, limit, progress, seed, runs[0].lead_in))
        if len(runs) == 2 and runs[0].referee.fingerprint == runs[1].referee.fingerprint:
            return runs[-1].result
    results = [run.result for run in runs]
    if len(results) == 1 or results[-1].total is None:
        return results[-1]
    middle = sorted(results, key=lambda each: each.total or 0)[(len(results) - 1) // 2]
    return replace(middle, totals=tuple(each.total or 0 for each in results))


class _Run:
    """One run of a solver. The constructor plays it, and leaves the outcome in `result`."""

    def __init__(
        self,
        solver: Solver,
        start: Position,
        limit: Limit,
        progress: Watcher | None,
        seed: int,
        lead_in: list[Rows],
    ) -> None:
        self.referee, self.lead_in, self._seed = Referee(start), lead_in, seed
        # These are places among the candidates: of the present secret, and of the lowest that was
        # lost.
        self._place = self._failed_place = 0
        self._failure: Failure | None = None
        self._has_failed = False
        deadline = Deadline(event=limit.stop)  # The player keeps the solver's own time.

        def tick() -> None:
            if progress:
                so_far = f"solved {self.referee.solved:,} of {start.remaining:,}"
                stage = f"playing {solver.name} with seed {seed}, {so_far}"
                progress(Progress(seconds=deadline.seconds, stage=stage))

        kind = HostedPlayer if HOST in solver.command else ProgramPlayer
        with deadline.run_here(tick) as heed:
            self._player: Player = kind(solver, start, seed, limit.seconds, heed, lead_in)
            tick()
            self._play()
        self.result = deadline.finish(self._result())

    def _play(self) -> None:
        try:
            self._play_every_game()
        except OverLimit as error:
            if self._failure:
                secret = self.referee.start.candidates[self._place]
                ending = f"; its run ended early, on the secret {secret}, since {error}"
                self._failure = self._failure._replace(reason=self._failure.reason + ending)
            else:
                self._note(error, self._place, self.referee.rows)
        except InputError as error:
            unloaded = Failure(printable(str(error)), None, (), None)
            self._failure, self._has_failed = self._failure or unloaded, True
        finally:
            self._player.end()

    def _play_every_game(self) -> None:
        referee, player = self.referee, self._player
        won: tuple[int, Rows] | None = None  # This is the previous game, if it was won.
        for place, secret in referee.secrets():
            self._place, is_fresh = place, not player.answers
            try:
                try:
                    referee.play(secret, player.guess)
                except StrayOutput as error:
                    if won:
                        referee.take_back(won[1])
                        self._note(error, *won)
                    referee.play(secret, player.guess)
                won = place, referee.rows
            except OverLimit:
                raise
            except StrategyError as error:
                won = None
                self._note(error, place, referee.rows)
                # A new process that ends before it has had any reply would do so in every game.
                if isinstance(error, Ended) and is_fresh and referee.rows == referee.start.rows:
                    break
        player.finish()

    def _note(self, error: StrategyError, place: int, rows: Rows) -> None:
        """Keep the failure that has the lowest secret."""
        self._has_failed |= not isinstance(error, OutOfTime)
        if self._failure is None or place < self._failed_place:
            secret = self.referee.start.candidates[place]
            self._failure = Failure(printable(str(error)), secret, rows, self._seed)
            self._failed_place = place

    def _result(self) -> Result:
        start, solved = self.referee.start, self.referee.solved
        if solved == start.remaining and not self._failure:
            result = self.referee.result()
        else:
            result = Result(position=start, status="failed" if self._has_failed else "unknown")
        seconds = round(self._player.seconds, 3)
        return replace(result, failure=self._failure, solved=solved, seconds=seconds)


def _replay(solver: Solver, position: Position) -> Result:
    """Grade a strategy file."""
    began = time.monotonic()
    failed = Result(position=position, status="failed", solved=0)
    try:
        tree = read_tree(solver.source, position.game, rows=position.rows)
        if tree.rows != position.rows:
            raise InputError("it starts in mid-game; give its rows")
    except (InputError, TooLargeError) as error:
        result = replace(failed, failure=Failure(printable(str(error)), None, (), None))
    except StrategyError as error:
        reason = f"{printable(str(error))}; so none of its games count"
        secret = error.secret or position.candidates[0]
        result = replace(failed, failure=Failure(reason, secret, position.rows, None))
    else:
        if verdict := verify(tree):
            result = replace(result_of(position, tree, verdict), solved=position.remaining)
        else:
            solved, failure = _losses(tree)
            result = replace(failed, solved=solved, failure=failure)
    return replace(result, seconds=round(time.monotonic() - began, 3))


def _losses(tree: Tree) -> tuple[int, Failure]:
    """Count the secrets that an invalid tree solves, and find the first that it does not."""

    def ask(rows: Rows) -> str:
        if (node := node_after(tree, rows)) is None:
            raise StrategyError("it has no next guess")
        if why_unplayable(tree.game, rows, node.guess):
            in_hard_mode = " in hard mode" * tree.game.is_legal(node.guess)
            raise StrategyError(f"its guess {node.guess} is not legal{in_hard_mode}")
        return node.guess

    referee, first = Referee(Position(tree.game, tree.rows)), None
    for secret in referee.start.candidates:
        try:
            referee.play(secret, ask)
        except StrategyError as error:
            first = first or Failure(printable(str(error)), secret, referee.rows, None)
    assert first
    return referee.solved, first
