"""Runs the examples of a Markdown page, in order, in the current folder.

A `python` block is run as a script, and a `pycon` block as a doctest; all share their names. In a
`console` block each `$` command must print what follows it, where `...` stands for anything, and
must succeed unless `echo $?` comes next. A block after `<!-- file: NAME -->` is written to that
file. Blocks in other languages are not run.
"""

import doctest
import io
import os
import re
import shlex
import subprocess
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

from hexreason.ui.main import main

_BLOCK = re.compile(r"(?:^<!-- file: (\S+) -->\n)?^```(\w*)\n(.*?)^```$", re.M | re.S)
_COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.M)
_FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def run_page(page):
    """Returns how many blocks were run."""
    names, count = {"__name__": __name__}, 0
    for file, language, text in _BLOCK.findall(page.read_text(encoding="utf-8")):
        if file:
            Path(file).write_text(text, encoding="utf-8")
        elif language == "python":
            exec(compile(text, page.name, "exec"), names)
        elif language == "pycon":
            test = doctest.DocTestParser().get_doctest(text, {}, page.name, page.name, 0)
            test.globs, report = names, []
            runner = doctest.DocTestRunner(verbose=False, optionflags=_FLAGS)
            assert not runner.run(test, out=report.append, clear_globs=False).failed, "".join(
                report
            )
        elif language == "console":
            _run_session(text)
        else:
            continue
        count += 1
    return count


def _run_session(text):
    status, printed = 0, ""
    for command, expected in _COMMAND.findall(text):
        if command == "echo $?":
            status, printed = 0, f"{status}\n"
        else:
            assert status == 0, f"before `{command}`, a command exited with {status}:\n{printed}"
            status, printed = _run_command(command.replace("\\\n", ""))
        matches = doctest.OutputChecker().check_output(expected, printed, _FLAGS)
        assert matches, f"`{command}` printed:\n{printed}"
    assert status == 0, f"the last command exited with {status}:\n{printed}"


def _run_command(command):
    program, *arguments = shlex.split(command, comments=True)
    if program == "cd":
        os.chdir(arguments[0])
        return 0, ""
    if program == "hexreason":  # in this process, to spare the start-up
        with redirect_stdout(output := io.StringIO()), redirect_stderr(output):
            return main(arguments), output.getvalue()
    done = subprocess.run(command, shell=True, capture_output=True, encoding="utf-8")
    return done.returncode, done.stdout + done.stderr
