"""The lock that keeps two runs from adding to one file. The system frees it if a run is killed."""

import contextlib
import errno
import os
from collections.abc import Iterator

from keypeg._errors import InputError
from keypeg._io.files import FilePath, first_bytes, name_of


def lock_file(path: FilePath) -> str:
    return f"{os.path.realpath(path)}.lock"


@contextlib.contextmanager
def hold(path: FilePath, name: str) -> Iterator[None]:
    """Lock a file, or raise an error at once. `name` is what the error calls the file."""
    from filelock import FileLock, Timeout

    if first_bytes(lock_file(path)):  # filelock may empty its file, or delete it.
        raise InputError(
            f"cannot lock {name}: {name_of(lock_file(path))} is not an empty lock file, so it is "
            "left as it is; move it, or choose another name"
        )
    # A soft lock is only a file. A killed run would leave it behind, and lock out other machines.
    lock = FileLock(lock_file(path), thread_local=False, fallback_to_soft=False)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise InputError(f"another run is using {name}") from None
    except OSError as error:
        cause = error.strerror
        if error.errno in (errno.ENOSYS, errno.ENOLCK, errno.EOPNOTSUPP):
            cause = "its file system has no locks; keep it on another, such as a local disk"
        raise InputError(f"cannot lock {name}: {cause}") from None
    try:
        yield
    finally:
        lock.release()
