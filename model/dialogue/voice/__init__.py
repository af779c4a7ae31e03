"""Voice: the lines that are spoken, their audio files, and the scripts that actors record from."""
