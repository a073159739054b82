"""The cgroups that this process is in, where Linux keeps a container's limits. See cgroups(7).

Every hint reads them, so this module avoids pathlib, which is slow to import.
"""

import os
import re
from collections.abc import Iterator

_ROOT = "/"  # The folder that holds `proc` and `sys`.


def folders(controller: str) -> Iterator[str]:
    """The folders of this process's group, and of the ancestors whose limits apply to it.

    The `controller` is `memory` or `cpu`. A folder may come twice, or may not exist.
    """
    # In a container these folders belong to its own group, and they work even if /proc is hidden.
    yield os.path.join(_ROOT, "sys/fs/cgroup")
    yield os.path.join(_ROOT, "sys/fs/cgroup", controller)
    for line in read(_ROOT, "proc/self/cgroup").split("\n"):
        if not (match := re.fullmatch(r"\d+:([^:]*):(/.*)", line)):
            continue
        controllers, group = match[1], _names(match[2])
        if controllers and controller not in controllers.split(","):
            continue
        for top, mount in _mounts("cgroup" if controllers else "cgroup2", controller):
            if group[: len(top)] == top and ".." not in (below := group[len(top) :]):
                yield os.path.join(mount, *below)
                for depth in range(len(below)):
                    if read(mount, *below[:depth], f"{controller}.use_hierarchy") != "0":
                        yield os.path.join(mount, *below[:depth])


def read(*path: str) -> str:
    """A file's text, which is empty if the file cannot be read."""
    try:
        with open(os.path.join(*path), "rb") as file:
            return os.fsdecode(file.read()).strip("\n")
    except OSError:
        return ""


def _mounts(kind: str, controller: str) -> Iterator[tuple[list[str], str]]:
    """Each mount of the controller, as the group at the top of the mount and its folder."""
    for line in read(_ROOT, "proc/self/mountinfo").split("\n"):
        match = re.fullmatch(r"(?:[^ ]+ ){3}([^ ]+) /([^ ]*) .* - (cgroup2?) [^ ]* ([^ ]+)", line)
        if match and match[3] == kind and (kind == "cgroup2" or controller in match[4].split(",")):
            yield _names(_unescape(match[1])), os.path.join(_ROOT, _unescape(match[2]))


def _names(group: str) -> list[str]:
    return [name for name in group.split("/") if name]


def _unescape(path: str) -> str:
    return re.sub(r"\\([0-7]{3})", lambda digits: chr(int(digits[1], 8)), path)
