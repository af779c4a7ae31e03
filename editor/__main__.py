"""`python -m editor` is the `cuechart` command."""

from editor.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
