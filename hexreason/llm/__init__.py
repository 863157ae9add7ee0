"""The chat model: requests, replies, retries, cache and usage."""
