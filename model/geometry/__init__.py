"""Where a chart's cards, arrows and labels are drawn."""
