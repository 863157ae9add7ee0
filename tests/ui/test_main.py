import pytest

from hexreason.ui.console import plain
from hexreason.ui.main import COMMANDS, main


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help(command, capsys):
    with pytest.raises(SystemExit) as done:
        main([command, "--help"])
    assert done.value.code == 0
    assert f"usage: hexreason {command}" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["aks"], "there is no command 'aks'"),
        (["ask"], "required"),
        (["ask", " "], "statement is empty"),
        (["ask", "A", "--logic", "fuzzy"], "--logic"),
        (["ask", "A", "--timeout", "0"], "timeout"),
        (["ask", "A", "--timeout", "nan"], "timeout"),
        (["ask", "A", "--samples", "0"], "samples"),
        (["ask", "A", "--without", "planner"], "not a part"),
        (["ask", "A", "--method", "paper"], "--model"),
        (["ask", "A", "-f", "no-such-file.txt"], "no-such-file.txt"),
    ],
)
def test_bad_usage_gets_one_line_and_status_2(arguments, cause, capsys):
    assert main(arguments) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert cause in err


def test_control_characters_are_spelled_out():
    assert plain("a\x1b[2J\x9b\u202e\nb") == r"a\x1b[2J\x9b\u202e b"
