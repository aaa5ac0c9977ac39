"""The ``train`` command."""

import click

from wekabridge.cli import common_options
from wekabridge.cli.cost_options import CostOptions, cost_options
from wekabridge.cli.data_options import DataOptions, data_options
from wekabridge.cli.java_options import JavaOptions, java_options
from wekabridge.cli.output import print_text
from wekabridge.cli.short_run import is_short_run
from wekabridge.cli.split_options import SplitOptions


@click.command("train")
@click.argument("data")
@common_options.classifier_option
@common_options.filter_option
@cost_options
@click.option("-o", "--output", "--model", "model_path", metavar="FILE", help="Save the model as a Weka .model file.")
@click.option("--plot", "plot_path", metavar="FILE", help="Draw the tree: .png, .svg or .pdf.")
@data_options
@java_options
def run_train_command(
    data: str,
    classifiers: tuple[str, ...],
    filters: tuple[str, ...],
    cost_options: CostOptions,
    model_path: str | None,
    plot_path: str | None,
    data_options: DataOptions,
    java_options: JavaOptions,
) -> None:
    """Train a classifier on all rows, and print the model.

    \b
    Example:
      wekabridge train arff_data/iris.arff -c J48 -o iris.model
    """
    from wekabridge.inference.api import train

    if len(classifiers) > 1:
        raise click.UsageError("train accepts one classifier.")
    if cost_options.costs is not None and not cost_options.cost_sensitive:
        raise click.UsageError("Costs change the model only with --cost-sensitive reweight or minimize.")
    java_options.configure_jvm(is_short_run([data], classifiers, filters, SplitOptions()))
    [learner] = cost_options.create_learners(classifiers, filters)
    common_options.check_output_paths([model_path, plot_path], [data, cost_options.cost_path], [learner])
    model = train(learner, data_options.load_dataset(data))
    if model_path:
        model.save(model_path)
    print_text(str(model))
    if plot_path:
        from wekabridge.plot import tree
        from wekabridge.rendering.images import save_image

        save_image(lambda ax: tree(model, ax=ax), plot_path)
