"""The transition table: a second, editable view of the arrows."""
