"""People's text and files, read into domain data."""
