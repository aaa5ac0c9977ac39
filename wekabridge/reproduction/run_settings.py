"""Inference of the learner, the target and the split that produced Weka's output."""

import re
from collections.abc import Iterator
from dataclasses import replace

from wekabridge.data.identifiers import restore_id_columns
from wekabridge.data.state import DatasetState
from wekabridge.errors import InputError
from wekabridge.learners.base import Learner
from wekabridge.learners.conversion import LearnerLike, convert_to_learner
from wekabridge.learners.weka_learner import WekaLearner
from wekabridge.reproduction.weka_output import EvaluationMode, EvaluationSection, WekaOutput, normalize_whitespace
from wekabridge.splits.base import Splitter
from wekabridge.splits.ordered import TrainingSet
from wekabridge.splits.seeded import Holdout, Stratified, count_training_rows
from wekabridge.weka.class_lookup import CLASSIFIERS, resolve_class_name
from wekabridge.weka.options import split_options
from wekabridge.weka.scheme_validation import parse_untrusted_options, resolve_untrusted_name

DEFAULT_FOLD_COUNT = 10

_DEFAULT_TRAIN_PERCENT = 66
_MODES_BY_KEYWORD = {
    "cross": EvaluationMode.CROSS_VALIDATION,
    "split": EvaluationMode.TEST_SPLIT,
    "training": EvaluationMode.TRAINING_SET,
    "supplied": EvaluationMode.TEST_SET,
}


def create_learner(output: WekaOutput, classifier: "LearnerLike | None") -> Learner:
    """Return `classifier`, or else the output's scheme. Weka's command line prints the options, but not the name."""
    reported_options = output.run_information.get("options")
    if isinstance(classifier, str) and len(classifier.split()) == 1 and reported_options:
        class_name, options = resolve_class_name(classifier.strip(), CLASSIFIERS), split_options(reported_options)
    elif classifier is not None:
        return convert_to_learner(classifier)
    elif tokens := split_options(output.run_information.get("scheme", "")):
        class_name, options = resolve_untrusted_name(tokens[0], CLASSIFIERS), tokens[1:]
    else:
        raise InputError("The output names no classifier. Specify it, as in classifier='J48'.")
    scheme = parse_untrusted_options(class_name, options, CLASSIFIERS)
    return WekaLearner(scheme, scheme.short_name)


def list_target_candidates(output: WekaOutput, data: DatasetState) -> list[int]:
    """Return the columns that could be the target, which the output never names, starting with the most probable."""
    section = output.sections[-1]
    default_index = data.column_count - 1 if data.target_index is None else data.target_index
    is_regression = section.find_value("correlation") is not None
    if not section.labels and not is_regression:
        return [default_index]
    required_kind = "numeric" if is_regression else "nominal"
    indices = [
        index
        for index, attribute in enumerate(data.attributes)
        if attribute.kind == required_kind and set(section.labels) <= set(map(normalize_whitespace, attribute.values))
    ]
    model_lines = set(output.model_lines)

    def rank_candidate(index: int) -> tuple[bool, bool]:
        is_named_by_model = f"{data.attributes[index].name} =" in model_lines  # as in a linear model's equation
        return not is_named_by_model, index != default_index

    return sorted(indices, key=rank_candidate) or [default_index]


def infer_mode(output: WekaOutput) -> EvaluationMode:
    """Return the mode of the main evaluation. The default is cross-validation."""
    test_mode = output.run_information.get("test mode", "").lower()
    modes = (mode for keyword, mode in _MODES_BY_KEYWORD.items() if keyword in test_mode)
    return output.sections[-1].mode or next(modes, EvaluationMode.CROSS_VALIDATION)


def _infer_train_percent(section: EvaluationSection, row_count: int) -> float:
    """Return the roundest percentage that gives the reported number of test rows."""
    test_row_count = section.find_value("total") or sum(cell.value for cell in section.list_confusion_cells())
    candidates: list[float] = [_DEFAULT_TRAIN_PERCENT, *range(10, 100, 10), *range(5, 100, 5), *range(1, 100)]
    candidates += [tenths / 10 for tenths in range(10, 1000)]
    matches = (
        percent for percent in candidates if row_count - count_training_rows(row_count, percent) == test_row_count
    )
    return next(matches, _DEFAULT_TRAIN_PERCENT)


def find_reported_number(output: WekaOutput) -> float | None:
    """Return the number of folds or the percentage in the "Test mode:" line."""
    match = re.search(r"\d{1,9}(?:[.,]\d{1,9})?", output.run_information.get("test mode", ""))
    return float(match[0].replace(",", ".")) if match else None


def restore_features(output: WekaOutput, data: DatasetState) -> DatasetState:
    """Weka has no ID columns. Make the detected ones features again, unless the output shows that it had none."""
    origin = data.origin
    if not origin.id_columns or "id_column" in origin.load_arguments or origin.steps:
        return data
    listed_names = [name for name in output.attribute_names if not name.startswith("[list of")]
    if listed_names:
        had_id_columns = any(normalize_whitespace(name) in listed_names for name in origin.id_names)
    else:
        had_id_columns = output.run_information.get("attributes") != str(data.column_count)
    if not had_id_columns:
        return data
    restored_data = restore_id_columns(data)
    notes = [note for note in origin.notes if "is an ID column" not in note]
    notes.append(f"As in Weka, the ID column {origin.id_names[0]!r} is a feature here, which can inflate the score.")
    column_options = (*origin.column_options, ("id_column", False))
    return restored_data.replace_origin(
        replace(restored_data.origin, notes=tuple(notes), column_options=column_options)
    )


def iter_splitter_candidates(
    output: WekaOutput, row_count: int, default_folds: int, default_percent: float | None, max_seed: int
) -> Iterator[Splitter | None]:
    """Yield the possible splitters, starting with the most probable. None stands for a supplied test set."""
    mode = infer_mode(output)
    reported_number = find_reported_number(output)
    if mode == EvaluationMode.CROSS_VALIDATION:
        for seed in range(1, max_seed + 1):
            yield Stratified(int(reported_number or default_folds), seed)
    elif mode == EvaluationMode.TEST_SPLIT:
        percent = reported_number or default_percent or _infer_train_percent(output.sections[-1], row_count)
        yield Holdout(percent)
        yield Holdout(percent, preserve_order=True)
        for seed in range(2, max_seed + 1):
            yield Holdout(percent, seed)
    else:
        yield TrainingSet() if mode == EvaluationMode.TRAINING_SET else None
