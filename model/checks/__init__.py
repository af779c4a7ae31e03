"""Finds likely mistakes in a chart without playing it. `checking.check_chart` runs them all."""
