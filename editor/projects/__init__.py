"""A folder of charts: its shared declarations, links, search and problems."""
