"""The entry point: the command group, error handling and the exit status."""

import io
import os
import sys
import warnings
from contextlib import suppress
from typing import NoReturn, TextIO

import click

from wekabridge.cli import (
    associate,
    classifiers,
    cluster,
    convert,
    doctor,
    evaluate,
    experiment,
    export,
    info,
    learning_curve,
    metrics,
    packages,
    predict,
    reproduce,
    select,
    train,
)
from wekabridge.cli.output import ExitStatus, print_error, print_note, session
from wekabridge.errors import CrossCheckError, WekaBridgeError, WekaBridgeWarning
from wekabridge.version import __version__


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="wekabridge")
@click.option("--debug", is_flag=True, help="Show Java's output and stack traces.")
@click.pass_context
def command_group(context: click.Context, debug: bool) -> None:
    """Run Weka, with per-fold metrics that are cross-checked in pure Python.

    \b
    Example:
      wekabridge evaluate arff_data/iris.arff -c NaiveBayes -c J48
    """
    session.debug = debug
    session.command = command_group.commands[str(context.invoked_subcommand)]


command_group.add_command(evaluate.run_evaluate_command)
command_group.add_command(reproduce.run_reproduce_command)
command_group.add_command(experiment.run_experiment_command)
command_group.add_command(learning_curve.run_learning_curve_command)
command_group.add_command(metrics.run_metrics_command)
command_group.add_command(train.run_train_command)
command_group.add_command(predict.run_predict_command)
command_group.add_command(export.run_export_command)
command_group.add_command(cluster.run_cluster_command)
command_group.add_command(associate.run_associate_command)
command_group.add_command(select.run_select_command)
command_group.add_command(convert.run_convert_command)
command_group.add_command(info.run_info_command)
command_group.add_command(classifiers.run_classifiers_command)
command_group.add_command(packages.package_group)
command_group.add_command(doctor.run_doctor_command)


def _show_warning(message: Warning | str, category: type[Warning], *_: object, **__: object) -> None:
    if issubclass(category, WekaBridgeWarning) or session.debug:
        print_note(str(message))


def run_command(arguments: list[str] | None = None) -> int:
    """Run a command in this process, and return its exit status."""
    session.reset()
    with warnings.catch_warnings(action="always"):
        warnings.showwarning = _show_warning
        try:
            # On Windows, click would expand "*", "~" and "%NAME%" in every argument, including labels and options.
            status = command_group.main(arguments, "wekabridge", standalone_mode=False, windows_expand_args=False)
        except click.ClickException as error:
            error.show()
            return ExitStatus.INVALID_INPUT
        except (click.Abort, KeyboardInterrupt):
            click.echo("Interrupted.", err=True)
            return ExitStatus.INTERRUPTED
        except WekaBridgeError as error:
            print_error(error)
            return ExitStatus.MISMATCH if isinstance(error, CrossCheckError) else ExitStatus.INVALID_INPUT
        except OSError as error:
            if error.filename is not None:  # every named file has its own error handling
                raise
            with suppress(OSError):
                click.echo(f"Error: Cannot write to standard output: {error.strerror or error}.", err=True)
            return ExitStatus.INVALID_INPUT
    return int(status or ExitStatus.SUCCESS)


def _configure_stream(stream: TextIO) -> None:
    """Make a file or a pipe receive the same bytes on every platform: UTF-8, with LF line endings."""
    if not isinstance(stream, io.TextIOWrapper):
        return
    if stream.isatty():
        stream.reconfigure(errors="backslashreplace")
    else:
        stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")


def main() -> NoReturn:
    """Run the command in `sys.argv`, and exit."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads spin, and compete with Java
    for stream in (sys.stdout, sys.stderr):
        _configure_stream(stream)
    status = run_command()
    try:
        sys.stdout.flush()
        sys.stderr.flush()
    finally:
        os._exit(status)  # Java's shutdown is slow, and would wait for Weka's threads
