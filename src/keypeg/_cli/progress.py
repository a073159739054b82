"""Progress on standard error: one changing line on a terminal, or else a line now and then."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, ParamSpec, Self, TypeVar

import click

from keypeg._errors import Interrupted
from keypeg._report.phrases import duration

if TYPE_CHECKING:
    from rich.live import Live

    from keypeg import Progress

P = ParamSpec("P")
T = TypeVar("T")

# In seconds.
_QUIET_AT_FIRST = 1.0  # Most commands end sooner than this, and so show no progress at all.
_FIRST_LOG = 2.0  # Lines in a log stay there, so the first waits a little longer.
_LOG_EVERY = 10.0  # At first. Later the gap is a tenth of the time so far, to keep a log short.


def interruptible(job: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> tuple[T, int]:
    """Run a job, and return its answer with the exit status.

    After Ctrl-C, the answer is what the job had found so far, and the status is 130.
    """
    try:
        return job(*args, **kwargs), 0
    except Interrupted as stop:
        return stop.result, 130


def bounds_of(progress: Progress) -> list[str]:
    """The bounds that a search has reached, as a status line words them."""
    bounds = {"best": progress.upper_bound, "at least": progress.lower_bound}
    return [f"{name} {bound}" for name, bound in bounds.items() if bound is not None]


class StatusLine:
    """A line that is redrawn on a terminal, and elsewhere printed less and less often."""

    def __init__(self) -> None:
        self._live: Live | None = None
        self._next_log = _FIRST_LOG
        self._warned: set[str] = set()

    def show(self, seconds: float, text: str) -> None:
        line = f"{seconds:.0f} s: {text}"
        if sys.stderr.isatty() and seconds >= _QUIET_AT_FIRST:
            from rich.console import Console
            from rich.live import Live
            from rich.text import Text

            self._live = self._live or Live(
                console=Console(stderr=True),
                auto_refresh=False,
                transient=True,
                redirect_stdout=False,
            )
            self._live.start()
            self._live.update(Text(line, no_wrap=True, overflow="ellipsis"), refresh=True)
        elif seconds >= self._next_log:
            self._next_log = seconds + max(_LOG_EVERY, seconds / 10)
            click.echo(line, err=True)

    def say(self, text: str) -> None:
        """Print a line that the next progress will not overwrite."""
        self.__exit__()
        click.echo(text, err=True)

    def warn(self, warnings: Iterable[str]) -> None:
        """Say each warning once."""
        for warning in set(warnings) - self._warned:
            self._warned.add(warning)
            self.say(f"keypeg: {warning}")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        if self._live:
            self._live.stop()
            self._live = None


class ProgressLine(StatusLine):
    """Shows a search's `Progress`."""

    def __init__(self, *, open_ended: bool = False, notice: str | None = None) -> None:
        super().__init__()
        self._notice = notice  # It waits for the first progress, since the run may be refused.
        self._warn = open_ended

    def give_notice(self) -> None:
        """Say the notice, unless it has been said already."""
        if self._notice:
            self.say(self._notice)
            self._notice = None

    def __call__(self, progress: Progress) -> None:
        self.give_notice()
        self.warn(progress.warnings)
        if progress.seconds < _QUIET_AT_FIRST:
            return
        if progress.out_of_reach and self._warn:
            self._warn = False
            self.say(
                "A proof looks out of reach. The strategy will keep improving until you press "
                "Ctrl-C, and then you get the best one found."
            )
        facts = bounds_of(progress)
        if progress.core_seconds:
            facts.append(f"{duration(progress.core_seconds)} of work")
        left = progress.seconds_left  # An estimate of under a second is too rough to show.
        facts.append(f"about {duration(left)} left" if left and left >= 1 else progress.stage)
        self.show(progress.seconds, ", ".join(facts))
