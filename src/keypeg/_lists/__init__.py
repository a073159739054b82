"""The files that make a game: its words, its further guesses and its weights."""

from keypeg._lists.read import LISTS, MAX_LIST, read_with_lists

__all__ = ["LISTS", "MAX_LIST", "read_with_lists"]
