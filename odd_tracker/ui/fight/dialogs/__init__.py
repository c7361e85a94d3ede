"""The fight's dialogs, one to a file. Each is imported only when it is first opened."""
