"""Playing a chart on the real engine: playthroughs, their timeline, and the debugger's questions."""
