"""Help with typing and finding: highlighting, completion and search."""
