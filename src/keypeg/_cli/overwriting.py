"""Before a command starts, this refuses any output that would destroy a file.

A flag means the same in every command, so the outputs are listed here by their flags. Any other
option or argument that names a file is an input.
"""

from __future__ import annotations

import contextlib
import os
import re
import stat
import sys
from collections.abc import Hashable, Iterator
from importlib.machinery import PathFinder, all_suffixes
from typing import NamedTuple

import click

import keypeg
from keypeg._errors import InputError, quote
from keypeg._io import files, locks

# Each run replaces these files. The pattern matches the start of a file that an earlier `compare`
# saved, so that in a folder of solvers such a file is not mistaken for somebody's work.
REPLACED = {
    "--output": rb"(\| )?strategy(,| \| ).*\b(total|status)\b",
    "--plot": rb"(?s)<svg .*<title>Strategies for ",
}
# Each run adds to these files. Their own readers refuse a file of any other kind.
RESUMED = "--checkpoint", "--record"

_STREAMS = {1: "standard output", 2: "standard error"}


class _Use(NamedTuple):
    file: str | int  # A path or a descriptor.
    role: str  # It completes the sentence "It is also ...".
    in_folder: bool = False  # Whether it is used only because it is in a folder of solvers.


def check_files(context: click.Context) -> None:
    given = list(_given(context))
    outputs = [
        (flag, path)
        for flag, path in given
        if flag in RESUMED or (flag in REPLACED and path != "-")
    ]
    if not outputs:
        return
    uses = [_Use(descriptor, f"where {name} goes") for descriptor, name in _STREAMS.items()]
    for flag, text in given:
        if flag not in REPLACED and flag not in RESUMED:
            uses += _inputs(flag, text)
    programs = [text for flag, text in given if flag == "--program"]
    for flag, path in sorted(outputs, key=lambda each: each[0] in REPLACED):
        _check_unused(flag, path, uses)
        uses.append(_Use(path, f"the file for {flag}"))
        if flag in RESUMED:
            _check_unused(flag, locks.lock_file(path), uses)
            uses.append(_Use(locks.lock_file(path), f"the lock file for {flag}"))
            continue
        if _is_module(path):
            raise _refusal(
                flag, path, "a Python file, such as a solver or one that a solver may import"
            )
        for program in programs:
            if _may_run(program, path) and not _saved_earlier(flag, path):
                raise _refusal(flag, path, f"a file that --program {quote(program, 200)} may run")
        files.check_output(path)


def _given(context: click.Context) -> Iterator[tuple[str, str]]:
    """Each flag that names files, with each text that was given for it."""
    for parameter in context.command.params:
        flag = parameter.opts[-1] if isinstance(parameter, click.Option) else parameter.metavar
        if isinstance(parameter.type, click.Path) or flag in ("--strategy", "--program"):
            value = context.params[parameter.name or ""]
            for text in value if parameter.multiple else [value]:
                if text is not None:
                    yield flag or "FILE", text


def _inputs(flag: str, text: str) -> list[_Use]:
    role = f"an input of this run, given as {flag} {quote(text, 200)}"
    paths: list[str] = [text]
    if flag == "--program":
        words = keypeg.Solver.from_command(text).command
        paths = [*words, *(word.partition("=")[2] for word in words)]
    elif flag == "--strategy":
        if text in keypeg.STRATEGIES:
            return []
        if os.path.isdir(text):
            role = f"in the folder of solvers {quote(text, 200)}"
            return [_Use(path, role, in_folder=True) for path in _contents(text)]
        source = text.rpartition(":")[0]
        paths += [source, *_module_files(source)]
    elif text == "-":
        return [_Use(0, "where standard input comes from")]
    return [_Use(path, role) for path in paths if os.path.exists(path)]


def _contents(folder: str) -> list[str]:
    try:
        return [os.path.join(folder, name) for name in os.listdir(folder)]
    except OSError as error:
        raise InputError(f"cannot read {files.name_of(folder)}: {error.strerror}") from None


def _module_files(name: str) -> Iterator[str]:
    """The files of a module and of its packages. None is imported, since that would run it."""
    folders = ["", *sys.path]
    for part in name.split("."):
        if not part.isidentifier() or not (found := PathFinder.find_spec(part, folders)):
            return
        if found.origin:
            yield found.origin
        folders = list(found.submodule_search_locations or ())


def _may_run(program: str, path: str) -> bool:
    """A command may name a file without its suffix, as `node dana` does for dana.js."""
    words = {os.path.basename(word) for word in keypeg.Solver.from_command(program).command}
    names = path, os.path.realpath(path)
    stems = {os.path.splitext(os.path.basename(name))[0] for name in names}
    return os.path.isfile(path) and not words.isdisjoint(stems)


def _is_module(path: str) -> bool:
    suffixes = tuple(all_suffixes())
    return os.path.isfile(path) and (
        path.endswith(suffixes) or os.path.realpath(path).endswith(suffixes)
    )


def _check_unused(flag: str, path: str, uses: list[_Use]) -> None:
    if (identity := _identity(path)) is None:
        return
    for use in uses:
        if _identity(use.file) == identity and not (use.in_folder and _saved_earlier(flag, path)):
            raise _refusal(flag, path, f"also {use.role}")


def is_saved_comparison(path: str) -> bool:
    """Whether it is a table or a plot that `compare` saved. A file that cannot be read is not."""
    with contextlib.suppress(InputError):
        return any(_saved_earlier(flag, path) for flag in REPLACED)
    return False


def _saved_earlier(flag: str, path: str) -> bool:
    return flag in REPLACED and re.match(REPLACED[flag], files.first_bytes(path)) is not None


def _identity(file: str | int) -> Hashable | None:
    """A value that is equal for all names of one file. It is `None` for a pipe or a device."""
    with contextlib.suppress(OSError):
        found = os.stat(file)
        return (found.st_dev, found.st_ino) if stat.S_ISREG(found.st_mode) else None
    return None if isinstance(file, int) else os.path.normcase(os.path.realpath(file))


def _refusal(flag: str, path: str, what: str) -> InputError:
    return InputError(
        f"{flag} would overwrite {files.name_of(path)}, which is {what}; choose another name"
    )
