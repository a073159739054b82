"""What `compare` answers, and the words for its results."""

from __future__ import annotations

import re
from collections.abc import Mapping

from keypeg._candidates.position import Position, reading_of
from keypeg._errors import StrategyError
from keypeg._model.game_rows import row_data, rows_text
from keypeg._notation import Reading
from keypeg._report import data
from keypeg._report.answer import Table
from keypeg._report.tables import Cell, Rows, without_empty_columns
from keypeg._search.result import RESULT_KEYS, Failure, Result
from keypeg._search.strategies import NAMED, OPTIMAL

_ROWS_QUOTED = 8  # A remark quotes at most this many rows of a lost game.


class Comparison(Table, dict[str, Result]):
    """What `compare` found for a `position`: a dict from each strategy's name to its `Result`."""

    def __init__(self, position: Position, json_names: Mapping[str, str]) -> None:
        super().__init__()
        self.position, self._json_names = position, json_names

    def _data(self) -> data.Data:
        reading, remaining = reading_of(self.position), self.position.remaining
        solvers_first = sorted(self.items(), key=lambda each: each[1].solved is None)
        answer = {
            **data.position(reading),
            "remaining": remaining,
            "strategies": [
                _strategy_data(self._json_names.get(name, name), result)
                for name, result in solvers_first
            ],
        }
        for first in failures_of(self)[:1]:
            error = StrategyError(first.reason, first.secret)
            answer |= data.no_strategy(reading, remaining, error)
        return answer

    def _rows(self) -> Rows:
        """The solvers come first, as they were given, and then the strategies, the worst first."""
        reading = reading_of(self.position)
        solvers, long = of_solvers(self), long_game(self)
        others = [(name, result) for name, result in finished(self) if result.solved is None]
        others += [
            each for each in self.items() if each[1].total is None and each[0] not in solvers
        ]
        longest = max((result.worst or 0 for result in self.values()), default=0)
        headings = ["strategy", "first", "total", "average", "worst", f"{long} or more"]
        headings += ["status", "solved", "of", "seconds", "first failure"]
        headings += [f"in {guesses}" for guesses in range(1, longest + 1)]
        headings += ["runs", "mean", "spread", "remark"]
        rows: Rows = [[*headings]]
        for name, result in [*solvers.items(), *others]:
            cells: dict[str, Cell] = {"strategy": name}
            if won := result.distribution:
                cells |= {"first": reading.spell(result.guess or ""), "total": result.total}
                cells |= {"average": result.average, "worst": result.worst}
                cells |= {f"in {n}": sum(won[n - 1 : n]) for n in range(1, longest + 1)}
                cells |= {
                    f"{long} or more": sum(won[long - 1 :]),
                    "runs": len(result.totals) or None,
                }
                cells |= {"mean": result.mean, "spread": result.spread}
            else:
                cells["remark"] = why_unfinished(reading, result)
            if result.solved is not None:
                cells |= {"status": status_of(result), "seconds": result.seconds}
                cells |= {"solved": result.solved, "of": result.position.remaining}
                cells.setdefault("remark", variation(result))
                cells["first failure"] = result.failure and result.failure.secret
            rows.append([cells.get(heading) for heading in headings])
        return without_empty_columns(rows)

    def _repr_svg_(self) -> str | None:
        return plot_of(self) if finished(self) else None


def failures_of(results: Comparison) -> list[Failure]:
    """How each solver failed. One that only ran out of time has not failed."""
    return [each.failure for each in results.values() if each.failure and each.status == "failed"]


def _strategy_data(name: str, result: Result) -> data.Data:
    failure = result.failure
    return {
        "name": name,
        **data.fields(result, f"{RESULT_KEYS} solved totals mean spread"),
        "seconds": None if result.solved is None else result.seconds,
        **{key: failure and getattr(failure, key) for key in ("reason", "secret", "seed")},
        "rows": failure and [*map(row_data, failure.rows)],
    }


def plot_of(results: Comparison) -> str:
    """Draw the solvers, then the unfinished strategies, and then the rest from the worst on."""
    from keypeg._report.plot import stacked_bars

    unfinished = [(name, result) for name, result in results.items() if not result.total]
    others = [each for each in [*unfinished, *finished(results)] if each[1].solved is None]
    shown, position = [*of_solvers(results).items(), *others], results.position
    title = f"Strategies for {position.game}" + f" after {position}" * bool(position.rows)
    return stacked_bars(
        title, [(_label(name, each), each.distribution or ()) for name, each in shown]
    )


def _label(name: str, result: Result) -> str:
    facts = [status_of(result)]
    if result.total:
        facts = [f"total {result.total}, {result.average:.4f} on average, {result.worst} at worst"]
    if result.solved is not None:
        facts.append(f"solved {solved_of(result)} in {time_of(result)}")
    return f"{name}{' (middle run)' * bool(result.totals)}: {', '.join(facts)}"


def finished(results: Comparison) -> list[tuple[str, Result]]:
    """The results that have totals, the worst first. An unproven optimum is "best found" here."""
    shown = [
        (name if result.proven else re.sub(f"^{OPTIMAL}(?=$|-within-)", "best found", name), result)
        for name, result in results.items()
        if result.total
    ]
    return sorted(shown, key=lambda each: -(each[1].total or 0))


def long_game(results: Comparison) -> int:
    """The number of guesses from which a game counts as long, which is 6 for 4x6.

    It is one more than the best worst case among keypeg's own strategies. The solvers count only if
    none of those is compared.
    """
    own = [result for name, result in results.items() if name in NAMED or name.startswith(OPTIMAL)]
    worsts = [result.worst for result in own or results.values() if result.worst]
    return min(worsts, default=0) + 1


def why_unfinished(reading: Reading, result: Result) -> str:
    if (failure := result.failure) is None:
        return "not finished"
    if failure.secret is None:
        return failure.reason
    rows = rows_text(reading.game, failure.rows[:_ROWS_QUOTED])
    rows += " ..." * (len(failure.rows) > _ROWS_QUOTED)
    when = f", after {rows}" if rows else ", at the start" * (failure.seed is not None)
    seed = f", with seed {failure.seed}" * bool(failure.seed)
    return f"{status_of(result)} on the secret {failure.secret}{when}{seed}: {failure.reason}"


def of_solvers(results: Mapping[str, Result]) -> dict[str, Result]:
    """The solvers' results, in the order in which they were given."""
    return {name: result for name, result in results.items() if result.solved is not None}


def status_of(result: Result) -> str:
    if result.failure is None:
        return "solved" if result.total else "not finished"
    if result.failure.secret is None:
        return "not loaded"
    return "failed" if result.status == "failed" else "timed out"


def variation(result: Result) -> str | None:
    """A remark on a solver that won every game, if its total is not that of one fixed strategy."""
    if result.total and not result.totals and result.tree is None:
        return "its guess after the same rows differs from game to game"
    return None


def solved_of(result: Result) -> str:
    return f"{result.solved:,} of {result.position.remaining:,}"


def time_of(result: Result) -> str:
    return f"{result.seconds:.2f} s"
