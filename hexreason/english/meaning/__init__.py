"""Phrases to formulas. `sentences` is the way in, and each module imports only simpler ones."""
