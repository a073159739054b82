"""How much memory there is, so that a request that cannot fit is refused before it starts."""

import contextlib
import functools
import os
import re
import sys

from keypeg._errors import TooLargeError
from keypeg._errors.messages import Remedy
from keypeg._io import cgroups

USABLE = 0.75  # keypeg uses this share of a limit, and leaves the rest for the system.
DEFAULT_LIMIT = 512 << 20  # A whole search takes this much, unless it is given another limit.
PYTHON = 24 << 20  # The process takes this much before any search starts.
# If a limit leaves no room for a search's table, the table gets this share of it, up to this size.
_FALLBACK_SHARE, _FALLBACK_BYTES = 1 / 16, 16 << 20
_IN_BROWSER = 256 << 20  # A browser reports no limit, but phones close much larger pages.

# Cgroups version 2 has the first two. Above memory.high, a process is slowed almost to a halt.
_LIMIT_FILES = "memory.max", "memory.high", "memory.limit_in_bytes"
_NO_LIMIT = 1 << 62  # When there is no limit, version 1 writes a number above this.
_M_MMAP_THRESHOLD = -3  # This constant is from glibc's malloc.h.
_RETURNED_AT_ONCE = 128 << 10  # A freed block of so many bytes goes straight back to the system.
_UNITS = "bytes", "KB", "MB", "GB", "TB", "PB", "EB"


@functools.cache
def available() -> int:
    """The bytes that keypeg may use, under the tightest of the machine, its cgroups and ulimit."""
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
    """The bytes that a limit leaves for a search's table, after the `rest` of the search.

    With no limit, a large game gets a table that is a quarter of the rest, up to `DEFAULT_LIMIT`.

    >>> [table_bytes(512 << 20, rest << 20) >> 20 for rest in (112, 2000)]
    [400, 16]
    >>> [table_bytes(None, rest << 20) >> 20 for rest in (112, 2000)]
    [400, 500]
    """
    if limit is None:
        return int(min(max(DEFAULT_LIMIT - rest, rest / 4), DEFAULT_LIMIT))
    return int(max(limit - rest, min(_FALLBACK_SHARE * limit, _FALLBACK_BYTES), 1))


def return_freed(*, from_now_on: bool = False) -> None:
    """Give freed memory back to the system. Otherwise glibc keeps blocks of up to 32 MB.

    With `from_now_on`, the whole process also gives back each large block as soon as it is freed.
    """
    if sys.platform == "linux":
        import ctypes

        with contextlib.suppress(AttributeError):  # Other C libraries lack these functions.
            library = ctypes.CDLL(None)
            if from_now_on:
                library.mallopt(_M_MMAP_THRESHOLD, _RETURNED_AT_ONCE)
            library.malloc_trim(0)


def format_bytes(count: float) -> str:
    """A size in the units that a memory limit is given in, where 1 GB is 1024 MB.

    >>> [format_bytes(count) for count in (900, 64 << 20, 3 << 29)]
    ['900 bytes', '64 MB', '1.5 GB']
    """
    power = min(max(int(count).bit_length() - 1, 0) // 10, len(_UNITS) - 1)
    return f"{round(count / 1024**power, 1):g} {_UNITS[power]}"


def require(needed: float, what: str, instead: str | Remedy) -> None:
    """Refuse `what` if it needs too many bytes, and say what to do `instead`."""
    if needed > available():
        raise TooLargeError(
            f"{what} is too large: it needs about {format_bytes(needed)} of memory, and "
            f"{format_bytes(available())} can be used here",
            remedy=Remedy(instead) if isinstance(instead, str) else instead,
        )
