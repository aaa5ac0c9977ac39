"""Detection of preprocessing that has let information about test rows reach the training rows."""

import numpy as np

from wekabridge.data import filter_effects
from wekabridge.data.filtering import transform_rows
from wekabridge.data.matching import match_columns
from wekabridge.data.origin import FilterStep
from wekabridge.data.row_overlap import exceeds_chance_overlap, hash_rows
from wekabridge.data.state import DatasetState
from wekabridge.data.training_header import TrainingHeader, compute_feature_digest
from wekabridge.java import threads

_PROBE_ROW_COUNT = 200
_DERIVES_FEATURES = "derived the features from the labels of all rows"
_ADDS_ROWS = "duplicated or synthesized rows"
_OVERSAMPLING_NAMES = ("SMOTE", "ADASYN", "OverSampl")


def _describe_filter(class_name: str, options: str, has_numeric_target: bool) -> str | None:
    short_name = class_name.rpartition(".")[2]
    if short_name == "Resample":
        return None if "-no-replacement" in options else _ADDS_ROWS
    if any(name in short_name for name in _OVERSAMPLING_NAMES):
        return _ADDS_ROWS
    if short_name == "RemoveMisclassified":
        return "removed the rows that are hard to classify"
    if short_name == "ClusterMembership":  # it builds a clusterer for each class
        return _DERIVES_FEATURES
    ignores_labels = (
        short_name == "ClassOrder"
        or (short_name == "NominalToBinary" and not has_numeric_target)
        or "weka.attributeSelection.PrincipalComponents" in options
    )
    is_supervised = class_name.startswith("weka.filters.supervised.attribute.")
    return _DERIVES_FEATURES if is_supervised and not ignores_labels else None


def _describe_filters(text: str, has_numeric_target: bool, has_seen_target: bool = True) -> list[str]:
    leaks = []
    for class_name, options in filter_effects.list_descriptions(text):
        effect = _describe_filter(class_name, options, has_numeric_target)
        if effect == _ADDS_ROWS or (effect and has_seen_target):
            leaks.append(f"{class_name.rpartition('.')[2]} has {effect}")
    return leaks


def _describe_step(step: FilterStep, data: DatasetState) -> list[str]:
    # A filter that was fitted to a column that is now a feature has not seen the labels.
    has_seen_target = step.target_name == data.target.name or step.target_name not in [None, *data.names]
    leaks = _describe_filters(step.command, not data.has_nominal_target, has_seen_target)
    if step.adds_rows and not leaks:
        return [f"{step.command.split()[0].rpartition('.')[2]} has {_ADDS_ROWS}"]
    return leaks


def _do_features_depend_on_target(data: DatasetState) -> bool:
    """Detect an unsupervised filter that reads the target, such as Copy, by transforming rows with and without it."""
    origin = data.origin
    if origin.source_rows is None or all(
        filter_effects.is_column_wise(item.class_name) for item in origin.fitted_filters
    ):
        return False
    raw_header = TrainingHeader(data.header, origin.fitted_filters).raw_header
    if raw_header.target is None or not len(data):
        return False
    row_indices = np.unique(np.linspace(0, len(data) - 1, _PROBE_ROW_COUNT).astype(np.intp))
    sample = DatasetState(origin.source_rows.select_rows(row_indices), None)
    digests = set()
    for blank_names in ([], [raw_header.target.name]):
        rows = match_columns(sample, raw_header, blank_names, [])
        digests.add(compute_feature_digest(transform_rows(origin.fitted_filters, rows, data.header, [])))
    return len(digests) > 1


def list_split_leaks(data: DatasetState) -> list[str]:
    """Describe each filter because of which the rows of `data` cannot be split into independent sets."""
    origin = data.origin
    steps = origin.filter_steps
    # A file that was saved from the Preprocess tab has its filters in the relation name.
    loaded_relation = steps[0].input_relation if steps else data.relation
    # Other filters run the supervised NominalToBinary internally, which adds it to the relation name.
    leaks = _describe_filters(loaded_relation, has_numeric_target=False)
    for step in steps:
        leaks += _describe_step(step, data)
    if not leaks and origin.fitted_filters and threads.run_in_worker(lambda: _do_features_depend_on_target(data)):
        leaks.append("a filter has computed features from the target column")
    return list(dict.fromkeys(leaks))


def _find_relation_before_division(training_relation: str, test_relation: str) -> str:
    """Return the filters that two relation names share, if a different row filter then follows in each."""
    shared_text = ""
    descriptions = map(filter_effects.list_descriptions, (training_relation, test_relation))
    for (training_class, training_options), (test_class, test_options) in zip(*descriptions, strict=False):
        if (training_class, training_options.rstrip("-")) != (test_class, test_options.rstrip("-")):
            return shared_text if training_class == test_class and filter_effects.is_row_filter(test_class) else ""
        shared_text += f"{test_class}{test_options} "
    return ""


def _list_exported_leaks(training_data: DatasetState, test_data: DatasetState) -> list[str]:
    """Files and frames have only their relation names. Equal ones prove nothing, as batch filtering gives them too."""
    exported_digest = training_data.origin.exported_digest
    if exported_digest and exported_digest == test_data.origin.exported_digest:
        has_same_rows = compute_feature_digest(training_data) == compute_feature_digest(test_data)
        shared_text = "" if has_same_rows else test_data.relation
    else:
        shared_text = _find_relation_before_division(training_data.relation, test_data.relation)
    return list(dict.fromkeys(_describe_filters(shared_text, has_numeric_target=False)))


def list_shared_leaks(training_data: DatasetState, test_data: DatasetState) -> list[str]:
    """Describe each leaking filter that was applied to all rows before they were divided into these two sets."""
    test_fingerprints = {step.fingerprint for step in test_data.origin.filter_steps}
    if test_fingerprints and training_data.digest == test_data.digest:
        return []  # the user tests on the training data
    shared_steps = [step for step in training_data.origin.filter_steps if step.fingerprint in test_fingerprints]
    if not shared_steps:
        return _list_exported_leaks(training_data, test_data)
    return list(dict.fromkeys(leak for step in shared_steps for leak in _describe_step(step, training_data)))


def list_fitted_row_leaks(training_data: DatasetState, aligned_test_rows: DatasetState) -> list[str]:
    """Describe a selection that has seen the rows of a raw test set."""
    hashes = training_data.origin.other_fitted_hashes
    if hashes is None or not exceeds_chance_overlap(hash_rows(aligned_test_rows), hashes):
        return []
    return [leak for step in training_data.origin.filter_steps for leak in _describe_step(step, training_data)]


def describe_class_balancing(data: DatasetState) -> list[str]:
    """Return a note if a supervised row filter has changed the class distribution of the test rows too."""
    short_names = [class_name.rpartition(".")[2] for class_name, _ in filter_effects.list_descriptions(data.relation)]
    return [
        f"{name} has changed the class distribution of all rows, so the metrics describe that distribution. To test "
        "on the original one, use filters=."
        for name in dict.fromkeys(short_names)
        if name in ("ClassBalancer", "SpreadSubsample")
    ]
