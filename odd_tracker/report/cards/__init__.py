"""The words of the window's panels."""
