"""Reading text as people save it, and writing files so that none is ever left half done."""

import contextlib
import os
import re
import stat
from collections.abc import Callable, Iterable, Iterator

from keypeg._errors import InputError, MalformedError, TooLargeError, amend, quote
from keypeg._errors.messages import Remedy
from keypeg._io.memory import format_bytes

FilePath = str | os.PathLike[str]

# chardet chooses among these. With more of them, it often misreads a file as short as a board.
_ENCODINGS = """ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 utf-32-le utf-32-be
    cp1252 gb18030 cp932""".split()
# These show themselves by their structure or by a byte order mark, so they are never in doubt.
_CERTAIN = "ascii", "utf-8", "utf-8-sig", "utf-16", "utf-32"
_LIKELY = "utf-8", "utf-16-le", "utf-16-be"  # These are suggested if chardet finds no text at all.

# These files may hold days of work, so they are protected. Their first line names their format.
_PROOFS = {b"keypeg-checkpoint": "a checkpoint", b"keypeg-recheck": "a recheck record"}
_PROOF_HEADER = rb'[^\n{]*\{.*?"format" *: *"(%b)"' % b"|".join(_PROOFS)
_XZ_MARK = b"\xfd7zXZ\0"
_FIRST_BYTES = 1 << 20  # This is enough to tell what kind of file it is.


def name_of(path: FilePath) -> str:
    return quote(os.fspath(path), 200)


def decode(
    data: bytes, encoding: str | None = None, guessed: Callable[[str], object] | None = None
) -> str:
    """The text, with plain line ends. If its encoding is in doubt, `guessed` is called with it."""
    if encoding is None:
        import chardet

        # chardet would take a log with a terminal's color codes for a binary file.
        plain = data.replace(b"\x1b[", b"  ")
        found = chardet.detect(
            plain, include_encodings=_ENCODINGS, compat_names=False, max_bytes=len(data) + 1
        )
        if (encoding := found["encoding"]) is None:
            raise MalformedError(
                "it is not text, or does not show its encoding; if it is a spreadsheet, "
                "save it as CSV",
                remedy=Remedy("if it is text, try {}", *({"encoding": each} for each in _LIKELY)),
            )
        if guessed and encoding not in _CERTAIN:
            guessed(encoding)
    check_encoding(encoding)
    try:
        text = data.decode(encoding)
    except UnicodeError:
        text = "\0"
    if "\0" in text:
        remedy = Remedy("name its encoding with {}", encoding=None)
        raise MalformedError(f"it is not text in {encoding}", remedy=remedy)
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def check_encoding(encoding: str) -> None:
    try:
        "".encode(encoding)
    except (LookupError, ValueError):
        raise InputError(
            f"{quote(encoding)} is not an encoding; give one like utf-8, cp1252 or gbk"
        ) from None


def read_text(
    path: FilePath,
    most_bytes: int,
    encoding: str | None = None,
    guessed: Callable[[str], object] | None = None,
) -> str:
    """The text of a file, or of standard input if the path is `-`. See `decode`."""
    is_stdin = path == "-"
    with (
        _trying_to("read", path),
        open(0 if is_stdin else path, "rb", closefd=not is_stdin) as file,
    ):
        data = file.read(most_bytes + 1) or b""  # A pipe that does not block may give None.
    if len(data) > most_bytes:
        raise TooLargeError(
            f"{name_of(path)} is over {format_bytes(most_bytes)}, too large to read"
        )
    try:
        return decode(data, encoding, guessed)
    except MalformedError as error:
        raise amend(error, f"cannot read {name_of(path)}") from None


def first_bytes(path: FilePath) -> bytes:
    """The start of a file. It is empty if the path is missing, or is not a plain file."""
    if not os.path.isfile(path):
        return b""
    with _trying_to("read", path), open(path, "rb") as file:
        return file.read(_FIRST_BYTES)


def check_output(path: FilePath) -> None:
    """Refuse to save a result at a path that cannot be written, or that holds a proof."""
    if proof := _proof_in(path):
        raise InputError(f"cannot write {name_of(path)}: it is {proof}, so it is left as it is")
    check_writable(path)


def check_writable(path: FilePath) -> None:
    """Refuse a path that cannot be written, so that this is known before a long search."""
    if cause := _why_unwritable(path):
        raise InputError(f"cannot write {name_of(path)}: {cause}")
    if not _is_stream(path):
        with _trying_to("write", path):
            os.unlink(_write_draft(os.path.realpath(path), []))


