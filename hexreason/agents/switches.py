"""The parts that an ablation can switch off, and the methods under which each means something."""

from collections.abc import Collection

from hexreason.agents.checked.switches import SWITCHES as CHECKED
from hexreason.agents.paper.switches import SWITCHES as PAPER
from hexreason.agents.paper.switches import check_combination
from hexreason.errors import InputError


def switches(method: str, translator: str) -> dict[str, str]:
    """Each part that can be switched off here, with what it does."""
    return {
        switch.name: switch.meaning
        for switch in (*PAPER, *CHECKED)
        if method in switch.methods and translator in switch.translators
    }


def check_switches(method: str, translator: str, without: Collection[str]) -> None:
    for part in without:
        if part not in (known := switches(method, translator)):
            real = any(switch.name == part for switch in (*PAPER, *CHECKED))
            fault = "means nothing" if real else "is not a part that can be switched off"
            raise InputError(
                f"{part!r} {fault} under method {method} with translator {translator}; "
                f"choose from: {', '.join(known) or 'nothing'}"
            )
    check_combination(without)
