"""What an edit does to players' saves."""
