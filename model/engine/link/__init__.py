"""The game's side of the live link, in the engine's subset. docs/link-protocol.md has its messages.

It is printed into a development file that a release leaves out. Each language supplies a `Platform`.
"""

MODULES = ("records", "tapes", "watching", "pausing", "hearing", "roster", "reloading", "requests", "session")
"""Each comes after those that it uses."""
