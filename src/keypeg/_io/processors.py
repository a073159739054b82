"""How many cores there are, so that work is shared among as many threads as can run at once."""

import functools
import math
import os
import re

from keypeg._io import cgroups


def cores() -> int:
    """The cores that this process may run on, or fewer if its container has a CPU quota."""
    count = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min([count or 1, *_quotas()])


@functools.cache
def _quotas() -> tuple[int, ...]:
    """Each cgroup's quota in cores. They are rounded up, so that all of a quota can be used."""
    quotas = []
    for folder in cgroups.folders("cpu"):
        # A quota is a time in each period. With no quota, the time is -1 or `max`.
        version_1 = " ".join(cgroups.read(folder, f"cpu.cfs_{n}_us") for n in ("quota", "period"))
        for text in version_1, cgroups.read(folder, "cpu.max"):
            if match := re.fullmatch(r"([1-9][0-9]*) ([1-9][0-9]*)", text):
                quotas.append(math.ceil(int(match[1]) / int(match[2])))
    return tuple(quotas)
