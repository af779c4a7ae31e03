"""The chart, its script language, engine, checks and files. Nothing here imports Qt."""
