"""Reads grids and word lists as people save them: bytes, then text, then rows of cells.

`source` fetches the bytes and `decoding` makes text of them. `literals`, `delimited`, `workbooks`
and `arrays` find the cells, and `headings` tells the grid from what stands above it. `grids` and
`wordlists` choose among these, and import only those that a file needs.
"""
