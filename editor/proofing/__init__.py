"""Spell-checking, and find and replace."""
