"""Automatic layout: chooses the boxes of states and the paths of arrows."""
