"""Reads the engine's core, which is written in a subset of Python, into the tree that printers take."""
