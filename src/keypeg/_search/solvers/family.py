"""A solver's process and those that it starts, which all end together."""

from __future__ import annotations

import contextlib
import os
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence

import psutil

# The guard waits for its input to close, which happens even if keypeg is killed. It then ends every
# process in its group.
_GUARD = "/bin/sh", "-c", "read line; kill -s KILL 0"


class Family:
    """Starts a command, and keeps track of the processes that it starts in turn.

    On POSIX they share a process group, which also shields them from Ctrl-C. On Windows they can
    only be found as descendants, which misses a process whose parent ended before it was seen.
    """

    def __init__(self, command: Sequence[str], variables: Mapping[str, str]) -> None:
        pipe = subprocess.PIPE
        self._guard = None
        self._seen: set[psutil.Process] = set()
        if os.name == "posix":
            self._guard = subprocess.Popen(_GUARD, stdin=pipe, process_group=0)
        try:
            self.head = subprocess.Popen(
                command,
                stdin=pipe,
                stdout=pipe,
                stderr=pipe,
                env=variables,
                process_group=self._guard.pid if self._guard else None,
            )
        except OSError:
            self._end_group()
            raise

    def holds_over(self, most: int) -> bool:
        """Whether the processes together take over this many bytes of memory."""
        members = self._members()

        def total(bytes_of: Callable[[psutil.Process], int]) -> int:
            sizes = []
            for member in members:
                with contextlib.suppress(psutil.Error):
                    sizes.append(bytes_of(member))
            return sum(sizes)

        # The quick sum counts a shared page once for each process that has it, so on Linux a sum
        # that is over the limit is checked by a slower and exact one.
        is_over = total(lambda member: member.memory_info().rss) > most
        if is_over and len(members) > 1 and sys.platform == "linux":
            return total(lambda member: member.memory_full_info().pss) > most
        return is_over

    def end(self) -> None:
        for member in self._members():
            with contextlib.suppress(psutil.Error):
                member.kill()
        self._end_group()
        self.head.wait()

    def _members(self) -> set[psutil.Process]:
        if self.head.poll() is None:
            with contextlib.suppress(psutil.Error):
                head = psutil.Process(self.head.pid)
                self._seen |= {head, *head.children(recursive=True)}
        self._seen = {member for member in self._seen if member.is_running()}
        return self._seen

    def _end_group(self) -> None:
        if guard := self._guard:
            self._guard = None
            guard.communicate()
