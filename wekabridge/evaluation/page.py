"""The HTML page of an evaluation."""

from collections.abc import Mapping, Sequence

from wekabridge.evaluation import charts, commands, report
from wekabridge.evaluation.options import ScoringOptions
from wekabridge.evaluation.page_parts import build_appendix
from wekabridge.evaluation.scoring import ScoredFolds
from wekabridge.rendering import html
from wekabridge.rendering.report import Report


def list_changed_options(options: object) -> dict[str, object]:
    """Return the fields of an options dataclass that differ from their defaults."""
    defaults = vars(type(options)())
    return {name: value for name, value in vars(options).items() if value != defaults[name]}


def build_settings_report(
    command_name: str, all_scores: Sequence[ScoredFolds], command_options: Mapping[str, object]
) -> Report:
    """Return the data, learners, split and versions of a run, and the command that reproduces it."""
    tasks = list(dict.fromkeys(scores.task for scores in all_scores))
    learners = list({id(scores.learner): scores.learner for scores in all_scores}.values())
    rows = []
    for task in tasks:
        data = task.data if task.has_training_rows else task.test_set.rows
        rows.append(["Data", f"{data.origin.path or data.relation}: {len(data):,} rows, class {task.target.name}"])
    rows += [["Learner", learner.command] for learner in learners]
    if not all_scores:  # a study that was read from a file
        return build_appendix(rows, None, None)
    rows.append(["Split", tasks[0].splitter.describe()])
    command = commands.format_command(command_name, tasks, learners, command_options)
    return build_appendix(rows, all_scores[0].weka_version, command)


def render_evaluation_page(all_scores: Sequence[ScoredFolds], options: ScoringOptions) -> str:
    """Return a self-contained page with the tables, charts and settings of learners on one task."""
    # The class tables are built first, so that the report's cross-check summary includes them.
    class_blocks = [block for scores in all_scores if scores.is_nominal for block in report.build_class_blocks(scores)]
    main_report = report.build_report(all_scores, options)
    return html.render_page(
        f"Evaluation on {all_scores[0].task.data.relation}",
        Report(main_report.blocks + class_blocks, main_report.notes),
        charts.select_charts(all_scores, options),
        build_settings_report("evaluate", all_scores, list_changed_options(options)),
    )
