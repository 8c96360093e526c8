"""What takes over the screen for a while: menus, forms and reports."""
