"""The search for the data, the settings and the seed that reproduce the output of a tab other than Classify."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from wekabridge.data.relation_filters import iter_filtered_variants
from wekabridge.data.state import DatasetState
from wekabridge.errors import DataError, InputError, LearnerError
from wekabridge.progress import show_progress
from wekabridge.reproduction import diagnosis, run_settings, tab_runs, tab_schemes
from wekabridge.reproduction.model_text import TextComparison
from wekabridge.reproduction.outcome import Outcome
from wekabridge.reproduction.search import SearchOptions
from wekabridge.reproduction.tab_comparison import compare_lines
from wekabridge.reproduction.tab_output import TabOutput, parse_tab_output
from wekabridge.reproduction.tab_runs import SeededRun, TabAttempt
from wekabridge.reproduction.verification import Difference
from wekabridge.reproduction.weka_output import normalize_whitespace
from wekabridge.weka.schemes import Scheme

_TRAINING_STATISTICS = re.compile(r"=+ Clustering stats for training data")


class _Candidate(NamedTuple):
    data: DatasetState
    run: SeededRun
    attempt: TabAttempt
    comparison: TextComparison


def _iter_data_variants(output: TabOutput, loaded_datasets: Sequence[DatasetState]) -> Iterator[DatasetState]:
    """Yield the distinct variants that have the reported size, or else the first."""
    loaded_datasets = [run_settings.restore_features(output.header, data) for data in loaded_datasets]
    if len(loaded_datasets) > 1 and loaded_datasets[0].digest == loaded_datasets[1].digest:
        loaded_datasets = loaded_datasets[1:]  # the default reader gives the simpler script
    first_variant = None
    digests = set()
    errors = []
    for loaded_data in loaded_datasets:
        try:
            for *_, data in iter_filtered_variants(output.get_information("relation"), loaded_data, []):
                first_variant = data if first_variant is None else first_variant
                digest = data.replace_target(None).digest
                if digest not in digests and not diagnosis.compare_dimensions(output.header, data):
                    digests.add(digest)
                    yield data
        except LearnerError as error:
            errors.append(error)
    if first_variant is None:
        raise errors[0]
    if not digests:
        yield first_variant


def _remove_training_statistics(output: TabOutput) -> TabOutput:
    """With a test file, Weka's command line also evaluates the training rows."""
    lines, is_omitted = [], False
    for line in output.lines:
        is_omitted = bool(_TRAINING_STATISTICS.match(line)) if line.startswith("==") else is_omitted
        if not is_omitted:
            lines.append(line)
    return replace(output, lines=lines)


def _try_run(output: TabOutput, data: DatasetState, run: SeededRun, seed: int | None) -> _Candidate:
    attempt = run(seed)
    computed_output = parse_tab_output(attempt.text)
    computed_lines = computed_output.lines if computed_output else attempt.text.splitlines()
    comparison = compare_lines(output.lines, computed_lines, set(map(normalize_whitespace, data.names)))
    return _Candidate(data, run, attempt, comparison)


def _search_settings(
    output: TabOutput, scheme: Scheme, variants: Iterable[DatasetState], options: SearchOptions
) -> _Candidate:
    """Return the first candidate that matches, or else the one with the fewest differences."""
    candidates, errors = [], []
    for data in variants:
        for run in tab_runs.iter_runs(output, scheme, data, options):
            try:
                candidates.append(_try_run(output, data, run, seed=None))
            except (DataError, LearnerError) as error:
                errors.append(error)
                continue
            if not candidates[-1].comparison.differences:
                return candidates[-1]
    if not candidates:
        raise errors[0]
    return min(candidates, key=lambda candidate: len(candidate.comparison.differences))


def _search_seeds(output: TabOutput, best: _Candidate, options: SearchOptions) -> _Candidate:
    with show_progress("Seeds", options.max_seed, options.progress) as advance:
        for seed in range(1, options.max_seed + 1):
            with suppress(LearnerError):
                candidate = _try_run(output, best.data, best.run, seed)
                if not candidate.comparison.differences:
                    return candidate
            advance()
    return best


def _list_causes(output: TabOutput, data: DatasetState, has_unknown_seed: bool, max_seed: int) -> list[str]:
    if mismatches := diagnosis.compare_dimensions(output.header, data):
        return [f"Different data: {'; '.join(mismatches)}."]
    causes = [f"A seed above {max_seed} (max_seed=)."] if has_unknown_seed else []
    if not output.get_information("relation"):
        causes.append("Other options, which the output does not state (classifier=).")
    if output.tab == "Cluster" and output.find_group(r"(\[list of attributes omitted)"):
        causes.append("Ignored columns, which the output does not list. Omit them from the data with drop=.")
    if output.find_group("(Number of merges|Canopy clustering)") and output.find_group("(=+ Clustering stats)"):
        causes.append("Weka's command line trains Cobweb and Canopy row by row, unlike the Explorer.")
    return [*causes, "Another copy of the data, with other values or row order; or another Weka version."]


def reproduce_tab_run(
    output: TabOutput, loaded_datasets: Sequence[DatasetState], specified_scheme: object, options: SearchOptions
) -> list[Outcome] | LearnerError:
    """Run the output's scheme again, and compare each line that has a value. Return the error if it cannot run."""
    variants = _iter_data_variants(output, loaded_datasets)
    try:
        scheme, has_unknown_seed = tab_schemes.create_scheme(output, specified_scheme)
        tab_schemes.create_search(output)
        first_variant = next(variants)
    except LearnerError as error:
        return error
    has_unknown_seed |= tab_runs.find_fold_count(output) is not None and tab_runs.find_fold_seed(output) is None
    notes = []
    if tab_runs.requires_test_set(output) and any(map(_TRAINING_STATISTICS.match, output.lines)):
        output = _remove_training_statistics(output)
        notes.append("Not compared: the statistics for the training data.")
    best = _search_settings(output, scheme, chain([first_variant], variants), options)
    if best.comparison.differences and has_unknown_seed:
        best = _search_seeds(output, best, options)
    compared_count, differences, comment_count = best.comparison
    if not compared_count:
        raise InputError(f"The output of the {output.tab} tab has no value to compare. Include its results.")
    if comment_count:
        notes.append(f"Not compared: {comment_count:,} lines that the Explorer does not print.")
    if not differences and (mismatches := diagnosis.compare_dimensions(output.header, best.data)):
        differences = [Difference("Run information", "; ".join(mismatches), "other data")]
    result = best.attempt.result
    notes += [note for note in result.notes if not any(f"ID column {name!r}" in note for name in output.ignored_names)]
    causes = _list_causes(output, best.data, has_unknown_seed, options.max_seed) if differences else []
    return [Outcome(result, compared_count, differences, causes, notes, seed=best.attempt.seed)]
