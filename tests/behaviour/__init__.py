"""One set of behaviour cases, as data, that every target must pass."""
