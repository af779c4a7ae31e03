"""Help with typing and finding: colours, mistakes, completions and search."""
