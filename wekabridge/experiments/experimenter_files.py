"""The Experimenter's result files."""

import math
from collections import Counter, defaultdict
from typing import TypeAlias

import numpy as np

from wekabridge import files
from wekabridge.data.loading import load_state
from wekabridge.errors import DataError
from wekabridge.evaluation.options import ScoringOptions
from wekabridge.experiments import fold_scores
from wekabridge.experiments.fold_scores import FoldInfo, FoldScores, ImportedScores, PairName, ResultGrid
from wekabridge.io import arff_reader, arff_writer
from wekabridge.io.csv_options import CsvOptions
from wekabridge.io.type_inference import encode_values, format_label
from wekabridge.metrics import registry
from wekabridge.schema import Attribute, Table, decode_cells
from wekabridge.weka.class_lookup import get_short_name

_Row: TypeAlias = dict[str, str | float]

_TRAIN_SIZE_COLUMN = "Number_of_training_instances"
_TEST_SIZE_COLUMN = "Number_of_testing_instances"
_REQUIRED_COLUMNS = (
    "Key_Dataset",
    "Key_Run",
    "Key_Scheme",
    "Key_Scheme_options",
    _TRAIN_SIZE_COLUMN,
    _TEST_SIZE_COLUMN,
)


def _read_arff_columns(path: files.PathLike) -> dict[str, list[str | float]]:
    table = load_state(path).table
    columns = {}
    for index, attribute in enumerate(table.attributes):
        cells = table.get_column(index)
        columns[attribute.name] = (
            decode_cells(cells, attribute.values, math.nan) if attribute.is_indexed else cells
        ).tolist()
    return columns


def _read_csv_columns(path: files.PathLike) -> dict[str, list[str | float]]:
    from wekabridge.io.csv_table import parse_table  # imports pyarrow

    table = parse_table(files.read_text(path, newline=""), str(path), CsvOptions(header=True))
    return {
        name: [cell.strip() for cell in column.to_pylist()]
        for name, column in zip(table.names, table.columns, strict=True)
    }


def _parse_number(cell: str | float) -> float:
    if not isinstance(cell, str):
        return cell
    return math.nan if cell in ("", "?") else float(cell.replace(",", "."))


def _parse_fold(row: _Row) -> FoldInfo:
    repeat = int(_parse_number(row["Key_Run"]))
    number = int(_parse_number(row.get("Key_Fold", 1)))
    test_size = _parse_number(row[_TEST_SIZE_COLUMN])
    return FoldInfo(repeat, number, _parse_number(row[_TRAIN_SIZE_COLUMN]), test_size, test_size)


def _parse_scores(command: str, rows: list[_Row]) -> ImportedScores:
    folds = [_parse_fold(row) for row in rows]
    if not all(fold.train_row_count > 0 and fold.test_row_count >= 0 for fold in folds):
        raise ValueError(f"a run of {command} has no number of rows")
    columns = {}
    for name in rows[0]:
        if not name.startswith("Key_") and name != "Summary":
            columns[name] = [_parse_number(row[name]) for row in rows]
    return ImportedScores(command, folds, columns)


def _strip_package(command: str) -> str:
    class_name, _, options = command.partition(" ")
    return f"{get_short_name(class_name)} {options}".strip() if class_name.startswith("weka.") else command


def _parse_grid(columns: dict[str, list[str | float]]) -> ResultGrid:
    if _TRAIN_SIZE_COLUMN not in columns:  # a learning curve has the average over each run's folds
        columns = {name.removeprefix("Avg_"): values for name, values in columns.items()} | columns
    for name in _REQUIRED_COLUMNS:
        if not columns.get(name):
            raise ValueError(f"it has no rows with {name}")
    rows_by_key: dict[tuple[str, str], list[_Row]] = defaultdict(list)
    for values in zip(*columns.values(), strict=True):
        row = dict(zip(columns, values, strict=True))
        options = row["Key_Scheme_options"] if isinstance(row["Key_Scheme_options"], str) else ""
        command = f"{row['Key_Scheme']} {options}".strip()
        rows_by_key[format_label(row["Key_Dataset"]), command].append(row)
    return {
        PairName(dataset, _strip_package(command)): _parse_scores(command, rows)
        for (dataset, command), rows in rows_by_key.items()
    }


def read_results(path: files.PathLike) -> ResultGrid:
    """Read an ARFF or CSV result file."""
    columns = _read_arff_columns(path) if arff_reader.is_arff_file(path, None) else _read_csv_columns(path)
    try:
        return _parse_grid(columns)
    except (ValueError, OverflowError) as error:
        raise DataError(f"{path} is not a complete ARFF or CSV result file of the Experimenter: {error}.") from None


def _build_key_columns(entries: dict[PairName, FoldScores]) -> dict[str, list[str]]:
    columns: dict[str, list[str]] = defaultdict(list)
    command_counts = Counter((name.dataset, scores.command) for name, scores in entries.items())
    for name, scores in entries.items():
        # The Experimenter identifies a learner by its command, so two learners with one command need their names.
        is_unique = command_counts[name.dataset, scores.command] == 1
        uses_command = scores.command.startswith("weka.") and is_unique
        scheme, _, options = scores.command.partition(" ") if uses_command else (name.learner, "", "")
        for fold in scores.list_folds():
            columns["Key_Dataset"].append(name.dataset)
            columns["Key_Run"].append(str(fold.repeat))
            columns["Key_Fold"].append(str(fold.number))
            columns["Key_Scheme"].append(scheme)
            columns["Key_Scheme_options"].append(options)
            columns["Key_Scheme_version_ID"].append("-")
    return columns


def _build_value_columns(entries: dict[PairName, FoldScores]) -> dict[str, list[float]]:
    folds = [fold for scores in entries.values() for fold in scores.list_folds()]
    columns = {
        _TRAIN_SIZE_COLUMN: [fold.train_row_count for fold in folds],
        _TEST_SIZE_COLUMN: [fold.test_weight for fold in folds],
    }
    target_types = set(fold_scores.list_target_types(entries))
    for name, key in registry.EXPERIMENTER_COLUMNS.items():
        is_available = key.name not in registry.COST_METRICS or fold_scores.has_costs(entries)
        is_available &= all(name in item.columns for item in entries.values() if isinstance(item, ImportedScores))
        if is_available and target_types.intersection(registry.METRICS[key.name].target_types):
            columns[name] = [
                value for scores in entries.values() for value in scores.get_values(name, ScoringOptions())
            ]
    return columns


def write_results(grid: ResultGrid, path: files.PathLike, notes: list[str]) -> None:
    """Write the finished entries as an ARFF file for the Analyse tab."""
    if files.get_suffix(path) != ".arff":
        raise DataError(f"The file name must end in .arff, for the Analyse tab; got {path}. For CSV, use results().")
    entries = fold_scores.select_finished(grid)
    if not entries:
        raise DataError("Every learner has failed on every dataset, so there are no results to save.")
    attributes, cells = [], []
    for name, texts in _build_key_columns(entries).items():
        labels, indices = encode_values(texts)
        attributes.append(Attribute(name, "nominal", tuple(labels)))
        cells.append(indices)
    for name, values in _build_value_columns(entries).items():
        attributes.append(Attribute(name))
        cells.append(np.array(values, dtype=float))
    table = Table("InstanceResultListener", tuple(attributes), np.column_stack(cells), np.ones(len(cells[0])))
    arff_writer.write_arff(table, path, notes=notes)
