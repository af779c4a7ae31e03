"""What the importers of stories share. A format's reader gives a `Story`, and `build_chart` does the rest."""
