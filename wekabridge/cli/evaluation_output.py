"""The options that select what ``evaluate`` prints and writes."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

import click

from wekabridge.cli import common_options
from wekabridge.cli.option_groups import create_option_group
from wekabridge.cli.output import print_notes, print_report, print_text

if TYPE_CHECKING:
    from wekabridge.evaluation.options import ScoringOptions
    from wekabridge.evaluation.scoring import ScoredFolds


@dataclass(frozen=True)
class EvaluationOutput:
    """The values of `output_options`."""

    metrics: tuple[str, ...]
    positive: str | None
    average: str
    undefined: str
    ddof: int
    confidence_level: float | None
    threshold: float | None
    compare: bool
    output_format: str
    curve_path: str | None
    plot_path: str | None
    plot_kind: str | None
    html_path: str | None

    @property
    def scoring_options(self) -> "ScoringOptions":
        from wekabridge.evaluation.options import ScoringOptions

        return ScoringOptions(
            self.average, self.positive, self.undefined, self.ddof, self.metrics, self.confidence_level
        )

    @property
    def paths(self) -> list[str | None]:
        return [self.curve_path, self.plot_path, self.html_path]

    def _check_format_options(self) -> None:
        has_statistics = self.undefined != "nan" or self.ddof or self.confidence_level is not None
        if self.output_format in ("csv", "weka") and has_statistics:
            raise click.UsageError(
                f"--format {self.output_format} has no means, so --undefined, --ddof and --confidence-level do not "
                "apply."
            )
        uses_class = self.plot_path or self.curve_path or self.threshold is not None
        if self.output_format == "weka" and self.scoring_options.selects_classes and not uses_class:
            raise click.UsageError("--format weka shows every class, so --positive and --average do not apply.")
        if self.output_format == "weka" and self.metrics:
            raise click.UsageError("--format weka has the Explorer's metrics, so --metrics does not apply.")

    def check_options(self, learner_count: int) -> None:
        """Reject conflicting options before any work starts."""
        from wekabridge.rendering import images

        requires_class = self.threshold is not None or self.curve_path or self.plot_kind in ("cost", "calibration")
        if requires_class and self.scoring_options.positive is None:
            raise click.UsageError("--threshold, --threshold-curve and a cost or calibration plot require --positive.")
        if not self.html_path:
            self._check_format_options()
        if self.compare and self.output_format not in ("table", "json"):
            raise click.UsageError("--compare requires --format table or json.")
        if self.plot_kind and not self.plot_path:
            raise click.UsageError("--plot-kind requires --plot.")
        if learner_count > 1 and (self.curve_path or self.plot_kind):
            raise click.UsageError("--threshold-curve and --plot-kind accept one classifier.")
        if self.plot_path:
            images.get_image_format(self.plot_path)

    def _print_results(self, all_scores: Sequence["ScoredFolds"]) -> None:
        from wekabridge.evaluation import report
        from wekabridge.evaluation.explorer_report import format_explorer_report
        from wekabridge.rendering.records import render_csv, render_json

        options = self.scoring_options
        comparisons = []
        if self.compare:
            from wekabridge.evaluation.sklearn_comparison import compare_with_sklearn

            comparisons = [compare_with_sklearn(scores, options.positive) for scores in all_scores]
        if self.output_format == "weka":
            print_text("".join(map(format_explorer_report, all_scores)))
        elif self.output_format == "csv":
            print_text(render_csv(report.build_records(all_scores, options)))
        elif self.output_format == "json":
            print_text(render_json(report.build_document(all_scores, options, comparisons)))
        else:
            print_report(report.build_report(all_scores, options, comparisons))

    def _write_curve(self, scores: "ScoredFolds", path: str) -> None:
        from wekabridge import files
        from wekabridge.evaluation.thresholds import compute_threshold_curve
        from wekabridge.rendering.records import render_csv

        curve = compute_threshold_curve(scores, self.positive)
        rows = zip(*(column.tolist() for column in curve.values()), strict=True)
        content = render_csv([dict(zip(curve, row, strict=True)) for row in rows])
        with files.write_atomically(path) as file:
            file.write(content.encode())

    def _write_plot(self, all_scores: Sequence["ScoredFolds"], path: str) -> None:
        from wekabridge import plot
        from wekabridge.evaluation.charts import select_charts
        from wekabridge.evaluation.result import Result
        from wekabridge.rendering.images import save_image

        result = Result(all_scores[0])
        plot_functions = {
            "cost": partial(plot.threshold_cost, result, self.positive),
            "calibration": partial(plot.calibration, result, self.positive),
            "roc": partial(plot.roc, result, self.positive),
            "predictions": partial(plot.predicted_vs_actual, result),
        }
        if plot_function := plot_functions.get(self.plot_kind or ""):
            save_image(lambda ax: plot_function(ax=ax), path)
        else:
            save_image(select_charts(all_scores, self.scoring_options)[0].draw, path)

    def write_outputs(self, all_scores: Sequence["ScoredFolds"]) -> None:
        """Print the results, and write the files."""
        from wekabridge.evaluation.notes import merge_notes
        from wekabridge.evaluation.thresholds import apply_threshold

        if self.threshold is not None:
            all_scores = [apply_threshold(scores, self.threshold, self.positive) for scores in all_scores]
        self._print_results(all_scores)
        print_notes(merge_notes(all_scores, self.scoring_options))
        if self.curve_path:
            self._write_curve(all_scores[0], self.curve_path)
        if self.plot_path:
            self._write_plot(all_scores, self.plot_path)
        if self.html_path:
            from wekabridge.evaluation.page import render_evaluation_page
            from wekabridge.evaluation.page_parts import save_page

            save_page(render_evaluation_page(all_scores, self.scoring_options), self.html_path, ())


output_options = create_option_group(
    "output",
    EvaluationOutput,
    [
        common_options.metrics_option,
        common_options.positive_option,
        common_options.average_option,
        common_options.undefined_option,
        click.option(
            "--ddof", type=click.IntRange(0, 1), default=0, help="1 gives the sample standard deviation (n - 1)."
        ),
        common_options.confidence_option,
        click.option("--threshold", type=float, help="Predict the --positive class from this probability on."),
        click.option("--compare", is_flag=True, help="Add scikit-learn's metrics, and the causes of any differences."),
        common_options.create_format_option("table", "json", "csv", "weka"),
        click.option("--threshold-curve", "curve_path", metavar="FILE", help="Write the threshold curve as CSV."),
        common_options.plot_option,
        click.option(
            "--plot-kind",
            type=click.Choice(["cost", "calibration", "roc", "predictions"]),
            help="The chart of --plot.  [default: one that suits the run]",
        ),
        common_options.html_option,
    ],
)
