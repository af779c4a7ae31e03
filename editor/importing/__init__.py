"""Bringing in tables, scenes and SCXML."""
