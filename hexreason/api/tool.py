"""A reasoner as a LangChain tool."""

from collections.abc import Callable, Sequence

from langchain_core.tools import BaseTool, StructuredTool, ToolException
from pydantic import BaseModel

from hexreason.api.answer import Answer
from hexreason.api.report import FactsByName, Premises, Statement, ToolReport, description
from hexreason.errors import InputError


class Arguments(BaseModel):
    statement: Statement
    premises: Premises = ()


class RulebookArguments(Arguments):
    facts: FactsByName = None


def langchain_tool(ask: Callable[..., Answer], name: str, *, with_rulebook: bool) -> BaseTool:
    """Bad input goes back to the calling model as an error message, so that it can try again."""

    def check(statement: str, premises: Sequence[str] = (), facts: FactsByName = None) -> str:
        try:
            answer = ask(statement, premises, facts=facts)
        except InputError as error:
            raise ToolException(str(error)) from None
        return ToolReport.of(answer).model_dump_json()

    return StructuredTool.from_function(
        check,
        name=name,
        description=description(with_rulebook),
        args_schema=RulebookArguments if with_rulebook else Arguments,
        handle_tool_error=True,
    )
