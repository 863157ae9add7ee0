"""One part that an ablation can switch off. Each method lists its own."""

from typing import NamedTuple


class Switch(NamedTuple):
    name: str
    meaning: str
    methods: tuple[str, ...]
    translators: tuple[str, ...] = ("english", "model", "given")
