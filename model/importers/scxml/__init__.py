"""Reads SCXML, the W3C statechart format."""
