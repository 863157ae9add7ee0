"""One module a command, each with `add_arguments(parser)` and `run(args)`.

A command may also have `prepare(words)`, which rewrites its arguments before they are parsed.
"""
