"""Reads grids and word lists as people save them. It knows no game.

`source` fetches the bytes and `decoding` makes text of them. `blocks` splits the text, `proposals`
lists the readings that the blocks allow, and `rules` rejects those that cannot be right. `grids`
and `wordlists` are the ways in, and import only what a file needs.
"""
