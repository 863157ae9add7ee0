"""hexreason's tools for an assistant, on the official MCP SDK. No tool reads or writes a file."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations
from pydantic import BaseModel, Field

from hexreason.api.answer import Answer
from hexreason.api.claims import Claims, answer_claims
from hexreason.api.questions import question_of
from hexreason.api.report import Accepted, Premises, Report, Statement, description
from hexreason.errors import HexreasonError
from hexreason.graph.pipeline import Pipeline
from hexreason.logic.printer import show
from hexreason.rulebooks.rulebook import Rulebook
from hexreason.rulebooks.vocabulary import stems
from hexreason.version import __version__

_MOST_RULES = 100


class ClaimsReport(BaseModel):
    summary: str
    claims: list[Report]


class RuleList(BaseModel):
    matching: int = Field(description="How many rules match, which may be more than are listed.")
    rules: dict[str, str] = Field(description="Each rule's sentence, with its formula.")
    false_unless_stated: list[str]
    distinct_names: bool


def build_server(pipeline: Pipeline, book: Rulebook | None = None) -> MCPServer[None]:
    server: MCPServer[None] = MCPServer("hexreason", version=__version__, log_level="WARNING")
    harmless = ToolAnnotations(read_only_hint=True)

    @server.tool(description=description(book is not None), annotations=harmless)
    def ask(statement: Statement, premises: Premises = (), accept: Accepted = ()) -> Report:
        with _reported():
            return Report.of(Answer(pipeline.run(question_of(statement, premises, accept))))

    @server.tool(annotations=harmless)
    def claims(
        paragraph: Annotated[str, Field(description="Text whose every sentence is to be checked.")],
        premises: Premises = (),
    ) -> ClaimsReport:
        """Check each sentence of a paragraph as `ask` does. No claim is a premise for another."""
        with _reported():
            found = Claims(tuple(answer_claims(pipeline, paragraph, premises)))
            return ClaimsReport(summary=found.summary, claims=[*map(Report.of, found)])

    if book is not None:

        @server.tool(annotations=harmless)
        def rules(
            about: Annotated[str, Field(description="Words that each rule must contain.")] = "",
        ) -> RuleList:
            """List the loaded policy's rules, to learn the words and predicates that it uses."""
            wanted = set(stems(about)) if about.strip() else set()
            found = [s for s in book.sentences if wanted <= set(stems(s.text))]
            return RuleList(
                matching=len(found),
                rules={s.text: show(s.formula) if s.formula else "" for s in found[:_MOST_RULES]},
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
