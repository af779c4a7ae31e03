"""One package for each export target, and what they share. Nothing here imports Qt."""
