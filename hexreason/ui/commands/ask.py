"""`hexreason ask`."""

import argparse
from pathlib import Path

from hexreason.ui.options import add_options, pipeline_from


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("statement")
    parser.add_argument("-p", "--premise", action="append", default=[])
    parser.add_argument("-f", "--file", type=Path)
    parser.add_argument("--json", action="store_true")
    add_options(parser)


def run(args: argparse.Namespace) -> int:
    from hexreason.agents.question import Question
    from hexreason.english.sentences import split_sentences

    texts = [*([args.file.read_text()] if args.file else []), *args.premise]
    premises = tuple(sentence for text in texts for sentence in split_sentences(text))
    trace = pipeline_from(args).run(Question(premises=premises, statement=args.statement))
    print(trace.model_dump_json() if args.json else f"{trace.verdict} ({trace.status})")
    return 0
