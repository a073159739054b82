"""What a search answers, while it runs and at its end."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from keypeg import _core
from keypeg._candidates.codec import codec_for
from keypeg._candidates.position import Position, reading_of
from keypeg._errors import TooLargeError
from keypeg._errors.messages import Note, Remedy
from keypeg._io import memory
from keypeg._model.rows import Row
from keypeg._model.tree import MAX_DEPTH, Tree
from keypeg._report import data
from keypeg._report.answer import Answer
from keypeg._search.goal import finite

if TYPE_CHECKING:
    from keypeg._model.verify import Verdict
    from keypeg._search.book import BookMove
    from keypeg._search.session import Session

TREE_BYTES = 450  # A tree takes this much for each secret, as Python objects and then as text.
RESULT_KEYS = "status guess total average worst distribution lower_bound proven"
_DRAWN_DEPTH = 2  # A notebook draws a tree this many guesses deep.
_MOST_DRAWN = 100_000  # A tree for more secrets takes seconds to make, so it is not drawn.


@dataclass(frozen=True, kw_only=True)
class Progress:
    """How far a search has come after `seconds`, and in words, the `stage` that it is at.

    The least total, or worst case by the objective, is from `lower_bound` to `upper_bound`.
    `seconds_left` is a rough estimate for the proof, and `out_of_reach` says that it is over a
    week, so the search mostly improves its strategy. `warnings` are about memory and workers. A
    search with a checkpoint or a scheduler also has the `core_seconds` of work in all its runs.
    """

    seconds: float
    stage: str
    upper_bound: int | None = None
    lower_bound: int | None = None
    nodes: int = 0
    out_of_reach: bool = False
    core_seconds: float | None = None
    seconds_left: float | None = None
    warnings: tuple[str, ...] = ()


Watcher = Callable[[Progress], object]


def report(progress: Watcher | None, session: Session, stage: str, **figures: Any) -> None:
    """Tell the watcher, if there is one, what stage the session is at."""
    if progress:
        progress(Progress(seconds=session.seconds, stage=stage, **figures))


def widening_stage(width: int) -> str:
    return f"trying {width} guess{'es' * (width > 1)} at each position"


@dataclass(frozen=True, kw_only=True)
class ProofEstimate(Answer):
    """About how many `core_seconds` a proof would take here, or `None` if the sample was too thin.

    `complete` says that the sample was finished; if not, more seconds give a better figure.
    `lower_bound` and `upper_bound` are what was learned on the way.
    """

    core_seconds: float | None
    complete: bool
    upper_bound: int | None
    lower_bound: int | None
    _position: Position = field(repr=False, compare=False)
    _objective: str = field(repr=False, compare=False)

    def _data(self) -> data.Data:
        return {
            **dict.fromkeys(RESULT_KEYS.split()),
            "status": "unknown" if self.core_seconds is None else "estimated",
            "lower_bound": self.lower_bound,
            "proven": False,
            **data.board(reading_of(self._position)),
            "estimate": data.fields(self, "core_seconds complete upper_bound lower_bound"),
            "remaining": self._position.remaining,
            "strategy": "optimal",
            "objective": self._objective,
        }


class LazyTree:
    """Makes a tree from the core's plan only when it is asked for, since a large one takes long."""

    def __init__(
        self, position: Position, strategy: Callable[[], _core.Plan] | Tree, depth: int = 0
    ) -> None:
        self._position, self._strategy, self._depth = position, strategy, depth

    def get(self) -> Tree:
        position, strategy, depth = self._position, self._strategy, self._depth
        if not isinstance(strategy, Tree):
            require_tree_room(position)
            if depth > MAX_DEPTH:
                raise TooLargeError(
                    f"the strategy is {depth:,} guesses deep, and a tree holds up to {MAX_DEPTH}"
                )
            root = codec_for(position.game).node(strategy())
            self._strategy = strategy = Tree(position.game, root, rows=position.rows)
        return strategy

    def __reduce__(self) -> tuple[object, ...]:
        return LazyTree, (self._position, self.get())


class Failure(NamedTuple):
    """Why a solver has no result: it failed or timed out on this `secret`, after these `rows`, in
    the run with this `seed`. There is no `secret` if the solver could not be loaded."""

    reason: str
    secret: str | None
    rows: tuple[Row, ...]
    seed: int | None


