"""Timing whole processes."""

from __future__ import annotations

import json
import os
import platform
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from keypeg import _core

KEYPEG = str(Path(sys.executable).with_name("keypeg"))


class Run(NamedTuple):
    seconds: float
    megabytes: float
    output: str
    cpu_seconds: float

    @property
    def data(self) -> Any:
        return json.loads(self.output)


def run(command: Sequence[str]) -> Run:
    start = time.perf_counter()
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as process:
        assert process.stdout is not None
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"{' '.join(command)} ended with status {process.returncode}")
    megabytes = usage.ru_maxrss / (1 << (20 if sys.platform == "darwin" else 10))
    return Run(seconds, megabytes, output, usage.ru_utime + usage.ru_stime)


def run_keypeg(line: str, **expected: object) -> Run:
    """Run a command, and stop everything unless its JSON has the expected values."""
    done = run([KEYPEG, *line.split(), "--json"])
    for key, value in expected.items():
        if done.data[key] != value:
            sys.exit(f"keypeg {line}: {key} is {done.data[key]}, not {value}")
    return done


def medians(runners: Sequence[Callable[[], Run]], repeats: int) -> list[Run]:
    """The median run of each. They take turns, so a slow spell of the machine hits all alike."""
    rounds = [[runner() for runner in runners] for _ in range(repeats)]
    return [statistics.median_low(runs) for runs in zip(*rounds, strict=True)]


def machine() -> str:
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    names = [line.split(": ")[1] for line in lines if line.startswith("model name")]
    processor = names[0] if names else platform.machine()
    return (
        f"{processor}, {os.cpu_count()} cores, {_core.instruction_sets()[0]}, Python "
        f"{platform.python_version()}"
    )


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def heading(*cells: str) -> None:
    print()
    row(*cells)
    row(*["---"] * len(cells))


def verdict(met: bool) -> str:
    return "met" if met else "MISSED"
