"""The main window, and the menus, docks and toolbar that features add to."""
