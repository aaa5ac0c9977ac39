"""The result of `wb.reproduce`, and its report."""

from dataclasses import dataclass, field, replace

from wekabridge.evaluation import commands
from wekabridge.evaluation.result import Result, get_scores
from wekabridge.java.operating_system import SHELL_NAME
from wekabridge.metrics.registry import MetricKey
from wekabridge.rendering import terminal
from wekabridge.rendering.formatting import format_number
from wekabridge.rendering.report import Block, CodeBlock, Heading, Report, TextTable
from wekabridge.reproduction.verification import Difference
from wekabridge.tabs.result import TabResult, get_view

_MAX_SHOWN_LINE_COUNT = 10


@dataclass(frozen=True)
class Outcome:
    """The outcome of `wb.reproduce`. ``print(outcome)`` shows it as a report.

    Attributes
    ----------
    result : Result, Clustering, AssociationRules, AttributeSelection or None
        The run that matches, or else the most probable one. None if the scheme cannot run.
    compared : int
        Number of values, and lines of the model's text, that were compared.
    differences : list of Difference
        The values that differ, each with ``metric``, ``reported`` and ``computed``.
    causes : list of str
        The probable causes of a mismatch.
    notes : list of str
        The limits of the comparison.
    leak_free_result : Result or None
        If the output has data leakage: the same run, with its filters fitted inside each fold.
    seed : int or None
        The random seed of the split or of the clusterer, if it uses one.
    sections : list of Outcome
        If the output has several runs or re-evaluations: the outcome of each, with its `title`. The other attributes
        then describe the first, except that `matches`, `compared` and `differences` cover all.
    """

    result: Result | TabResult | None
    compared: int
    differences: list[Difference] = field(default_factory=list)
    causes: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    leak_free_result: Result | None = None
    title: str = ""
    sections: list["Outcome"] = field(default_factory=list)
    seed: int | None = None

    @property
    def matches(self) -> bool:
        """bool: Whether every compared value matches."""
        return self.result is not None and not self.differences and all(section.matches for section in self.sections)

    @property
    def script(self) -> str:
        """str: A Python script that reproduces `result`."""
        if isinstance(self.result, Result):
            scores = get_scores(self.result)
            return commands.format_script(scores.task, scores.learner)
        return "" if self.result is None else get_view(self.result).invocation.format_script()

    @property
    def command(self) -> str:
        """str: A command that reproduces `result`, quoted for cmd.exe on Windows and for sh elsewhere."""
        options = {"format": "weka"}
        if isinstance(self.result, Result):
            scores = get_scores(self.result)
            return commands.format_command("evaluate", [scores.task], [scores.learner], options) or ""
        return "" if self.result is None else get_view(self.result).invocation.format_command(options) or ""

    def __repr__(self) -> str:
        return f"Outcome(matches={self.matches}, {self.compared} values compared, {len(self.differences)} differ)"

    def __str__(self) -> str:
        return terminal.render_text(build_outcome_report(self))


def combine_outcomes(sections: list[Outcome]) -> Outcome:
    """Return the only outcome, or one that covers all of `sections`."""
    if len(sections) == 1:
        return sections[0]
    return replace(
        sections[0],
        compared=sum(section.compared for section in sections),
        differences=[
            replace(item, metric=f"{section.title}: {item.metric}")
            for section in sections
            for item in section.differences
        ],
        causes=[f"{section.title}: {cause}" for section in sections for cause in section.causes],
        notes=list(dict.fromkeys(note for section in sections for note in section.notes)),
        sections=sections,
    )


def build_outcome_report(outcome: Outcome) -> Report:
    """Return the report on each section, after an overview if there are several."""
    if not outcome.sections:
        return _build_section_report(outcome)
    match_count = sum(section.matches for section in outcome.sections)
    verdict = "Reproduced" if outcome.matches else "Not reproduced"
    blocks: list[Block] = [Heading(f"{verdict}: {match_count} of {len(outcome.sections)} sections match")]
    for section in outcome.sections:
        blocks += [Heading(section.title), *_build_section_report(section).blocks]
    return Report(blocks, outcome.notes)


def _describe_run(result: Result | TabResult) -> str:
    if isinstance(result, TabResult):
        view = get_view(result)
        return f"{view.title} | Weka {view.weka_version}"
    scores = get_scores(result)
    return f"Class: {scores.task.target.name} | Split: {scores.task.splitter.describe()} | Weka {scores.weka_version}"


def _build_difference_blocks(differences: list[Difference]) -> list[Block]:
    """Numbers form a table. Whole lines would be truncated in it, so they are listed."""
    line_differences = [item for item in differences if " " in item.reported]
    rows = [[item.metric, item.reported, item.computed] for item in differences if " " not in item.reported]
    blocks: list[Block] = [TextTable(["metric", "reported", "computed"], rows)] if rows else []
    for item in line_differences[:_MAX_SHOWN_LINE_COUNT]:
        blocks.append(CodeBlock(f"reported: {item.reported}\ncomputed: {item.computed}"))
    if len(line_differences) > _MAX_SHOWN_LINE_COUNT:
        blocks.append(f"Only the first {_MAX_SHOWN_LINE_COUNT} differing lines are shown.")
    return blocks


def _build_section_report(outcome: Outcome) -> Report:
    """Return the verdict, any differences and their causes, and the code that reproduces the run."""
    if outcome.result is None:
        return Report([Heading("The output cannot be run here"), *outcome.causes], outcome.notes)
    if outcome.matches:
        verdict = f"Reproduced: all {outcome.compared} values match"
    else:
        verdict = f"Not reproduced: {len(outcome.differences)} of {outcome.compared} values differ"
    blocks: list[Block] = [Heading(verdict), _describe_run(outcome.result)]
    if isinstance(outcome.result, Result) and outcome.leak_free_result is not None:
        key = MetricKey(get_scores(outcome.result).primary_metric)
        values = [get_scores(result).get_pooled_value(key) for result in (outcome.result, outcome.leak_free_result)]
        blocks.append(
            TextTable(["metric", "with data leakage", "leak-free"], [[key.name, *map(format_number, values)]])
        )
    if not outcome.matches:
        blocks += _build_difference_blocks(outcome.differences)
        blocks += [Heading("Probable causes"), *(f"- {cause}" for cause in outcome.causes)]
    blocks += [Heading("In Python"), CodeBlock(outcome.script)]
    if outcome.command:
        blocks += [Heading(f"On the command line ({SHELL_NAME})"), CodeBlock(outcome.command)]
    return Report(blocks, outcome.notes)
