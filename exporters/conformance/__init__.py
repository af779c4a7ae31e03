"""Runs playthroughs against an export in its real runtime, and compares it with the simulator."""
