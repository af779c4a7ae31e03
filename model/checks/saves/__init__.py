"""Save compatibility: how an edit to a chart affects the saves that players already have."""
