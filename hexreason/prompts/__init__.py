"""The prompt texts, as files that a user can override, and their loader."""
