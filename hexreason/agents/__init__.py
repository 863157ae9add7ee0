"""The agents, and the records that pass between them."""
