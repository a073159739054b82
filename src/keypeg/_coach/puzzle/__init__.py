"""Puzzles. `make` makes one, `sheet` makes several, and `check` judges those of an author.

`text` writes a puzzle down, and `page` lays a sheet out for printing.
"""