def _why_unwritable(path: FilePath) -> str | None:
    if os.path.isdir(path) or not os.path.basename(path):
        return "it is a folder"
    if not os.path.isdir(os.path.dirname(os.path.realpath(path))):
        return "its folder does not exist"
    if not os.path.exists(path):
        return None
    if _is_stream(path):
        return None if os.access(path, os.W_OK) else "permission denied"
    # A rename would replace even a read-only file, so its mode is checked here.
    if not os.stat(path).st_mode & 0o222 or not os.access(path, os.W_OK):
        return "it is read-only"
    return _why_it_fails(lambda: open(path, "ab").close())


def write_text(path: FilePath, pieces: Iterable[str]) -> None:
    """Write a draft and then rename it, so that the file holds all of the old text or the new.

    If the draft is whole but cannot take the file's place, it is kept, and the error names it.
    Only a checkpoint replaces a checkpoint, and only a recheck record replaces a recheck record.
    """
    check_writable(path)
    target = os.path.realpath(path)  # A link stays a link.
    with _trying_to("write", path):
        if _is_stream(path):
            with open(path, "wb") as stream:
                stream.writelines(piece.encode() for piece in pieces)
            return
        draft = _write_draft(target, pieces)
    is_protected = (proof := _proof_in(target)) and proof != _proof_in(draft)
    cause = f"it is {proof}" if is_protected else _why_it_fails(lambda: os.replace(draft, target))
    if cause:
        raise InputError(
            f"cannot replace {name_of(path)}: {cause}; the new text is in {name_of(draft)}"
        )


def append_text(path: FilePath, text: str, *, sync: bool = True) -> None:
    """Add to a file that stays valid if it is cut short. With `sync`, wait for the disk."""
    with _trying_to("write", path), open(path, "ab") as file:
        file.write(text.encode())
        if sync:
            file.flush()
            os.fsync(file.fileno())


def _write_draft(target: str, pieces: Iterable[str]) -> str:
    """Write a new file beside the target, wait until it is on the disk, and return its name."""
    # `tempfile` would make a new file private whatever the umask is. On Windows, it would also try
    # name after name in a folder that it may not write to.
    draft = f"{target}.draft-{os.urandom(4).hex()}.tmp"
    file = open(draft, "xb")  # noqa: SIM115 - Windows deletes a file only after it is closed.
    try:
        with file:
            # There may be no old file, and some file systems keep no modes.
            with contextlib.suppress(OSError):
                os.chmod(draft, stat.S_IMODE(os.stat(target).st_mode))
            file.writelines(piece.encode() for piece in pieces)
            file.flush()
            os.fsync(file.fileno())
    except BaseException:
        with contextlib.suppress(OSError):
            os.unlink(draft)
        raise
    return draft


def restore_draft(path: FilePath) -> None:
    """If the file is missing, put the longest draft that `write_text` left in its place.

    This is for a file that is valid wherever it is cut short. Nothing else may be writing it.
    """
    if not os.path.exists(path) and (drafts := _drafts(path)):
        with _trying_to("write", path):
            os.replace(max(drafts, key=os.path.getsize), os.path.realpath(path))


def remove_drafts(path: FilePath) -> None:
    """Clear up after a `write_text` that failed or was killed. Nothing else may be writing.

    While the file is missing, a draft may be the only copy, so none is removed.
    """
    if os.path.exists(path):
        for draft in _drafts(path):
            with contextlib.suppress(OSError):
                os.unlink(draft)


def _drafts(path: FilePath) -> list[str]:
    import glob

    return glob.glob(f"{glob.escape(os.path.realpath(path))}.draft-{'[0-9a-f]' * 8}.tmp")


def _proof_in(path: FilePath) -> str | None:
    """What the file is, if it holds the work of a proof. Its checksum need not be right."""
    start = first_bytes(path)
    if start.startswith(_XZ_MARK):
        return "packed, and may be a checkpoint"
    found = re.match(_PROOF_HEADER, start)
    return _PROOFS[found[1]] if found else None


@contextlib.contextmanager
def _trying_to(verb: str, path: FilePath) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot {verb} {name_of(path)}: {error.strerror}") from None


def _why_it_fails(action: Callable[[], object]) -> str | None:
    """Try to open or replace a file that we have permission to write. None means success."""
    try:
        action()
    except PermissionError:
        return "another program may have it open"
    except OSError as error:
        return error.strerror or str(error)
    return None


def _is_stream(path: FilePath) -> bool:
    """Whether the path is a pipe or a device, which a rename would destroy."""
    return os.path.exists(path) and not os.path.isfile(path)
