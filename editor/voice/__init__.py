"""Voice: which lines are recorded, playing them, and the actors' scripts."""
