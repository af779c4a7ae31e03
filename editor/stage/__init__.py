"""Several characters, simulated together."""
