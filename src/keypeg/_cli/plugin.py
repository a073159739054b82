"""`--strategy` for the commands that follow one strategy."""

from __future__ import annotations

import os
import sys

from keypeg import STRATEGIES, Strategy


def load_strategy(name: str) -> str | Strategy:
    """Load a function from a Python file, a module or a strategy file. A built-in name is kept."""
    if name in STRATEGIES:
        return name
    from keypeg._search.solvers.functions import Following, LoadedFunction

    if os.path.isfile(name) and not name.endswith(".py"):
        return Following(name)
    return LoadedFunction(name, prints=sys.stderr)  # Standard output is for the answer.
