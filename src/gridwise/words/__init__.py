"""Word search: paths, whole dictionaries, straight lines and printable puzzles."""
