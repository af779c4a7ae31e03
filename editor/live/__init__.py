"""The live link: watching and tuning a running game."""
