"""Comparing versions of a chart, and settling merges."""
