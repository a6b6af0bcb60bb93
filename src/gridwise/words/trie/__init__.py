"""Many words at once, through a trie: along paths, in straight lines, and in Boggle."""
