"""Answers and runs as self-contained pages."""
