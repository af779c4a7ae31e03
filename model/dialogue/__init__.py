"""A writer's view of a chart: its lines and choices, sheets of them, and their translations."""
