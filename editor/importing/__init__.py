"""Bringing in tables and SCXML."""
