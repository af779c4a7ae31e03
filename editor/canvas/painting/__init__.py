"""Paints a scene with a QPainter, on screen or into a picture."""
