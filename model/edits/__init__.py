"""Pure edits: each takes a chart and returns a chart that shares what it did not touch."""
