"""Imports Yarn Spinner 2 and 3 scripts."""
