"""Errors and notes as the command line words them, with flags for remedies."""

from __future__ import annotations

from keypeg._errors import KeypegError, word_error
from keypeg._errors.messages import Choice, word_note


def worded(message: KeypegError | str) -> str:
    if isinstance(message, KeypegError):
        return word_error(message, as_flags)
    return word_note(message, as_flags)


def as_flags(choice: Choice) -> str:
    """
    >>> as_flags({"game": "4x7 no repeats", "repeats": False, "marks": ("cow", "bull")})
    "--game '4x7 no repeats' --no-repeats --marks cow,bull"
    """
    import shlex

    words = []
    for name, value in choice.items():
        if value == ():
            words.append(f"without --{name}")
            continue
        words.append(f"--{'no-' * (value is False)}{name.replace('_', '-')}")
        if value is not None and not isinstance(value, bool):
            listed = isinstance(value, tuple | list)
            words.append(shlex.quote(",".join(value) if listed else str(value)))
    return (" and " if all(value is None for value in choice.values()) else " ").join(words)
