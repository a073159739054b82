"""The record of a recheck, which keeps the leaves that the second solver has proven.

docs/formats.md has the format. New lines are appended, so a killed run damages at most the last.
"""

import contextlib
import hashlib
import json
import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from keypeg._audit.leaves import Leaf, Leaves
from keypeg._audit.reader import Facts, Fields, is_packed, parse_line, read_lines
from keypeg._errors import InputError, MalformedError, quote
from keypeg._io import files, locks
from keypeg._io.lines import checked_line

FORMAT, VERSION = "keypeg-recheck", 1
_MAX_SECONDS = 1e15  # A longer time is taken for damage, and so is an infinite one.
_TO_BITS, _TO_MARKS = str.maketrans("x.", "10"), str.maketrans("10", "x.")


class Findings:
    """What the second solver has found. These are the lines of a record, merged."""

    def __init__(self) -> None:
        # By solver and position, and then by guess, a number with a bit for each proven part.
        self._proven: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        self.solvers: set[str] = set()
        self.seconds: defaultdict[int, float] = defaultdict(float)  # By the leaves' group.
        self.refuted: list[Fields] = []  # A line for each false leaf.

    def add(self, solver: str, at: str, guess: str, parts: int) -> None:
        self._proven[solver, at][guess] |= parts
        self.solvers.add(solver)

    def has(self, leaf: Leaf) -> bool:
        return bool(self._proven_parts(leaf.at, leaf.guess_text) >> leaf.part & 1)

    def has_each(self, leaves: Leaves) -> NDArray[np.bool_]:
        """Like `has`, for every part at one position."""
        digits, text = [], leaves.position.game.text
        for guess, count in zip(leaves.guesses, leaves.parts.per_guess.tolist(), strict=True):
            lowest_first = f"{self._proven_parts(leaves.at, text(guess)):b}"[::-1]
            digits.append(lowest_first[:count].ljust(count, "0"))
        found: NDArray[np.bool_] = np.frombuffer("".join(digits).encode(), np.uint8) == ord("1")
        return found

    def _proven_parts(self, at: str, guess: str) -> int:
        parts = 0
        for solver in self.solvers:
            if guesses := self._proven.get((solver, at)):
                parts |= guesses[guess]
        return parts

    def clear(self) -> None:
        """Forget what has been saved. The names of the solvers are kept."""
        for each in self._proven, self.seconds, self.refuted:
            each.clear()

    def read(self, line: Fields) -> bool:
        """Add one line of a record, and return whether it is well formed."""
        match line:
            case {"at": str(at), "solver": str(solver), "proven": dict(guesses)}:
                for guess, marks in guesses.items():
                    if not (isinstance(marks, str) and re.fullmatch("[x.]+", marks)):
                        return False
                    self.add(solver, at, guess, int(marks[::-1].translate(_TO_BITS), 2))
                return True
            case {"at": str(), "solver": str(), "guess": str(), "part": int(), "total": int()}:
                self.refuted.append(line)
                return True
            case {"seconds": dict(groups)}:
                for group, seconds in groups.items():
                    is_time = type(seconds) in (int, float) and 0 <= seconds < _MAX_SECONDS
                    if not (is_time and re.fullmatch("[0-9]{1,9}", group)):
                        return False
                    self.seconds[int(group)] += seconds
                return True
        return False

    def lines(self) -> Iterator[str]:
        for (solver, at), guesses in sorted(self._proven.items()):
            marks = {g: f"{parts:b}"[::-1].translate(_TO_MARKS) for g, parts in guesses.items()}
            yield checked_line({"at": at, "solver": solver, "proven": dict(sorted(marks.items()))})
        yield from map(checked_line, self.refuted)
        if self.seconds:
            rounded = {group: round(spent, 4) for group, spent in sorted(self.seconds.items())}
            yield checked_line({"seconds": rounded})


class Record:
    """A record's file, and the `earlier` findings in it. A missing or empty file has none."""

    def __init__(self, path: files.FilePath, header: Fields, facts: Facts) -> None:
        self._path, self._name = path, f"the record {files.name_of(path)}"
        # The record knows its checkpoint by a digest, which the order of lines does not affect.
        said = [header["game"], header["rows"], header["goal"], facts.strategy, facts.evidence]
        digest = hashlib.sha256(json.dumps(said, sort_keys=True, separators=(",", ":")).encode())
        self._header = {"format": FORMAT, "version": VERSION, "checkpoint": digest.hexdigest()}
        self.earlier = self._read_into(Findings())

    @contextlib.contextmanager
    def adding(self, unsaved: Findings) -> Iterator[None]:
        """Lock the file for `append`. However the run ends, what is still unsaved is then saved."""
        if is_packed(self._path):
            raise InputError(
                f"a recheck cannot add to a packed record, so unpack {files.name_of(self._path)} "
                "with xz -d, or choose a name that does not end in .xz"
            )
        files.check_writable(self._path)
        with locks.hold(self._path, self._name):
            self._rewrite(Findings())
            files.remove_drafts(self._path)
            try:
                yield
            except BaseException:
                with contextlib.suppress(InputError):  # The error that ended the run matters more.
                    self._rewrite(unsaved)
                raise
            self._rewrite(unsaved)

    def append(self, unsaved: Findings) -> None:
        if text := "".join(unsaved.lines()):
            files.append_text(self._path, text)
            unsaved.clear()

    def _rewrite(self, more: Findings) -> None:
        """Write the file again with these findings too, using one line for each position."""
        files.write_text(self._path, [checked_line(self._header), *self._read_into(more).lines()])

    def _read_into(self, findings: Findings) -> Findings:
        if os.path.exists(self._path) and not os.path.isfile(self._path):
            raise InputError(f"{self._name} must be a plain file")
        if not files.first_bytes(self._path):
            return findings
        header, lines = read_lines(self._path)
        if header is None or header.get("format") != FORMAT:
            raise MalformedError(
                f"{files.name_of(self._path)} is not a recheck record, or its first line is "
                "damaged, so it is left as it is"
            )
        if header.get("version") != VERSION:
            raise MalformedError(
                f"{self._name} is of version {quote(header.get('version'))}, and this keypeg "
                f"reads version {VERSION}"
            )
        if header != self._header:
            raise InputError(
                f"{self._name} is for another checkpoint, or for this one before it changed, so "
                "it is left as it is; name a new file to start another record"
            )
        for number, line in lines:
            if not findings.read(parse_line(line) or {}):
                raise MalformedError(
                    f"line {number} of {self._name} is damaged; delete that line, and its leaves "
                    "will be proven again"
                )
        return findings
