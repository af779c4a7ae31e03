"""The script parser. It needs no chart, never raises, and gives a syntax tree with spans."""
