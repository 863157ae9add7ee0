"""The embedded reader: English to formulas, with no model."""
