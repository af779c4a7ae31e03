"""Paints a scene with a QPainter: on screen, in the minimap and in pictures."""
