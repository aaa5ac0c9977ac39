"""Selection of the reader for a data source."""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np

from wekabridge import files
from wekabridge.data import identifiers
from wekabridge.data.columns import convert_types, replace_columns
from wekabridge.data.origin import EXPORT_ATTRIBUTE, Origin
from wekabridge.data.state import DatasetState
from wekabridge.errors import DataError
from wekabridge.io import arff_reader, arff_writer, converter_reader, directory_reader, liac, type_inference
from wekabridge.io.column_types import ColumnRole, ColumnSpec, ColumnTypes, find_column_index
from wekabridge.io.csv_options import CsvOptions
from wekabridge.java.exceptions import call_java
from wekabridge.messages import quote_value
from wekabridge.schema import FloatArray, Table
from wekabridge.weka import attributes, instances, wrapper
from wekabridge.weka.handles import InstancesHandle

_UNSUPPORTED_SUFFIXES = (".ods", ".parquet", ".zip", ".model")
_EXCEL_SUFFIXES = (".xlsx", ".xlsm", ".xls")


def check_weights(weights: FloatArray, row_count: int) -> None:
    """Raise DataError unless `weights` has a valid weight for each row."""
    if weights.shape != (row_count,) or not (np.isfinite(weights) & (weights >= 0)).all():
        raise DataError(f"weights must have a finite number of 0 or more for each of the {row_count:,} rows.")


def _read_weight_column(table: Table, index: int) -> FloatArray:
    if table.attributes[index].kind != "numeric":
        raise DataError(f"weights must name a numeric column other than the target; got {table.names[index]!r}.")
    weights = table.get_column(index).copy()
    check_weights(weights, table.row_count)
    return weights


def _apply_roles(content: Table | InstancesHandle, roles: Sequence[ColumnRole], origin: Origin) -> DatasetState:
    target_index = roles.index("target") if "target" in roles else None
    data = DatasetState(content, target_index, origin)
    if set(roles) <= {"feature", "target"}:
        return data
    table = data.table
    if "weight" in roles:
        table = replace(table, weights=_read_weight_column(table, roles.index("weight")))
    id_indices = [index for index, role in enumerate(roles) if role == "id"]
    dropped_indices = {index for index, role in enumerate(roles) if role in ("dropped", "weight")}
    return identifiers.separate_columns(table, target_index, origin, id_indices, dropped_indices)


def _read_declared_data(
    content: Table | InstancesHandle,
    origin: Origin,
    column_types: ColumnTypes,
    default_target: int | bool | None = None,
    default_id_names: Sequence[str] = (),
) -> DatasetState:
    """Create a dataset from a source that declares its types and roles. They remain, except where overridden."""
    names = content.names if isinstance(content, Table) else call_java(attributes.read_names, content)
    if column_types.target is None:
        column_types = replace(column_types, target=default_target)
    if column_types.id_columns is None and default_id_names and not column_types.training_header:
        target = column_types.target
        other_columns = [*column_types.drop, *([] if target is None or target is False else [target])]
        other_names = {names[find_column_index(column, names)] for column in other_columns}
        id_names = [name for name in default_id_names if name in names and name not in other_names]
        column_types = replace(column_types, id_columns=id_names)
    roles = column_types.assign_roles(names)
    if column_types.has_overrides:
        content = convert_types(DatasetState(content, None).table, column_types)
    return _apply_roles(content, roles, origin)


def _is_directory(path: files.PathLike) -> bool:
    return bool(os.fspath(path)) and Path(path).expanduser().is_dir()


def _is_frame_source(source: object) -> bool:
    is_pair = isinstance(source, tuple) and len(source) == 2
    is_record = isinstance(source, dict) and not liac.is_liac_dict(source)
    return is_pair or is_record or isinstance(source, list) or hasattr(source, "shape")


def list_applicable_options(source: object, encoding: str | None) -> tuple[str, ...]:
    """Return the fields of CsvOptions that affect the reading of `source`."""
    if not isinstance(source, str | os.PathLike):
        return ("na_values",) if _is_frame_source(source) else ()
    suffix = files.get_suffix(source)
    if _is_directory(source):
        return ("encoding",)
    if suffix in _UNSUPPORTED_SUFFIXES:
        raise DataError(f"{source} is not in a supported data format. Save it as CSV, or read it with pandas first.")
    if suffix in _EXCEL_SUFFIXES:
        return ("header", "decimal", "na_values", "sheet")
    if suffix in converter_reader.FORMAT_NAMES:
        return {".bsi": (), ".libsvm": ("encoding", "reader")}.get(suffix, ("encoding",))
    if arff_reader.is_arff_file(source, encoding):
        return ("encoding",)
    return ("header", "sep", "decimal", "encoding", "na_values", "reader")


def _infer_libsvm_target(table: Table, notes: list[str]) -> Table:
    """libsvm declares no types, so a label of a few integers is a class, as in a CSV file."""
    index = len(table.attributes) - 1
    spec = ColumnSpec(table.names[index], role="target", notes=notes)
    attribute, cells = type_inference.convert_numbers(spec, table.get_column(index))
    return replace_columns(table, range(index + 1), [*table.attributes[:index], attribute], {index: cells})


