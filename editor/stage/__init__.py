"""The stage's panel, for simulating several characters together."""