@dataclass(frozen=True, kw_only=True)
class Result(Answer):
    """A strategy for a position, or why there is none.

    `status` is `"solved"`, `"impossible"` (nothing keeps the cap) or `"unknown"` (time ran out).
    Counts run from the position on, and `distribution` has the secrets won in 1, 2, ... guesses.
    In a game with weights, a secret counts as often as its weight, both there and in the `total`.
    A game that is already won is solved with a total of 0, and has no `guess` and no `tree`.

    No strategy for the goal does better than `lower_bound`, which bounds the total, or the worst
    case if that is the objective. `proven` means that a complete search showed the strategy to be
    the best, or the goal to be impossible.

    The work done is in `nodes` (positions whose guesses were tried), `scores` (guesses scored
    against secrets) and, with a checkpoint or a scheduler, the `core_seconds` of every run.

    With a checkpoint, `has_evidence` says whether the file holds the evidence for its lower bounds,
    which those from a version 1 file lack. `kept_nothing` says that the run ended before it could
    add anything to the file.

    `solve` records the `strategy` and `objective` that it was asked for, and its `seconds`.

    In `compare`, a `Solver` has the number of secrets that it `solved`, and the `seconds` that it
    took. It may be `"failed"`; then, and if it timed out, it has its first `failure`. A randomized
    one has the `totals` of all its runs, and the rest is of the run with the middle one. One that
    varies its guess after the same rows has no `tree`, and its `guess` is its commonest opening.
    """

    position: Position
    status: Literal["solved", "impossible", "unknown", "failed"]
    guess: str | None = None
    total: int | None = None
    worst: int | None = None
    distribution: tuple[int, ...] | None = None
    lower_bound: int | None = None
    proven: bool = False
    nodes: int = field(default=0, compare=False)
    scores: int = field(default=0, compare=False)
    core_seconds: float | None = field(default=None, compare=False)
    has_evidence: bool | None = field(default=None, compare=False)
    kept_nothing: bool = field(default=False, compare=False)
    strategy: str | None = field(default=None, compare=False)
    objective: str = field(default="total", compare=False)
    seconds: float | None = field(default=None, compare=False)
    solved: int | None = field(default=None, compare=False)
    failure: Failure | None = None
    totals: tuple[int, ...] = ()
    _tree: LazyTree | None = field(default=None, repr=False, compare=False)
    _book_move: BookMove | None = field(default=None, repr=False, compare=False)

    @property
    def average(self) -> float | None:
        """The guesses still needed, on average: the total over the candidates' weight.

        It is `None` without a total, or if the game goes on and no candidate weighs anything.
        """
        if self.position.won and self.total == 0:
            return 0.0
        if self.total is None or not self.position.weight:
            return None
        return self.total / self.position.weight

    @property
    def mean(self) -> float | None:
        """The mean of a randomized solver's totals."""
        return sum(self.totals) / len(self.totals) if self.totals else None

    @property
    def spread(self) -> float | None:
        """The sample standard deviation of a randomized solver's totals."""
        import statistics

        return statistics.stdev(self.totals) if self.totals else None

    @property
    def tree(self) -> Tree | None:
        """The strategy itself."""
        return self._tree.get() if self._tree else None

    def _data(self) -> data.Data:
        work = "strategy objective nodes scores seconds core_seconds has_evidence kept_nothing"
        reading = reading_of(self.position)
        return {
            **data.fields(self, RESULT_KEYS),
            **data.board(reading),
            "notes": [*reading.notes, *notes_on(self)],
            "remaining": self.position.remaining,
            **data.fields(self, work),
        }

    def _repr_svg_(self) -> str | None:
        from keypeg._formats import format_tree

        is_drawable = self.position.game.rule.has_pegs and self.position.remaining <= _MOST_DRAWN
        tree = self.tree if is_drawable else None
        return format_tree(tree, "svg", depth=_DRAWN_DEPTH) if tree else None


def notes_on(result: Result) -> Iterator[str]:
    """Warnings about the search's checkpoint, and any better total that the book knows of."""
    if result.has_evidence is False:
        yield (
            "The checkpoint has lower bounds with no evidence, so they are taken on trust. That "
            "happens with a file of version 1, and with a very large position. If this file is "
            "just old, a run with a new file will keep the evidence."
        )
    if result.kept_nothing:
        yield Note(
            "This run kept nothing, because it ended before any step of the proof was finished.",
            remedy=Remedy("give each run more {}, or set no limit", seconds=None),
        )
    if move := result._book_move:  # noqa: SLF001
        guess = reading_of(result.position).spell(move.guess)
        yield (
            f"By keypeg's book of earlier results, consistent play from {guess} can reach a total "
            f"of {move.total}. The book has only that figure, and not the strategy."
        )


def with_strategy(
    result: Result,
    guess: str,
    won: tuple[int, ...],
    strategy: Callable[[], _core.Plan] | Tree | None,
) -> Result:
    """Add a strategy's figures to a result. `won` is the weight that it wins in 1, 2, ... guesses.

    The `strategy` is a tree, or a function that makes its plan. A solver that varies has neither.
    """
    return replace(
        result,
        status="solved",
        guess=guess,
        total=sum(turn * weight for turn, weight in enumerate(won, 1)),
        worst=len(won),
        distribution=won,
        _tree=LazyTree(result.position, strategy, len(won)) if strategy else None,
    )


def search_result(
    session: Session, plan: _core.Plan | None, lower: int | None, *, proven: bool
) -> Result:
    """The result of a search that has found this plan, if any, and this lower bound, if any."""
    result = Result(
        position=session.position,
        status="impossible" if lower == _core.NEVER else "unknown",
        lower_bound=None if lower is None else finite(lower),
        proven=proven,
        nodes=session.nodes,
        scores=session.scores,
    )
    if plan is None:
        return result
    won = tuple(plan.distribution(weighted=True))
    return with_strategy(result, session.codec.decode(plan.guess), won, lambda: plan)


def result_of(position: Position, tree: Tree, verdict: Verdict) -> Result:
    """The result for a stored tree that has been verified. The tree may use other symbols."""
    assert verdict.distribution
    guess = tree.root.guess.translate(str.maketrans(tree.game.symbols, position.game.symbols))
    solved = Result(position=position, status="solved")
    return with_strategy(solved, guess, verdict.distribution, tree)


def require_tree_room(position: Position) -> None:
    what = f"the tree for {position.remaining:,} secrets"
    memory.require(position.remaining * TREE_BYTES, what, "solve without saving it, or add rows")
