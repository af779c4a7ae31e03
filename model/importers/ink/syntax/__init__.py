"""The parser of ink. It never gives up: a line that it cannot read becomes an `Unsupported` node."""
