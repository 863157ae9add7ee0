"""Sources of formulas."""
