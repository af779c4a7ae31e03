"""Proves that something cannot be reached, by abstract interpretation of a slice of the chart.

Every run of the chart that has no fault is also a run of the abstraction, so what the abstraction cannot
reach, the chart cannot. The reverse does not hold, and nothing here ever claims that a thing can happen.
"""
