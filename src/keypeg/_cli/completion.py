"""Shell completion. Importing this replaces Click's handlers for the three shells."""

from __future__ import annotations

import ast
import contextlib
import glob
import os
import re

from click import shell_completion as shells
from click.shell_completion import CompletionItem


def _paths(typed: str) -> list[str]:
    return [
        path + "/" * os.path.isdir(path) for path in sorted(glob.glob(glob.escape(typed) + "*"))
    ]


def own_strategies(typed: str) -> list[str]:
    """Each `FILE.py:FUNCTION` that starts with what was typed. Files are read, but never run."""
    names = []
    for path in _paths(typed.partition(":")[0]):
        if not path.endswith(".py"):
            continue
        with contextlib.suppress(OSError, SyntaxError, ValueError), open(path, "rb") as file:
            names += [
                f"{path}:{node.name}"
                for node in ast.parse(file.read()).body
                if isinstance(node, ast.FunctionDef) and not node.name.startswith("_")
            ]
    return [name for name in names if name.startswith(typed)]


@shells.add_completion_class
class _Bash(shells.BashComplete):
    """Bash cuts words at `=` and `:`, and replaces only the last piece."""

    def get_completion_args(self) -> tuple[list[str], str]:
        args, typed = super().get_completion_args()
        while args and (typed[:1] in ("=", ":") or args[-1] in ("=", ":")):
            typed = args.pop() + typed
        return args, typed

    def get_completions(self, args: list[str], incomplete: str) -> list[CompletionItem]:
        items = super().get_completions(args, incomplete)
        if ":" not in incomplete:
            return items
        return [CompletionItem(item.value.rpartition(":")[2], item.type) for item in items]


class _WholeWords(shells.ShellComplete):
    """The other shells replace all of `--game=su`, so the option must come with its value."""

    def get_completions(self, args: list[str], incomplete: str) -> list[CompletionItem]:
        items = super().get_completions(args, incomplete)
        option = re.match(r"--[^=]+=", incomplete)
        if not option:
            return items
        values = [
            value
            for item in items
            for value in (_paths(item.value) if item.type == "file" else [item.value])
        ]
        return [CompletionItem(option[0] + value) for value in values]


@shells.add_completion_class
class _Zsh(_WholeWords, shells.ZshComplete):
    pass


@shells.add_completion_class
class _Fish(_WholeWords, shells.FishComplete):
    # Click's script cuts a description at its first comma.
    source_template = shells.FishComplete.source_template.replace('split ","', 'split -m 1 ","')
