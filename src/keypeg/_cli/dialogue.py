"""What `play` and `assist` share: a prompt, and a board of colored, labeled pegs."""

from __future__ import annotations

import contextlib
import io
import os
import sys
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Sequence

import click

from keypeg import Limit, Position
from keypeg._cli.flags import worded
from keypeg._cli.output import echo, wrap
from keypeg._cli.pegs import pegs
from keypeg._cli.tiles import PLAIN_LEGEND, has_tiles, keyboard, tiles
from keypeg._coach.why import why_of
from keypeg._errors import InputError, TooLargeError
from keypeg._model.rows import Row
from keypeg._notation import Reading
from keypeg._notation.colors import misspelled_color
from keypeg._report.phrases import in_words, sentence

_LONGEST_LINE = 2000  # Characters. No row is this long, so such a line is a stray paste.
_LONGEST_ECHO = 60  # Characters of a piped line that are shown after its prompt.
HELP = ("help", "?")
QUIT = ("quit", "exit", "q")


class Console:
    """Reads what the player types, and prints the dialogue.

    With `--json` it prints to standard error, since standard output is for the answer.
    """

    def __init__(self, *, to_stderr: bool, encoding: str | None) -> None:
        self._out = sys.stderr if to_stderr else sys.stdout
        self._from_terminal = sys.stdin is not None and sys.stdin.isatty()
        if (encoding or not self._from_terminal) and isinstance(sys.stdin, io.TextIOWrapper):
            # One line is too short to detect an encoding from.
            sys.stdin.reconfigure(encoding=encoding or "utf-8-sig", errors="replace")
        self._can_redraw = (
            self._from_terminal and self._out.isatty() and os.environ.get("TERM") != "dumb"
        )
        self._after_board = False  # Whether the last thing shown was the board.
        self._footer_lines = 0  # How many lines were shown below the board's last row.
        self._unread: list[str] = []
        if self._can_redraw and not to_stderr:
            with contextlib.suppress(ImportError):
                import readline  # noqa: F401  It gives `input` line editing and history.

    def say(self, lines: Iterable[str]) -> None:
        echo("\n".join(lines), err=self._out is sys.stderr)
        self._after_board = False

    def tell(self, text: str) -> None:
        self.say(wrap(text))

    def show_rows(self, rows: Sequence[str], footer: Sequence[str]) -> None:
        self.say([*rows, *footer])
        self._after_board, self._footer_lines = True, len(footer)

    def show_last_row(self, rows: Sequence[str], footer: Sequence[str]) -> None:
        """Add the newest row to the board. On a terminal it overwrites the prompt and the previous
        footer, so that the board stays in one piece."""
        if self._can_redraw:
            lines = 1 + self._footer_lines * self._after_board
            click.echo("\x1b[A\r\x1b[K" * lines, file=self._out, nl=False)
        is_broken = self._can_redraw and not self._after_board and len(rows) > 1
        self.show_rows(["", *rows] if is_broken else rows[-1:], footer)

    @property
    def has_color(self) -> bool:
        return self._out.isatty() and not os.environ.get("NO_COLOR")

    @property
    def is_unicode(self) -> bool:
        return "utf" in (self._out.encoding or "").lower()

    def put_back(self, line: str) -> None:
        """Make this the next line that `ask` gives."""
        self._unread.append(line)

    def ask(self, prompt: str, *, may_be_empty: bool = False) -> str | None:
        """The next line, or `None` at the end of input."""
        if self._unread:
            return self._unread.pop()
        while (line := self._read(prompt)) is not None:
            if len(line) > _LONGEST_LINE:
                self.tell("That line is too long.")
            elif "\ufffd" in line or "\0" in line:
                self.tell("That line is in another encoding; start again with --encoding NAME.")
            elif line.strip() or may_be_empty:
                return line.strip()
            self._after_board = False
        return None

    def ask_unseen(self, prompt: str) -> str | None:
        """Ask for a line, and keep what is typed off the screen."""
        if not self._from_terminal:
            line = self._read(prompt, shows_line=False)
            return line and line.strip()
        import getpass

        try:
            return getpass.getpass(prompt, self._out).strip()
        except UnicodeDecodeError:
            return "\ufffd"
        except EOFError:
            return None

    def _read(self, prompt: str, *, shows_line: bool = True) -> str | None:
        if self._from_terminal and self._out is sys.stdout:
            try:
                return input(prompt)
            except UnicodeDecodeError:
                return "\ufffd"
            except EOFError:
                click.echo()
                return None
        click.echo(prompt, file=self._out, nl=False)
        try:
            line = sys.stdin.readline(4 * _LONGEST_LINE) if sys.stdin else ""
        except UnicodeError:  # UTF-16 with no byte-order mark, which `errors` does not cover.
            line = "\ufffd"
        if not self._from_terminal or not line:  # Show what a person would have typed.
            shown = "".join(char for char in line[:_LONGEST_ECHO] if char.isprintable())
            click.echo(shown * shows_line, file=self._out)
        return line or None


