"""hexreason's tools for an assistant, on the official MCP SDK. No tool reads or writes a file."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations
from pydantic import BaseModel, Field

from hexreason.api.reasoner import Reasoner
from hexreason.api.report import Accepted, FactsByName, Premises, Statement, ToolReport, description
from hexreason.assumptions.written.words import stems
from hexreason.errors import HexreasonError
from hexreason.logic.printer import show
from hexreason.rulebooks.symbols import symbols_of
from hexreason.version import __version__

_MOST_RULES = 100


class ClaimsReport(BaseModel):
    summary: str
    claims: list[ToolReport]
    passed_over: list[str] = Field(description="Greetings, thanks and the like.")
    unread_rules: list[str] = Field(description="The policy's sentences that no claim was held to.")


class RuleList(BaseModel):
    matching: int = Field(description="How many rules match, which may be more than are listed.")
    rules: dict[str, str] = Field(description="Each rule's sentence, with its formula.")
    duties: dict[str, str] = Field(description="What holds if a rule is obeyed.")
    vocabulary: list[str] = Field(description="The terms of these rules, with their types.")
    false_unless_stated: list[str]
    distinct_names: bool


def build_server(reasoner: Reasoner) -> MCPServer[None]:
    server: MCPServer[None] = MCPServer("hexreason", version=__version__, log_level="WARNING")
    harmless, book = ToolAnnotations(read_only_hint=True), reasoner.rulebook

    @server.tool(description=description(book is not None), annotations=harmless)
    def ask(
        statement: Statement,
        premises: Premises = (),
        facts: FactsByName = None,
        accept: Accepted = (),
    ) -> ToolReport:
        with _reported():
            return ToolReport.of(reasoner.ask(statement, premises, accept=accept, facts=facts))

    @server.tool(annotations=harmless)
    def claims(
        paragraph: Annotated[str, Field(description="Text whose every sentence is to be checked.")],
        premises: Premises = (),
        facts: FactsByName = None,
        question: Annotated[str, Field(description="The message that it replies to.")] = "",
    ) -> ClaimsReport:
        """Check each sentence of a paragraph as `ask` does. No claim is a premise for another."""
        with _reported():
            found = reasoner.claims(paragraph, premises, question=question, facts=facts)
            return ClaimsReport(
                summary=found.summary,
                claims=[ToolReport.of(answer, found.unread_rules) for answer in found],
                passed_over=[*found.passed_over],
                unread_rules=[*found.unread_rules],
            )

    if book is not None:

        @server.tool(annotations=harmless)
        def rules(
            about: Annotated[str, Field(description="Words that each rule must contain.")] = "",
        ) -> RuleList:
            """List the loaded policy's rules, to learn the words and the terms that it uses."""
            wanted = set(stems(about))
            texts = (" ".join((*rule.under, rule.sentence.text)) for rule in book.rules)
            found = [r for r, t in zip(book.rules, texts, strict=True) if wanted <= set(stems(t))]
            shown = found[:_MOST_RULES]
            used = {s for rule in shown for formula in rule.formulas for s in symbols_of(formula)}
            return RuleList(
                matching=len(found),
                rules={r.sentence.text: show(r.formulas[0]) if r.formulas else "" for r in shown},
                duties={rule.sentence.text: show(rule.duty) for rule in shown if rule.duty},
                vocabulary=[term.described() for term in book.vocabulary if term.symbol in used],
                false_unless_stated=sorted(name for name, _ in book.closed),
                distinct_names=book.distinct_names,
            )

    return server


@contextmanager
def _reported() -> Iterator[None]:
    try:
        yield
    except HexreasonError as error:
        raise ToolError(str(error)) from None
