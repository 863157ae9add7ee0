"""Data sets, runs, statistics and reports."""
