"""Other people's solvers: a Python function, a program in any language, or a strategy file.

- The *referee* plays a solver against one secret at a time, and asks it for every move.
- A *run* is one game against each secret, all with one random seed.
- A *player* is the object through which the referee asks a solver for its guesses.
- The *lead-in* is the turns before a start in mid-game. A solver that remembers things is asked
  about them first, so that it sees each game from its beginning.

`compare` uses `grade`, which runs each solver in a `process` of its own. A program speaks a line
protocol, and a Python function runs in `host`. `player` has keypeg's side of both.

`solve` and `hint` instead call a function `in_process`, where its errors and its output reach the
user. Both ways load it with `functions`, and save time if `stateless` proves that it remembers
nothing.
"""

from __future__ import annotations

import os
import shlex
import shutil
import sys
from dataclasses import dataclass

from keypeg._errors import InputError, expect, printable, quote
from keypeg._io.files import FilePath
from keypeg._model.rows import Row
from keypeg._search.solvers.functions import split_source

Rows = tuple[Row, ...]

HOST = f"{__name__}.host"  # This module runs a Python solver.


@dataclass(frozen=True, kw_only=True)
class Solver:
    """Someone's solver, for `compare`. Make one with `from_file` or `from_command`.

    It plays in a process of its own, so a crash or an endless loop spoils only its own result.
    That is no sandbox: it can do whatever you can. `source` is the file or command as given,
    and `command` is what is run, which is nothing for a strategy file.
    """

    name: str
    source: str
    command: tuple[str, ...] = ()

    @classmethod
    def from_file(cls, path: FilePath, /) -> Solver:
        """A strategy file, or a Python function: `FILE.py:FUNCTION` or `MODULE:FUNCTION`.

        `FILE.py` alone means its function `choose`.
        """
        source = os.fspath(path)
        if os.path.isfile(source) and not source.endswith(".py"):
            return cls(name=printable(os.path.basename(source)), source=source)
        file, _ = split_source(source)
        # -P keeps a file in this folder, such as random.py, from replacing one of Python's.
        command = sys.executable, "-P", "-m", HOST, source
        name = printable(os.path.basename(file))
        return cls(name=name, source=source, command=command)

    @classmethod
    def from_command(cls, command: str, /) -> Solver:
        """A program that speaks the line protocol of docs/formats.md. No shell is involved."""
        expect(command, str)
        try:
            words = shlex.split(command.replace(os.sep, "/"))
        except ValueError as error:
            raise InputError(f"cannot run {quote(command, 200)}: {str(error).lower()}") from None
        if not words or not (program := shutil.which(words[0])):
            raise InputError(
                f"cannot run {quote(command, 200)}: there is no such program; give one that can be "
                "run, like './solver' or 'node solver.js'"
            )
        file = next(filter(os.path.isfile, [*words[1:], words[0]]), command)
        name = command if file is command else os.path.basename(file)
        return cls(name=printable(name), source=command, command=(program, *words[1:]))
