"""The drawing of a chart, and the tools that edit it."""
