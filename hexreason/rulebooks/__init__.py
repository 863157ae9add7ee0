"""Policies that are translated once, reviewed as text, and then asked many questions."""
