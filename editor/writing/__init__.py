"""The writer's view of a chart's dialogue."""
