"""The `checked` method: Z3 solves, and reflection repairs translations."""
