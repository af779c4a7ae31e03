"""Tables with a header row, as CSV, other text and xlsx. Transition tables and writer's sheets share this."""
