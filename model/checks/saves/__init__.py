"""What editing a chart does to the saves that players already have."""
