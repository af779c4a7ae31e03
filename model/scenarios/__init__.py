"""Playthroughs kept as text files beside a chart, with what is expected of them."""
