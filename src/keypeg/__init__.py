"""A Mastermind solver and coach.

>>> import keypeg
>>> keypeg.hint(keypeg.Position.parse("1122=1b1w")).total
718

The names in `__all__` are the public interface. Every module is private.
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"

# Names are imported on first use. That keeps start-up short, and the checkers free of the core.
_HOMES = {
    "_audit": ("Audit", "LeafGroup", "audit"),
    "_book": ("best_known",),
    "_coach.explain": ("Explanation", "explain"),
    "_coach.review": ("Move", "Review", "review"),
    "_notation": ("Reading", "read_rows"),
    "_coach.hint": ("Alternative", "Hint", "hint"),
    "_deadend": ("ContradictionError", "OtherRule", "Repair"),
    "_errors": (
        "IllegalError",
        "InputError",
        "Interrupted",
        "KeypegError",
        "MalformedError",
        "StrategyError",
        "TooLargeError",
    ),
    "_formats": ("FORMATS", "format_tree", "parse_tree", "read_tree", "write_tree"),
    "_position": ("Position",),
    "_rank": ("RankedGuess", "rank"),
    "_rows": ("Reply", "Row"),
    "_rules": ("Game",),
    "_solve": ("build_tree", "compare", "estimate_proof", "solve"),
    "_search.goal": ("Goal", "Limit"),
    "_search.result": ("Progress", "ProofEstimate", "Result"),
    "_strategies": ("STRATEGIES", "Strategy"),
    "_tree": ("Node", "Tree"),
    "_verify": ("Verdict", "verify"),
}

__all__ = [
    "FORMATS",
    "STRATEGIES",
    "Alternative",
    "Audit",
    "ContradictionError",
    "Explanation",
    "Game",
    "Goal",
    "Hint",
    "IllegalError",
    "InputError",
    "Interrupted",
    "KeypegError",
    "LeafGroup",
    "Limit",
    "MalformedError",
    "Move",
    "Node",
    "OtherRule",
    "Position",
    "Progress",
    "ProofEstimate",
    "RankedGuess",
    "Reading",
    "Repair",
    "Reply",
    "Result",
    "Review",
    "Row",
    "Strategy",
    "StrategyError",
    "TooLargeError",
    "Tree",
    "Verdict",
    "audit",
    "best_known",
    "build_tree",
    "compare",
    "estimate_proof",
    "explain",
    "format_tree",
    "hint",
    "parse_tree",
    "rank",
    "read_rows",
    "read_tree",
    "review",
    "solve",
    "verify",
    "write_tree",
]

if TYPE_CHECKING:
    from keypeg._audit import Audit, LeafGroup, audit
    from keypeg._book import best_known
    from keypeg._coach.explain import Explanation, explain
    from keypeg._coach.hint import Alternative, Hint, hint
    from keypeg._coach.review import Move, Review, review
    from keypeg._deadend import ContradictionError, OtherRule, Repair
    from keypeg._errors import (
        IllegalError,
        InputError,
        Interrupted,
        KeypegError,
        MalformedError,
        StrategyError,
        TooLargeError,
    )
    from keypeg._formats import FORMATS, format_tree, parse_tree, read_tree, write_tree
    from keypeg._notation import Reading, read_rows
    from keypeg._position import Position
    from keypeg._rank import RankedGuess, rank
    from keypeg._rows import Reply, Row
    from keypeg._rules import Game
    from keypeg._search.goal import Goal, Limit
    from keypeg._search.result import Progress, ProofEstimate, Result
    from keypeg._solve import build_tree, compare, estimate_proof, solve
    from keypeg._strategies import STRATEGIES, Strategy
    from keypeg._tree import Node, Tree
    from keypeg._verify import Verdict, verify
else:

    def __getattr__(name: str) -> object:
        for module, names in _HOMES.items():
            if name in names:
                globals()[name] = getattr(_import_module(f"keypeg.{module}"), name)
                return globals()[name]
        raise AttributeError(f"module 'keypeg' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
