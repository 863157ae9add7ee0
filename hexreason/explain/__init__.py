"""Why an answer is what it is: derivations, worlds, settling facts and conflicts."""
