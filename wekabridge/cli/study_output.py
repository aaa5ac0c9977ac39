"""The options that select what ``experiment`` prints and writes."""

from dataclasses import asdict, dataclass
from functools import partial
from typing import TYPE_CHECKING

import click

from wekabridge.cli import common_options
from wekabridge.cli.option_groups import create_option_group
from wekabridge.cli.output import print_notes, print_report, print_text

if TYPE_CHECKING:
    from wekabridge.evaluation.options import ScoringOptions
    from wekabridge.experiments.comparison import ComparisonOptions
    from wekabridge.experiments.fold_scores import ResultGrid
    from wekabridge.experiments.study import Study


@dataclass(frozen=True)
class StudyOutput:
    """The values of `output_options`."""

    metric: str | None
    base: str | None
    alpha: float | None
    metrics: tuple[str, ...]
    confidence_level: float | None
    rank: bool
    positive: str | None
    average: str
    output_format: str
    table_path: str | None
    save_path: str | None
    plot_path: str | None
    html_path: str | None

    @property
    def paths(self) -> list[str | None]:
        return [self.table_path, self.save_path, self.html_path, self.plot_path]

    @property
    def _has_summary(self) -> bool:
        return bool(self.metrics or self.table_path or self.confidence_level is not None)

    @property
    def _scoring_options(self) -> "ScoringOptions":
        from wekabridge.evaluation.options import ScoringOptions

        return ScoringOptions(self.average, self.positive, metrics=self.metrics, confidence_level=self.confidence_level)

    def check_options(self) -> None:
        """Reject conflicting options before any work starts."""
        from wekabridge.experiments.summary import get_table_format
        from wekabridge.rendering.images import get_image_format

        if self.rank and (self._has_summary or self.output_format not in ("table", "json")):
            raise click.UsageError("--rank takes one --metric, with --format table or json, and has no summary table.")
        if self.rank and self.base is not None and not self.html_path:
            raise click.UsageError("--rank compares all learners, so --base does not apply.")
        has_test_options = self.metric or self.base is not None or self.alpha is not None
        if self._has_summary and has_test_options and not self.plot_path and not self.html_path:
            raise click.UsageError("The summary table has no tests, so --metric, --base and --alpha do not apply.")
        if self._has_summary:
            self._scoring_options.check_applicable(self.metrics or ["f_measure"])
        if self.table_path:
            get_table_format(self.table_path)
        if self.plot_path:
            get_image_format(self.plot_path)

    def _create_comparison_options(self, learners: list[str]) -> "ComparisonOptions":
        from wekabridge.experiments.comparison import ComparisonOptions

        base = self.base or "0"
        is_index = base.isdecimal() and base not in learners
        metric = self.metric or next(iter(self.metrics), None)
        alpha = ComparisonOptions.alpha if self.alpha is None else self.alpha
        return ComparisonOptions(metric, int(base) if is_index else base, alpha, self.average, self.positive)

    def _write_summary(self, grid: "ResultGrid") -> None:
        from wekabridge.experiments import summary
        from wekabridge.rendering.records import render_json

        table = summary.summarize_grid(grid, self._scoring_options)
        report = summary.build_summary_report(table)
        if self.output_format == "table":
            print_report(report)
        elif self.output_format == "json":
            print_text(render_json({"summary": table.records, "notes": report.notes}))
        else:
            print_text(summary.render_summary(table, self.output_format))
        print_notes(report.notes)
        if self.table_path:
            summary.write_summary(table, self.table_path)

    def _write_ranking(self, grid: "ResultGrid", options: "ComparisonOptions") -> None:
        from wekabridge.experiments.ranking import build_ranking_report, rank_learners
        from wekabridge.rendering.records import render_json

        ranking = rank_learners(grid, options)
        if self.output_format == "json":
            print_text(render_json(asdict(ranking) | {"mean_ranks": ranking.mean_ranks.to_dict()}))
            print_notes(ranking.notes)
        else:
            print_report(build_ranking_report(ranking))
        if self.plot_path:
            from wekabridge.plot import critical_difference
            from wekabridge.rendering.images import save_image

            save_image(lambda ax: critical_difference(ranking, ax=ax), self.plot_path)

    def _print_comparison(self, grid: "ResultGrid", options: "ComparisonOptions") -> None:
        from wekabridge.experiments import report
        from wekabridge.experiments.comparison import compare_grid
        from wekabridge.rendering.records import render_json

        comparison = compare_grid(grid, options)
        if self.output_format == "table":
            print_report(report.build_report(grid, comparison))
        elif self.output_format == "json":
            print_text(render_json(report.build_document(grid, comparison)))
        else:
            print_text(report.render_comparison(grid, comparison, self.output_format))
        print_notes(report.list_notes(grid, comparison))

    def write_outputs(self, study: "Study") -> None:
        """Print the ranking, the summary table or the comparison, and write the files."""
        from wekabridge.experiments.comparison import compare_grid
        from wekabridge.experiments.study import get_grid

        grid = get_grid(study)
        options = self._create_comparison_options(study.learners)
        if self.save_path:
            study.save(self.save_path)
        if self.rank:
            self._write_ranking(grid, options)
        elif self._has_summary:
            self._write_summary(grid)
        else:
            self._print_comparison(grid, options)
        if self.html_path:
            study.to_html(self.html_path, **vars(options))
        if self.plot_path and not self.rank:
            from wekabridge.experiments.page import plot_comparison
            from wekabridge.rendering.images import save_image

            save_image(partial(plot_comparison, compare_grid(grid, options)), self.plot_path)


output_options = create_option_group(
    "output",
    StudyOutput,
    [
        click.option(
            "--metric", metavar="NAME", help="The metric to test, or a column of the Experimenter.  [default: accuracy]"
        ),
        click.option("--base", metavar="LEARNER", help="The base learner's name, or its index.  [default: 0]"),
        click.option("--alpha", type=float, help="The significance level.  [default: 0.05]"),
        common_options.metrics_option,
        common_options.confidence_option,
        click.option("--rank", is_flag=True, help="Print the mean ranks and the Friedman test. --plot draws them."),
        common_options.positive_option,
        common_options.average_option,
        common_options.create_format_option("table", "json", "csv", "markdown", "latex"),
        click.option("--table", "table_path", metavar="FILE", help="Write the summary: .tex, .md, .csv or .xlsx."),
        click.option(
            "--save", "save_path", metavar="FILE", help="Write an .arff file for the Experimenter's Analyse tab."
        ),
        common_options.plot_option,
        common_options.html_option,
    ],
)
