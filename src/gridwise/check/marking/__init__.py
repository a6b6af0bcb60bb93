"""Marks a class's submissions, each confined."""
