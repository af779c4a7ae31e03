"""From a chart to a program: tables and small functions that the engine runs and exporters print."""
