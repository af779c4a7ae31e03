"""Loads Qt in a way that does not slow down the imports after it."""

import builtins
from importlib import import_module


def import_qt() -> None:
    """PySide hooks `import`, and reads each later module's source, for `__feature__`, which we do not use.

    That would be over 800 files at each start.
    """
    plain = builtins.__import__
    import_module("PySide6.QtCore")
    builtins.__import__ = plain
