"""Playing and debugging a chart."""
