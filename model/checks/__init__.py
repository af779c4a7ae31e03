"""Static analysis of a chart. `chart_checks.check_chart` runs all the checks."""