def _read_converted_file(path: files.PathLike, suffix: str, column_types: ColumnTypes, origin: Origin) -> DatasetState:
    options = origin.csv_options
    min_feature_count = sum(attribute.name.startswith("att_") for attribute in column_types.training_header)
    table, target_index = converter_reader.read_converted_file(path, suffix, options.encoding, min_feature_count)
    has_requested_types = column_types.has_overrides or column_types.training_header or options.reader
    notes: list[str] = []
    if suffix == ".libsvm" and not has_requested_types and column_types.target in (None, -1, "class"):
        table = _infer_libsvm_target(table, notes)
    return _read_declared_data(table, replace(origin, notes=tuple(notes)), column_types, target_index)


def _read_delimited_text(path: files.PathLike, column_types: ColumnTypes, origin: Origin) -> DatasetState:
    options = origin.csv_options
    if options.reader:
        return _read_declared_data(converter_reader.read_csv_with_weka(path, options), origin, column_types)
    from wekabridge.io.csv_reader import read_csv  # imports pyarrow

    sheet_notes: list[str] = []
    if files.get_suffix(path) in _EXCEL_SUFFIXES:
        from wekabridge.io.excel_reader import convert_sheet_to_csv

        path, sheet_notes = convert_sheet_to_csv(path, options.sheet)
        options = replace(options, sep=",")
    table, roles, notes = read_csv(path, column_types, options)
    return _apply_roles(table, roles, replace(origin, notes=(*sheet_notes, *notes)))


def _read_path(path: files.PathLike, column_types: ColumnTypes, options: CsvOptions) -> DatasetState:
    origin = Origin(os.fspath(path), os.path.abspath(os.path.expanduser(path)), options)
    applicable_names = list_applicable_options(path, options.encoding)
    options.check_unused(f"the format of {path}", *applicable_names)
    suffix = files.get_suffix(path)
    if _is_directory(path):
        table, notes, row_labels = directory_reader.read_directory(Path(path).expanduser(), options.encoding)
        return _read_declared_data(table, replace(origin, notes=tuple(notes), row_labels=row_labels), column_types)
    if suffix in converter_reader.FORMAT_NAMES:
        return _read_converted_file(path, suffix, column_types, origin)
    if "header" not in applicable_names:
        rows, notes, id_names = arff_reader.read_arff(path, options.encoding)
        return _read_declared_data(rows, replace(origin, notes=tuple(notes)), column_types, None, id_names)
    if suffix == ".data" and options == CsvOptions(encoding=options.encoding):
        with suppress(DataError):  # in the UCI repository, a .data file is CSV, and its .names file is prose
            return _read_converted_file(path, ".names", column_types, origin)
    return _read_delimited_text(path, column_types, origin)


def _read_in_memory(source: object, column_types: ColumnTypes, options: CsvOptions) -> DatasetState:
    from wekabridge.io.frame_reader import read_frame  # imports pandas

    options.check_unused("data in memory", "na_values")
    features = source[0] if isinstance(source, tuple) else source
    export_record = getattr(features, "attrs", {}).get(EXPORT_ATTRIBUTE, {})
    column_types = replace(column_types, known_id_names=tuple(export_record.get("id_names", ())))
    table, roles, notes, row_labels, column_labels = read_frame(source, column_types, options.na_values)
    table = replace(table, relation=export_record.get("relation", table.relation))
    origin = Origin(
        csv_options=options,
        exported_digest=export_record.get("digest", ""),
        exported_fingerprint=export_record.get("fingerprint", ""),
        notes=tuple(notes),
        row_labels=row_labels,
        column_labels=column_labels,
        is_array=not hasattr(features, "iloc"),
    )
    return _apply_roles(table, roles, origin)


def _read_dataset(data: DatasetState, column_types: ColumnTypes) -> DatasetState:
    full_data = identifiers.restore_id_columns(data)
    default_target = False if full_data.target_index is None else full_data.target_index
    return _read_declared_data(full_data.table, full_data.origin, column_types, default_target, data.origin.id_names)


def read_source(source: object, column_types: ColumnTypes, options: CsvOptions) -> DatasetState:
    """Read a DatasetState, or any source that `wb.load` accepts except a Dataset."""
    if isinstance(source, str | os.PathLike):
        return _read_path(source, column_types, options)
    if _is_frame_source(source):
        return _read_in_memory(source, column_types, options)
    options.check_unused("data that declares its types")
    if isinstance(source, DatasetState):
        return _read_dataset(source, column_types)
    if isinstance(source, dict) and liac.is_liac_dict(source):
        table = liac.read_dict(source)
        id_names = arff_writer.list_commented_id_names(str(source.get("description", "")), table.attributes)
        return _read_declared_data(table, Origin(), column_types, None, id_names)
    if (java_instances := wrapper.unwrap_instances(source)) is not None:
        call_java(attributes.read_kinds, java_instances)  # rejects relational attributes
        instances_copy = call_java(instances.copy_instances, java_instances)
        id_names = getattr(source, EXPORT_ATTRIBUTE, {}).get("id_names", ())
        target_index = instances.get_target_index(java_instances)
        return _read_declared_data(instances_copy, Origin(), column_types, target_index, id_names)
    raise DataError(
        f"Cannot load {quote_value(source)}. The source must be a path, a DataFrame, (X, y), Weka Instances or a "
        "liac-arff dict."
    )
