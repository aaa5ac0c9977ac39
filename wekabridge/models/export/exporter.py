"""The steps of an export: read the model and its filters, format the module, verify it, and write it."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from wekabridge import files
from wekabridge.data import filter_effects
from wekabridge.data.alignment import align_rows
from wekabridge.data.loading import DataSource
from wekabridge.data.training_header import TrainingHeader
from wekabridge.errors import DataError, InputError, LearnerError, add_error_context
from wekabridge.io.csv_options import CsvOptions
from wekabridge.java import threads
from wekabridge.messages import format_list
from wekabridge.models.export.probes import generate_rows
from wekabridge.models.export.source import ModuleData, format_module
from wekabridge.models.export.verification import verify_module
from wekabridge.models.state import ModelState
from wekabridge.predictors.base import Predictor, Row
from wekabridge.predictors.records import Field
from wekabridge.schema import Attribute, Header
from wekabridge.weka.structure.filters import Stage, get_output_header, prepend_stages, select_by_name
from wekabridge.weka.structure.reader import read_serialized_stages


class ExportSummary(NamedTuple):
    """The extent of the comparison with Weka."""

    row_count: int
    max_difference: float


def _connect_headers(output_header: Header, input_header: Header, blank_names: tuple[str, ...]) -> list[Stage]:
    if output_header.attributes == input_header.attributes:
        return []
    return [select_by_name("a change of column types", output_header, input_header, blank_names)]


def _read_training_stages(training: TrainingHeader) -> list[Stage]:
    stages: list[Stage] = []
    for fitted in training.fitted_filters:
        stages += _connect_headers(
            get_output_header(stages, training.raw_header), fitted.input_header, fitted.blank_names
        )
        stages += read_serialized_stages(fitted.serialized_filter)
    return stages + _connect_headers(get_output_header(stages, training.raw_header), training.header, training.id_names)


def _read_predictor(model: ModelState, training: TrainingHeader) -> Predictor:
    stages = threads.run_in_worker(lambda: _read_training_stages(training))
    uncovered_names = [stage.name for stage in stages if not stage.is_covered] + model.structure.uncovered_names
    if uncovered_names:
        raise LearnerError(f"{uncovered_names[0]} is not covered. The manual's page on models lists what is.")
    return prepend_stages(stages, model.structure.predictor)


def _list_fields(training: TrainingHeader) -> list[Field]:
    header = training.raw_header
    unused_names = {*training.unused_names, *training.id_names}
    return [
        Field(attribute.name, "unused")
        if index == header.target_index or attribute.name in unused_names or attribute.kind == "string"
        else Field(attribute.name, attribute.kind, attribute.values)
        for index, attribute in enumerate(header.attributes)
    ]


def _check_unrecorded_filters(header: Header, fields: list[Field]) -> bool:
    """Reject filters that were fitted elsewhere, as Model.predict does. Return whether values may be missing."""
    names = list(filter_effects.count_value_filters(header.relation))
    rescaling_names = [name for name in names if not filter_effects.is_imputation(name)]
    if rescaling_names and any(field.kind == "numeric" for field in fields):
        raise DataError(
            f"The training data was filtered with {format_list(rescaling_names)} before it was loaded, so the model "
            "does not have the fitted filter. Load the model with training_data=, or for records that already have "
            "that transformation, set prefiltered=True."
        )
    return len(rescaling_names) == len(names)


def _list_classes(target: Attribute) -> tuple[object, ...]:
    has_literals = all(type(value) in (bool, int, float, str) for value in target.typed_values)
    return target.typed_values if has_literals else target.values


def _read_rows(source: DataSource, options: CsvOptions, training: TrainingHeader, prefiltered: bool) -> list[Row]:
    """Return the rows of `source` with the raw header. Its unused columns are optional."""
    header, fields = training.raw_header, _list_fields(training)
    unused_names = tuple(field.name for field in fields if field.kind == "unused")
    raw_training = TrainingHeader(header, id_names=unused_names, na_values=training.na_values)
    table = align_rows(source, raw_training, options, prefiltered)[0].table
    rows: list[Row] = (table.cells.toarray() if table.is_sparse else table.cells).tolist()
    return rows


def export_model(
    model: ModelState, path: files.PathLike, data: "DataSource | None", options: CsvOptions, prefiltered: bool
) -> ExportSummary:
    """Write the module, if it is exact."""
    if files.get_suffix(path) != ".py":
        raise InputError(f"The name of the module must end in .py; got {path}.")
    files.check_output_path(path, model.input_paths)
    training = replace(model.training, fitted_filters=()) if prefiltered else model.training
    with add_error_context(LearnerError, "The model cannot be exported: "):
        predictor = _read_predictor(model, training)
    fields = _list_fields(training)
    allows_missing = prefiltered or _check_unrecorded_filters(training.raw_header, fields)
    rows = generate_rows(predictor, fields)
    if not allows_missing:
        rows = np.nan_to_num(rows).tolist()
    if data is not None:
        rows += _read_rows(data, options, training, prefiltered)
    target, na_values = model.target, training.na_values or ()
    module_data = ModuleData(
        model.command,
        list(target.values),
        _list_classes(target),
        fields,
        training.id_names,
        na_values,
        allows_missing,
        predictor,
    )
    source = format_module(module_data)
    max_difference = verify_module(source, model, training.raw_header, rows, prefiltered)
    with files.write_atomically(path) as file:
        file.write(source.encode())
    return ExportSummary(len(rows), max_difference)
