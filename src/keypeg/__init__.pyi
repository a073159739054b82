"""The public names. Type checkers and lazy_loader both read this list."""

from ._audit import Audit as Audit, LeafGroup as LeafGroup, audit as audit
from ._candidates.deadend import ContradictionError as ContradictionError
from ._candidates.position import Position as Position
from ._candidates.repairs import OtherRule as OtherRule, Repair as Repair
from ._coach.codemaker import adversary_reply as adversary_reply, random_secret as random_secret
from ._coach.explain import Explanation as Explanation, explain as explain
from ._coach.hint import hint as hint
from ._coach.hint.answer import Alternative as Alternative, Hint as Hint
from ._coach.puzzle.check import (
    Mend as Mend,
    PuzzleCheck as PuzzleCheck,
    check_puzzle as check_puzzle,
)
from ._coach.puzzle.make import (
    Puzzle as Puzzle,
    daily_puzzle as daily_puzzle,
    make_puzzle as make_puzzle,
)
from ._coach.puzzle.sheet import PuzzleSheet as PuzzleSheet, make_sheet as make_sheet
from ._coach.review import review as review
from ._coach.review.annotate import annotate as annotate
from ._coach.review.answer import Annotation as Annotation, Move as Move, Review as Review
from ._coach.steps import Deduction as Deduction, Step as Step, deduce as deduce
from ._coach.why import Why as Why
from ._formats import (
    FORMATS as FORMATS,
    format_tree as format_tree,
    parse_tree as parse_tree,
    read_tree as read_tree,
    write_tree as write_tree,
)
from ._errors import (
    IllegalError as IllegalError,
    InputError as InputError,
    Interrupted as Interrupted,
    KeypegError as KeypegError,
    MalformedError as MalformedError,
    StrategyError as StrategyError,
    TooLargeError as TooLargeError,
)
from ._errors.messages import Note as Note, Remedy as Remedy
from ._errors.questions import Question as Question
from ._model.rows import Reply as Reply, Row as Row
from ._model.game import Game as Game
from ._model.tree import Node as Node, Tree as Tree
from ._model.verify import Verdict as Verdict, verify as verify
from ._notation import Reading as Reading, read_rows as read_rows
from ._search.book import best_known as best_known
from ._search.compare import compare as compare
from ._search.comparison import Comparison as Comparison
from ._search.goal import Goal as Goal, Limit as Limit
from ._search.rank import RankedGuess as RankedGuess, Ranking as Ranking, rank as rank
from ._search.result import (
    Failure as Failure,
    Progress as Progress,
    ProofEstimate as ProofEstimate,
    Result as Result,
)
from ._search.solve import (
    build_tree as build_tree,
    estimate_proof as estimate_proof,
    solve as solve,
)
from ._search.solvers import Solver as Solver
from ._search.strategies import STRATEGIES as STRATEGIES, Strategy as Strategy
from ._search.value import value as value
from ._search.value.answer import (
    GameValue as GameValue,
    MixedStrategy as MixedStrategy,
    SecretClass as SecretClass,
)

__version__: str
