"""One module or package per export target. Nothing here imports Qt."""
