"""A writer's view of a chart: its lines and choices, and sheets of them."""
