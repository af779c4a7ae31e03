"""Versions of a chart: safety copies, differences and merges."""
