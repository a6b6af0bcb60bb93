"""Word search: trace a word, find all words, print puzzles."""
