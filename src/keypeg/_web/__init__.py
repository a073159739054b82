"""The web app. Each route checks its request, calls a job, and returns the answer as JSON.

The page is in `static`. It holds no rule of the game, and asks these routes instead.
"""
