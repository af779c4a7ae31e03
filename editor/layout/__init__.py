"""Automatic layout, and pictures of a chart."""
