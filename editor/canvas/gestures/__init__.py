"""Drag gestures. Each previews as it moves, makes one edit when dropped, and none if cancelled."""
