"""The explorer: a model checker that runs every path of a chart on the real engine."""
