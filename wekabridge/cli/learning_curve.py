"""The ``learning-curve`` command."""

import click

from wekabridge.cli import common_options
from wekabridge.cli.cost_options import CostOptions, cost_options
from wekabridge.cli.data_options import DataOptions, data_options
from wekabridge.cli.java_options import JavaOptions, java_options
from wekabridge.cli.output import print_notes, print_report, print_text
from wekabridge.cli.split_options import SplitOptions, split_options


def _parse_fractions(context: click.Context, parameter: click.Parameter, text: str) -> list[float]:
    try:
        return [float(item) for item in text.split(",")]
    except ValueError:
        raise click.BadParameter(f"Expected numbers with commas, as in 0.1,0.5,1; got {text!r}.") from None


@click.command("learning-curve")
@click.argument("data")
@common_options.classifier_option
@click.option(
    "--train-fractions",
    default="0.1,0.25,0.5,0.75,1",
    show_default=True,
    callback=_parse_fractions,
    help="The fractions of each fold's training rows.",
)
@split_options
@common_options.test_option
@common_options.groups_option
@common_options.filter_option
@common_options.leakage_option
@cost_options
@common_options.metrics_option
@common_options.positive_option
@common_options.average_option
@common_options.undefined_option
@common_options.create_format_option("table", "json", "csv")
@common_options.plot_option
@common_options.jobs_option
@data_options
@java_options
def run_learning_curve_command(
    data: str,
    classifiers: tuple[str, ...],
    train_fractions: list[float],
    split_options: SplitOptions,
    test: str | None,
    groups: str | None,
    filters: tuple[str, ...],
    allow_leakage: bool,
    cost_options: CostOptions,
    metrics: tuple[str, ...],
    positive: str | None,
    average: str,
    undefined: str,
    output_format: str,
    plot_path: str | None,
    jobs: int | None,
    data_options: DataOptions,
    java_options: JavaOptions,
) -> None:
    """Evaluate a classifier with growing fractions of the training rows.

    --plot draws the first of --metrics.

    \b
    Example:
      wekabridge learning-curve arff_data/vote.arff -c J48 --metrics accuracy,roc_auc
    """
    from wekabridge.evaluation.options import ScoringOptions
    from wekabridge.experiments import learning_curve
    from wekabridge.rendering import images, records

    if len(classifiers) > 1:
        raise click.UsageError("learning-curve accepts one classifier.")
    split_options.check_test_mode(test, groups)
    options = ScoringOptions(average, positive, undefined, metrics=metrics)
    if plot_path:
        images.get_image_format(plot_path)
    java_options.configure_jvm()
    [learner] = cost_options.create_learners(classifiers, filters)
    common_options.check_output_paths([plot_path], [data, test, cost_options.cost_path], [learner])
    dataset = data_options.load_dataset(data)
    curve = learning_curve.compute_learning_curve(
        learner,
        dataset,
        train_fractions,
        split_options.select_splitter(test, groups, bool(dataset.labels)),
        test=test,
        groups=groups,
        costs=cost_options.costs,
        allow_leakage=allow_leakage,
        n_jobs=jobs,
    )
    points = learning_curve.get_points(curve)
    report = learning_curve.build_curve_report(points, options)
    if output_format == "table":
        print_report(report)
    else:
        rows = learning_curve.build_curve_records(points, None, options)
        print_text(records.render_csv(rows) if output_format == "csv" else records.render_json({"points": rows}))
        print_notes(report.notes)
    if plot_path:
        from wekabridge import plot

        default_metric = "f_measure" if options.selects_classes else None
        metric = metrics[0] if metrics else default_metric
        images.save_image(lambda ax: plot.learning_curve(curve, metric, average, positive, ax=ax), plot_path)
