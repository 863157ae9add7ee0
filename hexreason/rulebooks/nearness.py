"""Choosing, from more texts than can be used, those that share the rarest words with others."""

from collections import Counter
from collections.abc import Iterable, Sequence

from hexreason.assumptions.written.words import stems

_OF_A_COMMON_WORD = 10


class WordIndex:
    def __init__(self, texts: Sequence[str]) -> None:
        self._count = len(texts)
        self._places: dict[str, list[int]] = {}
        for place, text in enumerate(texts):
            for word in set(stems(text)):
                self._places.setdefault(word, []).append(place)

    def nearest(self, texts: Iterable[str], most: int) -> list[int]:
        """Places, the nearest first. All are given if there are no more than `most`."""
        scores: Counter[int] = Counter()
        if self._count <= most:
            scores.update(dict.fromkeys(range(self._count), 0))
        for word in sorted({word for text in texts for word in stems(text)}):
            if places := self._places.get(word):
                taken = places if len(places) <= most else places[:_OF_A_COMMON_WORD]
                scores.update(dict.fromkeys(taken, self._count // len(places)))
        return [place for place, _ in scores.most_common(most)]

    def rarest(self, text: str) -> int:
        """How many texts have the rarest of its words that any has, or 0."""
        return min((len(self._places[w]) for w in stems(text) if w in self._places), default=0)
