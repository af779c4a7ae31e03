"""The canvas's commands: their menus, their keys, and when each applies."""
