"""Give a `Sheet` its meaning: choose the game, the colors, and what each reply counts."""
