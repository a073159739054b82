"""How much memory there is, so that a request that cannot fit is refused before it starts."""

from __future__ import annotations

import contextlib
import functools
import os
import re
import sys

from keypeg._io import cgroups
from keypeg._model.errors import TooLargeError
from keypeg._model.messages import Remedy

USABLE = 0.75  # Of a limit.
DEFAULT_LIMIT = 512 << 20  # For a whole search.
PYTHON = 24 << 20  # What the process takes before any search.
_LEAST_TABLE_SHARE, _MOST_LEAST_TABLE = 1 / 16, 16 << 20  # Of a limit that leaves no room.
_IN_BROWSER = 256 << 20  # A page is told of no limit, and a phone ends one that takes much more.

# Version 2 has the first two: past memory.high, a process is slowed almost to a halt.
_LIMIT_FILES = "memory.max", "memory.high", "memory.limit_in_bytes"
_NO_LIMIT = 1 << 62  # Version 1 writes a number above this for none.


@functools.cache
def available() -> int:
    """Bytes that keypeg may use: most of the least that the machine, a cgroup or ulimit allows."""
    if sys.platform == "win32":
        return int(physical() * USABLE)
    if sys.platform == "emscripten":
        return _IN_BROWSER
    import resource

    limits = [physical(), *group_limits().values()]
    limits += [resource.getrlimit(kind)[0] for kind in (resource.RLIMIT_AS, resource.RLIMIT_DATA)]
    return int(min(limit for limit in limits if limit > 0) * USABLE)


def physical() -> int:
    """The machine's memory."""
    if sys.platform == "win32":
        import psutil

        return int(psutil.virtual_memory().total)
    return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")


def group_limits() -> dict[int, int]:
    """The limit of each cgroup that this process is in, by its folder's inode.

    The inode is the same for all of a group's processes, whatever path each of them sees.
    """
    limits = {}
    for folder in cgroups.folders("memory"):
        texts = [cgroups.read(folder, name) for name in _LIMIT_FILES]
        # In version 1 this also covers the ancestors that a container hides.
        statistics = cgroups.read(folder, "memory.stat")
        texts += re.findall(r"^hierarchical_memory_limit (.*)", statistics, re.M)
        numbers = [int(text) for text in texts if text.isdecimal()]
        if least := min((number for number in numbers if 0 < number < _NO_LIMIT), default=0):
            with contextlib.suppress(OSError):
                limits[os.stat(folder).st_ino] = least
    return limits


def table_bytes(limit: int | None, rest: float) -> int:
    """What a limit leaves for a search's table, beside the `rest` of it.

    A limit that leaves no room gives the smallest table. The default grows with a large game.

    >>> [table_bytes(512 << 20, rest << 20) >> 20 for rest in (112, 2000)]
    [400, 16]
    >>> [table_bytes(None, rest << 20) >> 20 for rest in (112, 2000)]
    [400, 500]
    """
    if limit is None:
        return int(min(max(DEFAULT_LIMIT - rest, rest / 4), DEFAULT_LIMIT))
    return int(max(limit - rest, min(_LEAST_TABLE_SHARE * limit, _MOST_LEAST_TABLE), 1))


def format_bytes(count: float) -> str:
    """In the units that a memory limit is given in, where 1 GB is 1024 MB."""
    import humanize

    return humanize.naturalsize(count, binary=True).replace(".0 ", " ").replace("iB", "B")


def require(needed: float, what: str, instead: str | Remedy) -> None:
    if needed > available():
        raise TooLargeError(
            f"{what} is too large: it needs about {format_bytes(needed)} of memory, and "
            f"{format_bytes(available())} can be used here",
            remedy=Remedy(instead) if isinstance(instead, str) else instead,
        )
