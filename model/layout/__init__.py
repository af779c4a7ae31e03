"""Automatic layout: chooses the boxes of states and the paths of transitions."""

from model.layout.attempts import lay_out, place_missing

__all__ = ["lay_out", "place_missing"]
