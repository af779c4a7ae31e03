"""Imports Ren'Py scripts."""
