"""The ``evaluate`` command."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from wekabridge.cli import common_options, model_options, tuning
from wekabridge.cli.cost_options import CostOptions, cost_options
from wekabridge.cli.data_options import DataOptions, data_options
from wekabridge.cli.evaluation_output import EvaluationOutput, output_options
from wekabridge.cli.java_options import JavaOptions, java_options
from wekabridge.cli.output import print_notes
from wekabridge.cli.short_run import is_short_run
from wekabridge.cli.split_options import SplitOptions, split_options

if TYPE_CHECKING:
    from wekabridge.evaluation.scoring import ScoredFolds


def _score_saved_model(
    path: str, training_data: str | None, data: str, prefiltered: bool, options: DataOptions, costs: CostOptions
) -> "ScoredFolds":
    from wekabridge.inference.scoring import score_model
    from wekabridge.models.state import ModelState

    rows = model_options.open_rows(data)
    model = model_options.load_model_state(path, training_data, rows, options)
    if not isinstance(model, ModelState):
        raise click.UsageError(f"{path} has a clusterer, which predicts no class. Use wekabridge predict.")
    return score_model(model, rows, options.csv_options, prefiltered, costs.costs)


@click.command("evaluate")
@click.argument("data")
@common_options.classifier_option
@split_options
@common_options.test_option
@click.option("--model", metavar="FILE", help="Score this saved model on DATA, without training.")
@model_options.training_data_option
@model_options.prefiltered_option
@common_options.groups_option
@common_options.filter_option
@common_options.leakage_option
@tuning.tune_option
@cost_options
@output_options
@common_options.jobs_option
@data_options
@java_options
def run_evaluate_command(
    data: str,
    classifiers: tuple[str, ...],
    split_options: SplitOptions,
    test: str | None,
    model: str | None,
    training_data: str | None,
    prefiltered: bool,
    groups: str | None,
    filters: tuple[str, ...],
    allow_leakage: bool,
    tune: Sequence[str],
    cost_options: CostOptions,
    output: EvaluationOutput,
    jobs: int | None,
    data_options: DataOptions,
    java_options: JavaOptions,
) -> None:
    """Cross-validate classifiers, with the metrics of each fold.

    \b
    Examples:
      wekabridge evaluate arff_data/iris.arff -c NaiveBayes -c "J48 -C 0.1"
      wekabridge evaluate arff_data/vote.arff -c J48 --split holdout --repeats 10
    """
    from wekabridge.data.dataset import get_state
    from wekabridge.evaluation.options import check_metric_options
    from wekabridge.evaluation.runner import run_task
    from wekabridge.evaluation.task import create_task

    split_options.check_test_mode(test, groups)
    learner_options = [classifiers, filters, tune, cost_options.cost_sensitive]
    if model and any([*learner_options, split_options.is_specified, test, groups, allow_leakage, jobs]):
        raise click.UsageError(
            "--model trains nothing, so the options for classifiers, filters and splits do not apply."
        )
    if (prefiltered and not test and not model) or (training_data and not model):
        raise click.UsageError("--prefiltered requires --test or --model, and --training-data requires --model.")
    if tune and (cost_options.cost_sensitive or output.output_format == "weka"):
        raise click.UsageError("--tune cannot be combined with --cost-sensitive or --format weka.")
    output.check_options(len(classifiers))
    input_paths = [data, test, model, training_data, cost_options.cost_path]
    if model:
        java_options.configure_jvm()
        common_options.check_output_paths(output.paths, input_paths)
        output.write_outputs([_score_saved_model(model, training_data, data, prefiltered, data_options, cost_options)])
        return
    data_paths = [data, test] if test else [data]
    java_options.configure_jvm(not tune and is_short_run(data_paths, classifiers, filters, split_options))
    learners = cost_options.create_learners(classifiers, filters)
    common_options.check_output_paths(output.paths, input_paths, learners)
    dataset = get_state(data_options.load_dataset(data))
    splitter = split_options.select_splitter(test, groups, dataset.has_nominal_target)
    task = create_task(dataset, splitter, test, groups, allow_leakage=allow_leakage, is_test_prefiltered=prefiltered)
    task = task.add_costs(cost_options.costs)
    check_metric_options(output.scoring_options, task.target_type, task.target.values)
    if tune:
        learners = tuning.create_tuned_learners(classifiers, tune, filters, dataset.has_nominal_target)
    all_scores = run_task(task, learners, n_jobs=jobs, return_models=bool(tune))
    output.write_outputs(all_scores)
    if tune:
        print_notes(map(tuning.describe_best_parameters, all_scores))
