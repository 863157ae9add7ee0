"""The `paper` method and its baselines: a chat model solves."""
