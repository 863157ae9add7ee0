"""Phrases to formulas. These modules call each other, as the phrases contain each other."""
