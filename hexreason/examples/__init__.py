"""A few questions to show what hexreason does. `questions.jsonl` also works with `bench`."""
