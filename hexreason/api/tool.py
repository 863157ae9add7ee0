"""A reasoner as a LangChain tool."""

from collections.abc import Callable, Sequence

from langchain_core.tools import BaseTool, StructuredTool, ToolException
from pydantic import BaseModel

from hexreason.api.answer import Answer
from hexreason.api.report import Premises, Report, Statement, description
from hexreason.errors import InputError


class Arguments(BaseModel):
    statement: Statement
    premises: Premises = ()


def langchain_tool(
    ask: Callable[[str, Sequence[str]], Answer], name: str, *, with_rulebook: bool
) -> BaseTool:
    """Bad input goes back to the calling model as an error message, so that it can try again."""

    def check(statement: str, premises: Sequence[str] = ()) -> str:
        try:
            answer = ask(statement, premises)
        except InputError as error:
            raise ToolException(str(error)) from None
        return Report.of(answer).model_dump_json()

    return StructuredTool.from_function(
        check,
        name=name,
        description=description(with_rulebook),
        args_schema=Arguments,
        handle_tool_error=True,
    )
