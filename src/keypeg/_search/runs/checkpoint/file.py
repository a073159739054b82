"""The checkpoint file, which has a header and then one fact on each line.

Any run of whole lines from the start is a valid checkpoint, so a write that is cut short loses only
its own facts. Now and then the file is replaced, atomically, by a compact one.
"""

from __future__ import annotations

import contextlib
import json
import os
import re
import time
import zlib
from collections.abc import Iterable
from itertools import chain
from typing import BinaryIO

import keypeg
from keypeg._candidates.position import Position
from keypeg._errors import InputError, MalformedError, quote
from keypeg._io import files, locks, memory
from keypeg._io.lines import checked_line
from keypeg._model.game_data import format_level, game_data
from keypeg._model.game_rows import row_data
from keypeg._search.runs.checkpoint.reader import Damage, Reader
from keypeg._search.runs.checkpoint.writer import Fact, Writer
from keypeg._search.runs.proof import ProofNode, Roots

NAME = "keypeg-checkpoint"
VERSION = 2
# Versions 3 and 4 are the same format, for games that an earlier keypeg does not know.
_LAST_VERSION = 4

_SYNC_SECONDS = 5  # A write waits for the disk only this often, since waiting is slow.
_GROWTH = 1.5  # The file is compacted at this many times its compact size, plus `_SHORT` bytes.
_SHORT = 1 << 16
_MEMORY_PER_BYTE = 60  # A parsed line takes about this many times its length in memory.
_LINE_START = re.compile(rb"[0-9a-f]{8} \{")


