"""The outcome of one run in Weka's output, and of its re-evaluations."""

from collections.abc import Iterator
from dataclasses import replace

from wekabridge.errors import DataError
from wekabridge.evaluation.notes import list_warnings
from wekabridge.evaluation.result import Result
from wekabridge.evaluation.scoring import ScoredFolds
from wekabridge.reproduction import diagnosis
from wekabridge.reproduction.leak_free import run_without_leakage
from wekabridge.reproduction.outcome import Outcome
from wekabridge.reproduction.search import Attempt, SearchOptions, VariantSearch, has_reported_size, run_split
from wekabridge.reproduction.verification import Difference, SectionVerifier
from wekabridge.reproduction.weka_output import EvaluationMode, WekaOutput
from wekabridge.splits.ordered import TrainingSet
from wekabridge.weka import introspection


def _create_training_verifiers(output: WekaOutput, scores: ScoredFolds) -> list[SectionVerifier]:
    """Return a verifier for each evaluation on the training set that precedes the main one."""
    sections = [section for section in output.sections[:-1] if section.mode != EvaluationMode.TRAINING_SPLIT]
    # For that evaluation, Weka's command line trains an updateable classifier incrementally.
    if not sections or introspection.is_updateable(scores.learner.command):
        return []
    training_scores = run_split(scores.learner, scores.task.data, TrainingSet(), output.costs)
    return [SectionVerifier(section, training_scores) for section in sections]


def _list_task_notes(scores: ScoredFolds) -> list[str]:
    notes = [*scores.task.data.origin.notes, *list_warnings(scores.task)]
    if scores.task.test_set.rows.origin.is_prefiltered:
        notes.append("As in the Explorer, the test rows did not go through the training data's fitted filters here.")
    return notes


def _list_notes(output: WekaOutput, verifiers: list[SectionVerifier], attempt: Attempt) -> list[str]:
    notes = [f"Not compared: {line}" for line in output.unsupported_lines]
    if len(verifiers) < len(output.sections):
        notes.append(
            "Not compared: the metrics on the training rows, for which Weka's command line trains differently."
        )
    if any(verifier.has_replaced_undefined for verifier in verifiers):
        notes.append("The output has 0 for metrics that are undefined (0/0), as older versions of Weka print them.")
    seed = attempt.scores.task.splitter.get_seed(repeat=1) or 1
    if attempt.matches and seed > 1 and output.sections[-1].find_value("mae") is None:
        notes.append("The output has no error metrics, so other seeds may match too.")
    return notes + _list_task_notes(attempt.scores)


def _compare_model(search: VariantSearch, notes: list[str]) -> tuple[int, list[Difference]]:
    """Return the number of compared lines of the model's text, and those that differ."""
    comparison = search.text_comparison
    if comparison is None:
        return 0, []
    if comparison.differences and search.output.has_old_layout:
        notes.append("Not compared: the model's text, which Weka 3.6 and earlier print differently.")
        return 0, []
    if comparison.unmatched_count:
        notes.append(f"Not compared: {comparison.unmatched_count:,} lines that are not part of the model's text.")
    return comparison.compared_count, comparison.differences


def _add_leak_free_result(outcome: Outcome, search: VariantSearch, scores: ScoredFolds) -> Outcome:
    if not scores.task.leaks or scores.task.has_supplied_test_set:
        return outcome
    leak_free_scores, note = run_without_leakage(scores, search.variant.stages)
    leak_free_result = Result(leak_free_scores) if leak_free_scores else None
    return replace(outcome, notes=[*outcome.notes, note], leak_free_result=leak_free_result)


def compare_main_section(search: VariantSearch, attempt: Attempt, max_seed: int) -> Outcome:
    """Compare the main evaluation, any evaluation on the training rows, and the model's text."""
    output, scores = search.output, attempt.scores
    main_verifier = SectionVerifier(output.sections[-1], scores)
    training_verifiers = _create_training_verifiers(output, scores)
    differences = list(main_verifier.iter_differences())
    for verifier in training_verifiers:
        differences += [replace(item, metric=f"Training data: {item.metric}") for item in verifier.iter_differences()]
    verifiers = [main_verifier, *training_verifiers]
    notes = _list_notes(output, verifiers, attempt)
    line_count, text_differences = _compare_model(search, notes)
    compared_count = line_count + sum(len(verifier.section.metrics) for verifier in verifiers)
    data_mismatch = diagnosis.describe_data_mismatch(output, scores.task.data)
    if differences:
        causes = data_mismatch or diagnosis.list_other_causes(
            output, scores.task.data, scores.learner.command, max_seed
        )
    elif text_differences:
        causes = ["Only the model's text differs: it is from another run or another Weka version, or was edited."]
    else:
        causes, notes = [], notes + data_mismatch
    splitter = scores.task.splitter
    seed = None if splitter.tests_consecutive_rows else splitter.get_seed(repeat=1)
    outcome = Outcome(Result(scores), compared_count, differences + text_differences, causes, notes, seed=seed)
    return _add_leak_free_result(outcome, search, scores)


def iter_reevaluation_attempts(search: VariantSearch, options: SearchOptions) -> Iterator[Attempt | str]:
    """Yield the best attempt for each re-evaluation, or the reason why there is none."""
    for section in search.output.reevaluations:
        if section.find_value("total") == 0:
            yield "Weka scored no row in it"
        elif not options.tests:
            yield "it requires its test set, as test="
        else:
            try:
                yield search.run_test_sets(section)
            except DataError as error:
                yield str(error).rstrip(".")


def compare_reevaluations(
    search: VariantSearch, main_attempt: Attempt, options: SearchOptions
) -> tuple[list[Outcome], list[str]]:
    """Return the outcome of each re-evaluation whose test set is among `options.tests`, and notes on the others."""
    sections = search.output.reevaluations
    attempts = list(iter_reevaluation_attempts(search, options))
    used_indices = {main_attempt.test_index}
    for section, attempt in zip(sections, attempts, strict=True):
        if isinstance(attempt, Attempt) and has_reported_size(section, attempt.scores):
            used_indices.add(attempt.test_index)
    outcomes, notes = [], []
    for number, (section, attempt) in enumerate(zip(sections, attempts, strict=True), start=1):
        # A test set that fits another section is not this one's, if it has another size.
        if (
            isinstance(attempt, Attempt)
            and attempt.test_index in used_indices
            and not has_reported_size(section, attempt.scores)
        ):
            attempt = "no test set has its number of rows"
        if isinstance(attempt, str):
            notes.append(f"Not compared: re-evaluation {number}, because {attempt}.")
            continue
        differences = list(SectionVerifier(section, attempt.scores).iter_differences())
        causes = ["Another test set, or another model than the run's."] if differences else []
        result = Result(attempt.scores)
        section_notes = _list_task_notes(attempt.scores)
        outcomes.append(
            Outcome(result, len(section.metrics), differences, causes, section_notes, title=f"re-evaluation {number}")
        )
    return outcomes, notes
