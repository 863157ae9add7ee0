"""Assumptions that mend formulas which a model wrote. The evidence is the English beside them."""
