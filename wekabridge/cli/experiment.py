"""The ``experiment`` command."""

from contextlib import ExitStack

import click

from wekabridge.cli import common_options
from wekabridge.cli.cost_options import CostOptions, cost_options
from wekabridge.cli.data_options import DataOptions, data_options
from wekabridge.cli.java_options import JavaOptions, java_options
from wekabridge.cli.output import ExitStatus
from wekabridge.cli.short_run import is_short_run
from wekabridge.cli.split_options import SplitOptions, split_options
from wekabridge.cli.study_output import StudyOutput, output_options

_DEFAULT_REPEATS = 10


@click.command("experiment")
@click.argument("data", nargs=-1)
@common_options.classifier_option
@split_options
@common_options.groups_option
@common_options.filter_option
@common_options.leakage_option
@cost_options
@click.option("--store", metavar="DIR", help="Save finished folds in this directory, and reuse them.")
@click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.")
@click.option("--load", "load_path", metavar="FILE", help="Analyze a result file of the Experimenter instead.")
@output_options
@common_options.jobs_option
@data_options
@java_options
def run_experiment_command(
    data: tuple[str, ...],
    classifiers: tuple[str, ...],
    split_options: SplitOptions,
    groups: str | None,
    filters: tuple[str, ...],
    allow_leakage: bool,
    cost_options: CostOptions,
    store: str | None,
    scheduler: str | None,
    load_path: str | None,
    output: StudyOutput,
    jobs: int | None,
    data_options: DataOptions,
    java_options: JavaOptions,
) -> int:
    """Compare classifiers on several datasets, with significance tests.

    The default is 10 x 10-fold cross-validation. --metrics prints a summary table instead of the tests. The exit
    status is 2 if a classifier fails on a dataset.

    \b
    Example:
      wekabridge experiment arff_data/iris.arff arff_data/vote.arff -c J48 -c OneR
    """
    from wekabridge.experiments.api import experiment, load_experiment
    from wekabridge.java.operating_system import expand_wildcards

    if bool(data) == bool(load_path) or (load_path and (classifiers or split_options.is_specified)):
        raise click.UsageError("Specify either data files and classifiers, or --load with a result file.")
    run_arguments = [groups, filters, allow_leakage, store, scheduler, jobs, data_options.list_specified_flags()]
    if load_path and any([*run_arguments, cost_options.costs]):
        raise click.UsageError("--load runs nothing, so the options for data, filters and execution do not apply.")
    output.check_options()
    paths = [path for pattern in data for path in expand_wildcards(pattern)]
    java_options.configure_jvm(is_short_run(paths, classifiers, filters, split_options, _DEFAULT_REPEATS))
    learners = [] if load_path else cost_options.create_learners(classifiers, filters)
    common_options.check_output_paths(output.paths, [*paths, load_path, cost_options.cost_path], learners)
    if load_path:
        study = load_experiment(load_path)
    else:
        datasets = data_options.load_datasets(paths)
        is_nominal = all(dataset.labels for dataset in datasets)
        splitter = split_options.select_splitter(None, groups, is_nominal, _DEFAULT_REPEATS)
        with ExitStack() as stack:
            if scheduler:
                from wekabridge.evaluation.joblib_executor import use_dask_cluster

                stack.enter_context(use_dask_cluster(scheduler))
            study = experiment(
                learners,
                datasets,
                splitter,
                store,
                groups=groups,
                costs=cost_options.costs,
                allow_leakage=allow_leakage,
                n_jobs=jobs,
            )
    output.write_outputs(study)
    return ExitStatus.INVALID_INPUT if study.failures else ExitStatus.SUCCESS
