"""`hexreason study`."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from hexreason.errors import InputError
from hexreason.ui.options import add_options
from hexreason.ui.report_output import add_report_options, deliver, named_tables
from hexreason.ui.run_options import add_run_options

if TYPE_CHECKING:
    from hexreason.benchmarks.design import Design

_TABLES = ("study",)
_TABLE_FILES = ("study.tex", "study.md", "study.csv")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("sources", nargs="+", metavar="FILE_OR_NAME", help="sets, as for bench, or a STUDY.toml")
    add("--models", action="append", metavar="NAME,...", help="the backbones")
    add(
        "--methods",
        action="append",
        metavar="NAME,...",
        help="as for --method; a cell of ablate may follow, as in paper+without-hexagon",
    )
    add(
        "--seeds",
        action="append",
        metavar="N,...",
        help="a run for each, at temperature 0.7 unless --temperature says otherwise",
    )
    add_report_options(parser, _TABLES)
    add_run_options(parser, "gets the runs, and the table as LaTeX, Markdown and CSV")
    add_options(parser)


def run(args: argparse.Namespace) -> int:
    from hexreason.benchmarks.datasets import open_data
    from hexreason.benchmarks.reports.comparison import comparisons
    from hexreason.benchmarks.reports.report import StudyReport
    from hexreason.benchmarks.reports.study import Study
    from hexreason.benchmarks.reports.systems import named_systems
    from hexreason.benchmarks.spending import prices_of
    from hexreason.ui.running import carry_out, out_folder, raise_failures, sources_from

    out, named, design = out_folder(args), named_tables(args), _design(args)
    prices, tables = design.prices | prices_of(args.price), [out / name for name in _TABLE_FILES]
    args.limit = args.limit or design.limit
    sources = [source for source in sources_from(args) if not _is_design(source[0])]
    if not (sources := sources or design.sources):
        raise InputError(f"{args.sources[0]} names no sets")
    with open_data(sources, args.data_dir) as files:
        cells = design.cells(files, out, vars(args))
        summaries = carry_out(cells, args, prices, [("--out", table) for table in tables])
    if summaries and not any(summary.stopped for summary in summaries):
        systems = named_systems([summary.run for summary in summaries])
        study = Study.of(systems, prices, complexity="complexity" in named)
        compared = comparisons(study) if named or args.question is not None else ()
        args.format = args.format or "terminal"
        deliver(StudyReport.of(study, compared, _TABLES, named), args, tables)
    raise_failures(summaries)
    return 0


def _is_design(source: str) -> bool:
    return source.lower().endswith(".toml")


def _design(args: argparse.Namespace) -> "Design":
    """The file's design, if one is named, with each list that a flag gives in place of its own."""
    from hexreason.benchmarks.design import Design

    files = [Path(source) for source in args.sources if _is_design(source)]
    if files[1:]:
        raise InputError("give one study file")
    design = Design.read(files[0]) if files else Design()
    models, methods, seeds = (
        [part.strip() for text in many or () for part in text.split(",") if part.strip()]
        or ([] if one in (None, "") else [str(one)])
        for many, one in (
            (args.models, args.model),
            (args.methods, args.method),
            (args.seeds, args.seed),
        )
    )
    if not all(seed.isascii() and seed.isdigit() and len(seed) < 20 for seed in seeds):
        raise InputError(f"--seeds takes whole numbers, as in 1,2,3; not {','.join(seeds)!r}")
    changes = {
        "models": {model: design.models.get(model, {}) for model in models},
        "methods": methods,
        "seeds": [*map(int, seeds)],
    }
    return design.model_copy(update={name: axis for name, axis in changes.items() if axis})
