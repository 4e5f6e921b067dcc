"""The main window: menus, toolbar, docks and files."""
