"""The game itself, in plain Python: its rules, replies, rows and strategies."""
