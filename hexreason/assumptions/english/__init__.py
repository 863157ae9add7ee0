"""Assumptions that may settle what the literal reading leaves open."""
