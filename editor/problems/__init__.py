"""Findings, as a list and as badges."""
