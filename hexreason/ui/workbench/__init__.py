"""A local web application: ask, watch, correct and run again, on the same graph and templates."""
