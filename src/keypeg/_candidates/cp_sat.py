"""The rows as a model for CP-SAT, from OR-Tools. Only the extra named `huge` installs it."""

import itertools
from collections import Counter
from collections.abc import Iterator, Sequence

from ortools.sat.python import cp_model

from keypeg._deadline import Deadline
from keypeg._model.game import Game
from keypeg._model.rows import Row

_ENOUGH = 40  # The search stops at this many codes, which are enough to choose a guess from.
_FOREVER = 1e9  # These seconds stand for no time limit.
_sum = cp_model.LinearExpr.sum


class _Board:
    """A model of the secret. `places[peg][symbol]` says whether that peg has that symbol."""

    def __init__(self, game: Game) -> None:
        self.rule, self.symbols = game.rule, game.symbols
        self.model = model = cp_model.CpModel()
        self.places = [
            {symbol: model.new_bool_var("") for symbol in game.symbols} for _ in range(game.pegs)
        ]
        for place in self.places:
            model.add_exactly_one(place.values())
        if not game.leading_zero:
            model.add(self.places[0]["0"] == 0)

        # has[symbol][k] says that the secret has the symbol more than k times.
        most = game.pegs if game.repeats else 1
        self.has = {
            symbol: [model.new_bool_var("") for _ in range(most)] for symbol in game.symbols
        }
        for symbol, steps in self.has.items():
            model.add(_sum(steps) == _sum([place[symbol] for place in self.places]))
            for lower, higher in itertools.pairwise(steps):
                model.add_implication(higher, lower)
        model.add(_sum([step for steps in self.has.values() for step in steps]) == game.pegs)

    def add(self, row: Row) -> list[cp_model.Constraint]:
        """Require the secret to fit the row, and return the constraints that say so."""
        guess, (placed, common) = row.guess, self.rule.told(row.reply)
        if row.reply.slots:
            return [self.model.add(fact) for fact in self._slot_facts(guess, row.reply.slots)]
        pegs = [(place, symbol) for place, symbol in enumerate(guess) if symbol in self.symbols]
        blacks = _sum([self.places[peg][color] for peg, color in pegs])
        added = [self.model.add(blacks < len(guess) if placed is None else blacks == placed)]
        if common is not None:
            counts = Counter(symbol for _, symbol in pegs)
            matches = [step for color, count in counts.items() for step in self.has[color][:count]]
            added.append(self.model.add(_sum(matches) == common))
        return added

    def _slot_facts(
        self, guess: str, slots: str
    ) -> Iterator[cp_model.BoundedLinearExpression | bool]:
        """The secret has a color at least as often as the reply marks it green or yellow. If a peg
        of that color is gray, the secret has it exactly that often."""
        for color in dict.fromkeys(guess):
            marks = {peg: slots[peg] for peg, symbol in enumerate(guess) if symbol == color}
            in_order = "".join(marks.values()).replace("g", "")
            if color not in self.symbols:
                yield set(marks.values()) == {"-"}
                continue
            yield "-y" not in in_order  # Yellows go from the left.
            yield from (self.places[peg][color] == (mark == "g") for peg, mark in marks.items())
            held, marked = _sum(self.has[color]), len(marks) - in_order.count("-")
            yield held == marked if "-" in in_order else held >= marked


class _Collector(cp_model.CpSolverSolutionCallback):
    def __init__(self, board: _Board) -> None:
        super().__init__()
        self.board = board
        self.codes: set[bytes] = set()

    def on_solution_callback(self) -> None:
        chosen = (
            [self.boolean_value(choice) for choice in place.values()] for place in self.board.places
        )
        self.codes.add(bytes(choices.index(True) for choices in chosen))
        if len(self.codes) >= _ENOUGH:
            self.stop_search()


def _solver(deadline: Deadline) -> cp_model.CpSolver:
    solver = cp_model.CpSolver()
    solver.parameters.max_time_in_seconds = min(deadline.seconds_left, _FOREVER)
    solver.parameters.catch_sigint_signal = False  # It would never put Python's handler back.
    solver.parameters.num_workers = 1
    solver.parameters.cp_model_presolve = False
    solver.parameters.cp_model_probing_level = 0
    solver.parameters.symmetry_level = 0
    return solver


def find(game: Game, rows: Sequence[Row], deadline: Deadline) -> tuple[list[bytes], bool]:
    """Return some codes that fit, in ascending order, and whether there are no others."""
    board = _Board(game)
    for row in rows:
        if deadline.due():
            return [], False
        board.add(row)
    solver, collector = _solver(deadline), _Collector(board)
    solver.parameters.enumerate_all_solutions = True
    status = deadline.run(lambda: solver.solve(board.model, collector), halt=solver.stop_search)
    complete = status in (cp_model.OPTIMAL, cp_model.INFEASIBLE) and len(collector.codes) < _ENOUGH
    return sorted(collector.codes), complete


def conflict(game: Game, rows: Sequence[Row], deadline: Deadline) -> list[int]:
    """Given that no code fits, return the indexes of some rows that are enough to show it."""
    board, every = _Board(game), list(range(len(rows)))
    switches = [board.model.new_bool_var("") for _ in rows]
    for row, switch in zip(rows, switches, strict=True):
        if deadline.due():
            return every
        for constraint in board.add(row):
            constraint.only_enforce_if(switch)
    board.model.add_assumptions(switches)
    solver = _solver(deadline)
    status = deadline.run(lambda: solver.solve(board.model), halt=solver.stop_search)
    if status != cp_model.INFEASIBLE:
        return every
    core = set(solver.sufficient_assumptions_for_infeasibility())
    return [index for index in every if switches[index].index in core]
