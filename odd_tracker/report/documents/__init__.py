"""What is printed or posted."""
