"""Reading formulas as models write them, faults and all."""