class Dialogue(ABC):
    """A game at the prompt. `reading` holds the game, and how the player writes its codes."""

    def __init__(
        self,
        console: Console,
        reading: Reading,
        position: Position,
        limit: Limit,
        commands: Sequence[str],
    ) -> None:
        self.console = console
        self.reading = reading
        self.position = position
        self.limit = limit
        self._commands = *commands, *HELP, *QUIT

    @abstractmethod
    def begin(self) -> None:
        """Show the game, and say how to play."""

    @abstractmethod
    def question(self) -> str | None:
        """What to ask next, or `None` if the game is over."""

    @abstractmethod
    def handle(self, command: str, text: str) -> None:
        """Act on a line. The command is "" if the line is a move."""

    def run(self) -> int:
        """Handle each line, until the game is over, the input ends or the player quits.

        The result is the exit status, which is 130 after Ctrl-C.
        """
        try:
            self.begin()
            while (asked := self.question()) and (line := self.console.ask(self._prompt(asked))):
                command, text = self._command(line)
                if command in QUIT:
                    break
                try:
                    self.handle(command, text)
                except (InputError, TooLargeError) as error:
                    color = misspelled_color(line)
                    usual = f"Type {self.command_name('help')} for help."
                    remedy = f"Did you mean {color}?" if color else usual
                    self.console.tell(f"{sentence(worded(error))} {remedy}")
        except KeyboardInterrupt:
            self.console.say([""])
            return 130
        return 0

    def _command(self, line: str) -> tuple[str, str]:
        """Split a line into a command and its argument, or return "" and the line.

        A command that is also a legal guess, as `board` is in Wordle, counts as a command only
        with a colon before it or another legal guess after it, as in `guess crane`.
        """
        word, _, rest = line.removeprefix(":").partition(" ")
        game = self.reading.game
        is_word = game.is_legal(line.split()[0].upper()) and not game.is_legal(rest.strip().upper())
        if word.lower() in self._commands and not is_word:
            return word.lower(), rest.strip()
        return "", line

    def command_name(self, name: str) -> str:
        """How to type a command. If any command is also a legal guess, all get a colon."""
        return ":" * self._has_clash + name

    def _prompt(self, text: str) -> str:
        return f"{text} (or :help): " if self._has_clash else f"{text}: "

    @property
    def _has_clash(self) -> bool:
        return any(self.reading.game.is_legal(name.upper()) for name in self._commands)

    def read_code(self, text: str) -> str:
        """The first code typed in names or letters sets how codes are spelled from then on."""
        reading = self.reading.adapted_to(text)
        code, self.reading = reading.parse_code(text), reading
        return code

    def why(self, code: str) -> str:
        """Say whether the code could be the secret, or which row rules it out."""
        return why_of(self.reading, self.position, code).reason

    def board(self, marked: Collection[int] = ()) -> list[str]:
        reading, lines = self.reading, []
        black, white, hole = "●○·" if self.console.is_unicode else "Xo."
        for number, (guess, reply) in enumerate(self.position.rows, 1):
            keys = (black * reply.black + white * (reply.white or 0)).ljust(reading.game.pegs, hole)
            if reply.slots:
                keys = reply.slots.translate(str.maketrans("gy-", black + white + hole))
            said = in_words(reading.game, reply, reading.marks) + "  <--" * (number in marked)
            drawn = tiles(Row(guess, reply)) if has_tiles(reading.game) else pegs(reading, guess)
            lines.append(f"{number:>2}  {drawn}  {keys}  {said}")
        return lines

    def keyboard(self) -> list[str]:
        """The lines that go below the board in a game with tiles, such as Wordle."""
        return keyboard(self.reading.game, self.position.rows, in_color=self.console.has_color)

    def keyboard_help(self) -> list[str]:
        is_plain = has_tiles(self.reading.game) and not self.console.has_color
        return wrap(PLAIN_LEGEND) if is_plain else []
