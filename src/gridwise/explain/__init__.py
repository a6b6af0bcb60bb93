"""Lessons on the textbook methods: their steps, replayed and narrated."""
