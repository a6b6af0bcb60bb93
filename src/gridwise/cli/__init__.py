"""The gridwise command."""