class Checkpoint:
    """As a context, it holds the lock, reads the file into `roots`, and compacts the file."""

    def __init__(self, path: files.FilePath, position: Position, goal: Fact, roots: Roots) -> None:
        self.name = files.name_of(path)
        if os.fspath(path).lower().endswith(".xz"):
            raise InputError(
                f"a run cannot add to a packed checkpoint, so unpack {self.name} with xz -d, or "
                "choose a name that does not end in .xz"
            )
        files.check_writable(path)
        self.path = os.path.realpath(path)
        if os.path.exists(self.path) and not os.path.isfile(self.path):
            raise InputError(f"the checkpoint {self.name} is not a plain file")
        self.roots = roots
        self._writer = Writer(position, roots)
        self._reader = Reader(position, roots)
        about = {"game": game_data(position.game), "rows": [row_data(row) for row in position.rows]}
        version = VERSION + format_level(position.game)
        self.header = json.loads(
            json.dumps({"format": NAME, "version": version, **about, "goal": goal})
        )
        self.seconds = 0.0  # This is the processor time of all runs.
        self._lock = contextlib.ExitStack()
        self._writers = {keypeg.__version__}  # These versions of keypeg have written to the file.
        self._size = self._shortest = 0
        self._compact = False  # Whether nothing has been added since the file was compacted.
        self._synced = time.monotonic()

    def __enter__(self) -> Checkpoint:
        self._lock.enter_context(locks.hold(self.path, f"the checkpoint {self.name}"))
        try:
            files.restore_draft(self.path)
            self.read()
            files.remove_drafts(self.path)
            if self._compact:
                self._writer.mark_saved()
                self._size = self._shortest = os.path.getsize(self.path)
            else:
                self._rewrite()
        except BaseException:
            self._lock.close()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        with contextlib.suppress(InputError):
            if not self._compact and all(node.sound for _, node in self.roots.walk()):
                self._check_unchanged()
                self._shorten()
        self._lock.close()

    def add(self, root: ProofNode, nodes: Iterable[ProofNode], seconds: float) -> None:
        """Append the new facts about these nodes, and the `seconds` of all runs so far."""
        self.seconds, self._compact = seconds, False
        facts = [*self._writer.changes(root, nodes), {"seconds": round(seconds, 3)}]
        text = "".join(map(checked_line, facts))
        self._check_unchanged()
        sync = time.monotonic() > self._synced + _SYNC_SECONDS
        try:
            files.append_text(self.path, text, sync=sync)
        except InputError as error:
            raise InputError(f"{error}; what the checkpoint holds is kept") from None
        if sync:
            self._synced = time.monotonic()
        self._size += len(text.encode())
        if self._size > _GROWTH * self._shortest + _SHORT:
            self._shorten()

    def _check_unchanged(self) -> None:
        """Refuse to add facts to a file that something else has changed or replaced."""
        if not os.path.exists(self.path):
            self._rewrite()
        elif os.path.getsize(self.path) != self._size:
            raise InputError(f"the checkpoint {self.name} was changed during the run")

    def _shorten(self) -> None:
        """Try to compact the file. The disk may be full, or Windows may refuse to replace it."""
        try:
            self._rewrite()
        except InputError:
            files.remove_drafts(self.path)
            self._shortest = self._size

    def _rewrite(self) -> None:
        header = self.header | {"depth": self.roots.depth, "keypeg": sorted(self._writers)}
        facts = chain([header], self._writer.everything(), [{"seconds": round(self.seconds, 3)}])
        files.write_text(self.path, map(checked_line, facts))
        self._size = self._shortest = os.path.getsize(self.path)
        self._compact = True

    def read(self) -> None:
        """Read the file into `roots`, and add the book's plans. Reading needs no lock."""
        try:
            with contextlib.suppress(FileNotFoundError), open(self.path, "rb") as file:
                self._read_lines(file)
            stored = self.roots.plan.total
            self._reader.finish()
            # A better strategy came from the book, or from parts that need no search. It must be
            # saved.
            if self.roots.plan.total < stored:
                self._compact = False
        except OSError as error:
            raise InputError(f"cannot read {self.name}: {error.strerror}") from None
        except Damage as damage:
            raise MalformedError(
                f"{self.name} is damaged, and is left as it is: {damage}"
            ) from None
        self.seconds = self._reader.seconds
        self._writer.builds = {build: number for number, build in self._reader.builds.items()}

    def _read_lines(self, file: BinaryIO) -> None:
        lines = iter(lambda: file.readline(memory.available() // _MEMORY_PER_BYTE), b"")
        # These few bytes show a file of another kind, however large it is.
        first = file.readline(10)
        if not first:
            return
        if _LINE_START.match(first):
            first += next(lines, b"")
            ours = checked_line(self.header).encode()[:-2]
            if ours[8:].startswith(first[8 : len(ours)]) and not first.endswith(b"\n"):
                return  # The first write was cut short in the header, so the file counts as new.
        current = self._check_header(_parse(first))
        torn, times = 0, 0
        for number, line in enumerate(lines, 2):
            self._compact = False
            if not line.strip(b"\0\t\r\n "):
                continue
            if torn:  # An interrupted write damages only the last line.
                raise MalformedError(
                    f"{self.name} is damaged; delete that line to go on without it", line=torn
                )
            if (fact := _parse(line)) is None:
                torn = number
            else:
                try:
                    self._reader.apply(number, fact)
                except (AttributeError, LookupError, RecursionError, TypeError, ValueError):
                    raise MalformedError(
                        f"{self.name} does not fit its game", line=number
                    ) from None
                # The file is compact if it gives the time only once, on its last line.
                times += (is_time := list(fact) == ["seconds"])
                self._compact = current and is_time and times == 1 and line.endswith(b"\n")

    def _check_header(self, header: Fact | None) -> bool:
        """Raise an error if the header is for another proof. Return whether it is up to date."""
        if header is None or header.get("format") != NAME:
            raise MalformedError(f"{self.name} is not a keypeg checkpoint, so it is left as it is")
        if type(version := header.get("version")) is not int or not 1 <= version <= _LAST_VERSION:
            raise MalformedError(
                f"{self.name} has format version {quote(version)}, and this keypeg "
                f"reads versions 1 to {_LAST_VERSION}"
            )
        for key, what in ("game", "another game"), ("rows", "other rows"), ("goal", "another goal"):
            if header.get(key) != self.header[key]:
                raise InputError(
                    f"the checkpoint {self.name} is for {what}, {quote(header.get(key), 150)}, so "
                    "it is left as it is"
                )
        writers = header.get("keypeg", [])
        if not isinstance(writers, list) or not all(isinstance(each, str) for each in writers):
            raise MalformedError(f'{self.name} is damaged: "keypeg" must list versions', line=1)
        self._writers.update(writers)
        self._reader.begin(version, header.get("depth"))
        return version == self.header["version"] and keypeg.__version__ in writers


def _parse(line: bytes) -> Fact | None:
    check, _, text = line.rstrip(b"\r\n").partition(b" ")
    with contextlib.suppress(ValueError, RecursionError):
        if int(check, 16) == zlib.crc32(text) and isinstance(fact := json.loads(text), dict):
            return fact
    return None
