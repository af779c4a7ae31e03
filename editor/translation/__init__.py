"""A chart's translations."""
