"""The type checker: resolves the names in a syntax tree, and gives typed nodes and diagnostics."""
