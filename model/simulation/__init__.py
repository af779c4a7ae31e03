"""The simulator: runs a chart on the real engine, with a rewindable timeline and debugging queries."""
