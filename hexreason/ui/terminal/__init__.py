"""Answers as text for a terminal or a pipe, and the input and output of the asking commands."""
