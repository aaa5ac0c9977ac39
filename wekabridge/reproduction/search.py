"""The search for the data, the target and the seed of one run, none of which Weka prints."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from wekabridge.data.costs import Costs
from wekabridge.data.loading import DataSource
from wekabridge.data.state import DatasetState
from wekabridge.errors import DataError, LearnerError
from wekabridge.evaluation.runner import run_task
from wekabridge.evaluation.scoring import ScoredFolds
from wekabridge.evaluation.task import create_task
from wekabridge.learners.base import Learner
from wekabridge.learners.weka_learner import WekaLearner
from wekabridge.metrics.registry import MetricKey
from wekabridge.models.state import train_model
from wekabridge.progress import show_progress
from wekabridge.reproduction import run_settings
from wekabridge.reproduction.candidates import TrainingVariant, iter_test_variants
from wekabridge.reproduction.model_text import TextComparison, compare_model_text
from wekabridge.reproduction.verification import SectionVerifier
from wekabridge.reproduction.weka_output import EvaluationSection, WekaOutput
from wekabridge.splits.base import Splitter
from wekabridge.weka import introspection


@dataclass(frozen=True)
class SearchOptions:
    """The parameters of `wb.reproduce` with the same names."""

    tests: Sequence[DataSource]
    max_seed: int
    folds: int
    percent: float | None
    progress: bool | None


class Attempt(NamedTuple):
    """A run of one variant, and whether it matches a section."""

    scores: ScoredFolds
    matches: bool
    test_index: int | None = None  # in `SearchOptions.tests`


def run_split(learner: Learner, data: DatasetState, splitter: Splitter, costs: Costs | None) -> ScoredFolds:
    """Evaluate `learner` as the Explorer would, with any data leakage."""
    [scores] = run_task(create_task(data, splitter, allow_leakage=True).add_costs(costs), [learner], progress=False)
    return scores


def _verify(section: EvaluationSection, scores: ScoredFolds, test_index: int | None = None) -> Attempt:
    return Attempt(scores, not any(SectionVerifier(section, scores).iter_differences()), test_index)


class VariantSearch:
    """Runs one variant of the training data."""

    def __init__(self, output: WekaOutput, learner: Learner, variant: TrainingVariant, options: SearchOptions) -> None:
        self.output = output
        self.learner = learner
        self.variant = variant
        self._options = options
        arguments = (output, len(variant.data), options.folds, options.percent, options.max_seed)
        self._splitters = list(run_settings.iter_splitter_candidates(*arguments))

    @cached_property
    def text_comparison(self) -> TextComparison | None:
        """None if the output has no model that can be compared."""
        is_command_line = "scheme" not in self.output.run_information
        # Weka's command line trains an updateable classifier incrementally.
        is_incremental = is_command_line and introspection.is_updateable(self.learner.command)
        if not self.output.model_text or not isinstance(self.learner, WekaLearner) or is_incremental:
            return None
        return compare_model_text(self.output.model_text, train_model(self.learner, self.variant.data).format_text())

    def _iter_test_attempts(self, section: EvaluationSection) -> Iterator[Attempt]:
        errors = []
        attempt = None
        for test_index, source in enumerate(self._options.tests):
            for test, is_prefiltered in iter_test_variants(source, section.test_relation, self.variant):
                try:
                    task = create_task(
                        self.variant.data, test=test, allow_leakage=True, is_test_prefiltered=is_prefiltered
                    )
                except DataError as error:
                    errors.append(error)
                    continue
                attempt = _verify(
                    section, run_task(task.add_costs(self.output.costs), [self.learner], progress=False)[0], test_index
                )
                yield attempt
        if attempt is None:
            raise errors[0]

    def run_test_sets(self, section: EvaluationSection) -> Attempt:
        """Return the attempt that matches `section`, or else the first one that has its number of rows."""
        attempts = []
        for attempt in self._iter_test_attempts(section):
            if attempt.matches:
                return attempt
            attempts.append(attempt)
        return next((attempt for attempt in attempts if has_reported_size(section, attempt.scores)), attempts[0])

    def run_first_split(self) -> Attempt:
        section, splitter = self.output.sections[-1], self._splitters[0]
        if splitter is None:
            return self.run_test_sets(section)
        return _verify(section, run_split(self.learner, self.variant.data, splitter, self.output.costs))

    def search_seeds(self) -> Attempt | None:
        """Return the first of the other splits that matches."""
        splitters = [splitter for splitter in self._splitters[1:] if splitter is not None]
        with show_progress("Seeds", len(splitters), self._options.progress) as advance:
            for splitter in splitters:
                with suppress(LearnerError):
                    attempt = _verify(
                        self.output.sections[-1],
                        run_split(self.learner, self.variant.data, splitter, self.output.costs),
                    )
                    if attempt.matches:
                        return attempt
                advance()
        return None


def has_reported_size(section: EvaluationSection, scores: ScoredFolds) -> bool:
    """Return whether `scores` has as many test rows as `section`, or that does not state their number."""
    reported_weight = section.find_value("total")
    return reported_weight is None or abs(reported_weight - scores.get_pooled_value(MetricKey("total"))) < 1e-3


def search_variants(searches: Iterable[VariantSearch]) -> tuple[VariantSearch, Attempt]:
    """Return the variant and the run that match the main evaluation, or else the most probable ones."""
    best = None
    errors = []
    for search in searches:
        try:
            attempt = search.run_first_split()
        except (DataError, LearnerError) as error:
            errors.append(error)
            continue
        if attempt.matches:
            return search, attempt
        best = best or (search, attempt)
        # The model does not depend on the seed of the split, so its text identifies the variant.
        if (
            search.text_comparison
            and not search.text_comparison.differences
            and not search.text_comparison.unmatched_count
        ):
            best = search, attempt
            break
    if best is None:
        raise errors[0]
    search, attempt = best
    return search, search.search_seeds() or attempt
