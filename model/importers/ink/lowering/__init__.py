"""Turns the syntax tree into steps: typed code, menus and jumps, among ink's own newlines and glue."""
