"""Plays a game in the real Ren'Py, with no window."""
