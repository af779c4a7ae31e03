"""Shows the findings of the checks and the explorer, in the Problems panel and as badges."""
