"""The games that have names."""

from typing import NamedTuple


class Preset(NamedTuple):
    pegs: int
    colors: int
    repeats: bool
    rows: int  # The board in `play` has this many rows.


PRESETS = {
    "classic": Preset(4, 6, True, 10),
    "mini": Preset(4, 6, True, 6),
    "super": Preset(5, 8, True, 12),
    "mega": Preset(6, 9, True, 13),
    "ultra": Preset(7, 10, True, 15),
    "bulls-and-cows": Preset(4, 10, False, 10),
    "lock": Preset(3, 10, True, 10),
}


class ListPreset(NamedTuple):
    """A game with per-slot replies, whose secrets are a list that ships with keypeg."""

    pegs: int
    size: int  # With the list's length here, most games are told from it without loading it.
    rows: int = 6

    def load(self) -> tuple[tuple[str, ...], tuple[int, ...]]:
        """The secrets in order, and their weights if they have any."""
        from keypeg._model import lists

        if self.pegs == 5:
            return lists.five_letter_words()
        return lists.equations(self.pegs), ()


WORDLE = "wordle"
LIST_PRESETS = {
    WORDLE: ListPreset(5, 11_448),
    "nerdle": ListPreset(8, 17_723),
    "mini-nerdle": ListPreset(6, 206),
}
FALLOUT = "fallout"  # This game has no fixed list. Its words come from the user's text.
FALLOUT_TRIES = 4
NAMES = (*PRESETS, *LIST_PRESETS, FALLOUT)
