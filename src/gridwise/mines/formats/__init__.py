"""The formats in which players exchange boards and games, read and written."""
