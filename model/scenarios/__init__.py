"""Scenarios: playthroughs with expectations, stored as text files beside a chart."""
