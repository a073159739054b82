"""A Mastermind solver and coach.

>>> import keypeg
>>> keypeg.hint(keypeg.Position.parse("1122=1b1w")).total
718

The names in `__all__` are the public interface. Every module is private.
"""

import lazy_loader as _lazy_loader

__version__ = "0.2.0"

# The names in __init__.pyi are imported on first use. That keeps start-up short, and lets `verify`
# and `audit` run without the core.
__getattr__, __dir__, __all__ = _lazy_loader.attach_stub(__name__, __file__)
