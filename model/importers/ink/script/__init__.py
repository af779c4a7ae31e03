"""Turns steps into passages: it finds where lines end, and gives each label a section."""
