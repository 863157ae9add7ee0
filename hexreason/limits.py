"""Limits on input, set well above real use so that a mistake is refused before it costs much."""

MAX_FILE_BYTES = 256 * 1024 * 1024
MAX_PREMISES = 50_000
MAX_LINES = 4 * MAX_PREMISES
MAX_SENTENCE_CHARS = 5_000
MAX_QUESTION_CHARS = 5_000_000
MAX_NESTING = 60
