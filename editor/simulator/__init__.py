"""The simulator's panels and commands, for playing and debugging a chart."""
