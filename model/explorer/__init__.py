"""Plays every path of a chart on the real engine."""
