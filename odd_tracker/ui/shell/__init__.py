"""The main window, its menus and keys, and the first start. It ties the features together."""
