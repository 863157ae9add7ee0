"""Keeps a long run in the memory of a short one.

The reader and the prover remember sentences and formulas, in caches sized for one question with
tens of thousands of premises. Many small questions would fill them too, and for little gain.
"""

import sys

QUESTIONS_REMEMBERED = 4_000

_stretch = 0


def forget_before(index: int) -> None:
    """Empty this process's bounded caches, if this question starts another stretch of the file."""
    global _stretch
    before, _stretch = _stretch, index // QUESTIONS_REMEMBERED
    if _stretch == before:
        return
    for name, module in list(sys.modules.items()):
        if name.startswith("hexreason.") and not name.startswith("hexreason.benchmarks."):
            for value in list(vars(module).values()):
                # An unbounded cache holds something fixed, such as the word lists.
                if hasattr(type(value), "cache_clear") and value.cache_info().maxsize:
                    value.cache_clear()
