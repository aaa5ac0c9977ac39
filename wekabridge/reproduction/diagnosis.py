"""The probable causes of a mismatch between Weka's output and its reproduction."""

import numpy as np

from wekabridge.data.state import DatasetState
from wekabridge.messages import format_list, quote_value
from wekabridge.reproduction.run_settings import infer_mode
from wekabridge.reproduction.weka_output import EvaluationMode, EvaluationSection, WekaOutput, normalize_whitespace
from wekabridge.schema import convert_to_indices

_LEARNERS_CHANGED_SINCE_3_6 = ("RandomForest", "Bagging", "Logistic", "PART")
_MAX_REPORTED_NUMBER_LENGTH = 20


def compare_dimensions(output: WekaOutput, data: DatasetState) -> list[str]:
    """Describe where the reported numbers of rows and attributes are not those of `data`."""
    mismatches = []
    for key, noun, count in (("instances", "rows", len(data)), ("attributes", "attributes", data.column_count)):
        reported_count = output.run_information.get(key, "")
        if reported_count.isdecimal() and reported_count.lstrip("0") != str(count):
            mismatches.append(
                f"the output has {reported_count[:_MAX_REPORTED_NUMBER_LENGTH]} {noun}, and the data {count}"
            )
    return mismatches


def _compare_class_weights(section: EvaluationSection, data: DatasetState) -> list[str]:
    has_target = ~np.isnan(data.target_values)
    class_count = len(data.labels)
    class_weights = np.bincount(
        convert_to_indices(data.target_values[has_target]), data.weights[has_target], class_count
    )
    matrix_rows: dict[str | None, list[float]] = {}
    for cell in section.list_confusion_cells():
        matrix_rows.setdefault(cell.label, []).append(cell.value)
    mismatches = []
    for label, class_weight in zip(map(normalize_whitespace, data.labels), class_weights.tolist(), strict=True):
        row = matrix_rows.get(label, [])
        if len(row) == class_count and abs(sum(row) - class_weight) > 0.01 * class_count:
            mismatches.append(f"{quote_value(label)} {sum(row):g} against {class_weight:g}")
    return [f"the class counts differ, output against data ({format_list(mismatches, 4)})"] if mismatches else []


def describe_data_mismatch(output: WekaOutput, data: DatasetState) -> list[str]:
    """Return a cause if the output is evidently from other data, so that no seed can match."""
    section = output.sections[-1]
    mismatches = compare_dimensions(output, data)
    if unknown_labels := set(section.labels) - set(map(normalize_whitespace, data.labels)):
        mismatches.append(f"no column has the classes {format_list(map(quote_value, sorted(unknown_labels)))}")
    if infer_mode(output) in (EvaluationMode.CROSS_VALIDATION, EvaluationMode.TRAINING_SET):
        reported_weight = section.find_value("total")
        total_weight = float(data.weights[~np.isnan(data.target_values)].sum())
        if reported_weight is not None and abs(reported_weight - total_weight) > 1e-3 and not mismatches:
            mismatches.append(f"the output tests {reported_weight:g} rows, and the data has {total_weight:g}")
        if data.has_nominal_target and not section.find_value("unclassified"):
            mismatches += _compare_class_weights(section, data)
    return [f"Different data: {'; '.join(mismatches)}."] if mismatches else []


def list_other_causes(output: WekaOutput, data: DatasetState, command: str, max_seed: int) -> list[str]:
    """Return the possible causes when the data has the reported size and classes."""
    causes = []
    data_names = set(map(normalize_whitespace, data.names))
    reported_names = [name for name in output.attribute_names if not name.startswith("[list of")]
    if unknown_names := [name for name in reported_names if name not in data_names]:
        names_text = format_list(map(quote_value, unknown_names), 4)
        causes.append(f"Different data: the output has attributes that are not in the data ({names_text}).")
    if output.has_old_layout:
        changed_learners = [name for name in _LEARNERS_CHANGED_SINCE_3_6 if name in command]
        subject = f"{changed_learners[0]} has" if changed_learners else "some learners have"
        causes.append(f"An older Weka: the layout is that of 3.6 or earlier, and {subject} changed since.")
    mode = infer_mode(output)
    if mode == EvaluationMode.CROSS_VALIDATION and "test mode" not in output.run_information:
        causes.append(f"A seed above {max_seed} (max_seed=), or another number of folds (folds=).")
    elif mode in (EvaluationMode.CROSS_VALIDATION, EvaluationMode.TEST_SPLIT):
        causes.append(f"A seed above {max_seed} (max_seed=).")
    causes.append("Another copy of the data, with other values or row order; other options; or another Weka version.")
    return causes
