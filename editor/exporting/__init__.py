"""Sending a chart to a game."""
