"""The ``reproduce`` command."""

import io
import sys
from dataclasses import replace
from typing import TYPE_CHECKING, cast

import click

from wekabridge.cli.common_options import select_single_value
from wekabridge.cli.data_options import DataOptions, data_options
from wekabridge.cli.java_options import JavaOptions, java_options
from wekabridge.cli.output import ExitStatus, print_report, translate_message
from wekabridge.errors import DataError

if TYPE_CHECKING:
    from wekabridge.reproduction.outcome import Outcome


def _read_weka_output(path: str, encoding: str | None) -> str:
    """Read from `path`, or from standard input if it is "-". Reading stops once the size limit is exceeded."""
    from wekabridge import files, validation

    if path == "-":
        blocks = files.decode_blocks(cast(io.BufferedReader, sys.stdin.buffer), "Standard input", encoding)
    else:
        blocks = files.iter_text_blocks(path, encoding)
    text = ""
    try:
        for block in blocks:
            text += block
            if len(text) > validation.MAX_WEKA_OUTPUT_LENGTH:
                break
    except DataError as error:
        raise DataError(str(error).replace(" encoding=", " output_encoding=")) from None
    return text


def _translate_causes(outcome: "Outcome") -> "Outcome":
    causes = list(map(translate_message, outcome.causes))
    return replace(outcome, causes=causes, sections=list(map(_translate_causes, outcome.sections)))


@click.command("reproduce")
@click.argument("output")
@click.argument("data")
@click.option(
    "-c",
    "--classifier",
    multiple=True,
    callback=select_single_value,
    metavar="LINE",
    help="The classifier or other scheme, if OUTPUT does not name it.",
)
@click.option("--test", multiple=True, metavar="FILE", help="A supplied test set that OUTPUT used.")
@click.option("--folds", default=10, show_default=True, help="The number of folds, if OUTPUT does not state it.")
@click.option(
    "--percent", type=float, help="The training percentage, if OUTPUT does not state it.  [default: inferred]"
)
@click.option("--max-seed", default=100, show_default=True, help="Try the seeds from 1 to this value.")
@click.option("--output-encoding", metavar="NAME", help="The encoding of OUTPUT, such as cp1252.  [default: utf-8]")
@data_options
@java_options
def run_reproduce_command(
    output: str,
    data: str,
    classifier: str | None,
    test: tuple[str, ...],
    folds: int,
    percent: float | None,
    max_seed: int,
    output_encoding: str | None,
    data_options: DataOptions,
    java_options: JavaOptions,
) -> int:
    """Run saved Weka output again, and compare every metric.

    OUTPUT is a text file, or - for standard input. The exit status is 1 if any value differs.

    \b
    Example:
      wekabridge evaluate arff_data/iris.arff -c J48 --format weka > output.txt
      wekabridge reproduce output.txt arff_data/iris.arff
    """
    from wekabridge.reproduction.api import reproduce
    from wekabridge.reproduction.outcome import build_outcome_report

    java_options.configure_jvm()
    text = _read_weka_output(output, output_encoding)
    dataset = data_options.load_dataset(data) if data_options.list_specified_flags() else data
    outcome = reproduce(text, dataset, list(test) or None, classifier, max_seed=max_seed, folds=folds, percent=percent)
    print_report(build_outcome_report(_translate_causes(outcome)))
    return ExitStatus.SUCCESS if outcome.matches else ExitStatus.MISMATCH
