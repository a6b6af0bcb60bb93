"""Word-search puzzles as worksheets: PDF, PNG, SVG, and a web page to play on."""
