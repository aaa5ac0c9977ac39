"""The training header of a model: from its data, from an ARFF file, or from the `training_data` of a saved model."""

import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from wekabridge.data.dataset import Dataset, get_state
from wekabridge.data.identifiers import restore_id_columns
from wekabridge.data.loading import DataSource
from wekabridge.data.relation_filters import iter_filtered_variants
from wekabridge.data.sources import list_applicable_options, read_source
from wekabridge.data.state import DatasetState
from wekabridge.data.training_header import TrainingHeader
from wekabridge.errors import DataError
from wekabridge.io.column_types import ColumnTypes
from wekabridge.io.csv_options import CsvOptions
from wekabridge.learners.requirements import check_training_data
from wekabridge.messages import quote_value
from wekabridge.name_matching import match_names
from wekabridge.schema import Attribute, Header
from wekabridge.weka import wrapper

MISSING_HEADER_MESSAGE = (
    "The model file has no training header, so the order of its columns and labels is unknown. Pass the training file "
    "as training_data= when you load the model, or use an ARFF file with the training header."
)


def _remove_documents(attribute: Attribute) -> Attribute:
    return replace(attribute, values=(), original_values=()) if attribute.kind == "string" else attribute


def create_model_header(data: DatasetState) -> Header:
    """Return the header of `data`, without the training documents."""
    return replace(data.header, attributes=tuple(map(_remove_documents, data.attributes)))


def _is_declared_file(source: object, encoding: str | None) -> bool:
    return isinstance(source, str | os.PathLike) and not {"header", "reader"} & set(
        list_applicable_options(source, encoding)
    )


def read_declared_rows(source: DataSource, options: CsvOptions) -> DatasetState | None:
    """Return the data of a source that declares its label order, with a target. Return None for any other source."""
    if isinstance(source, Dataset):
        data = get_state(source)
        origin = data.origin
        is_declared = origin.column_labels is None and (
            origin.absolute_path is None
            or not os.path.exists(origin.absolute_path)
            or _is_declared_file(origin.absolute_path, origin.csv_options.encoding)
        )
        if not is_declared:
            return None
    elif _is_declared_file(source, options.encoding) or wrapper.unwrap_instances(source) is not None:
        data = read_source(source, ColumnTypes(), options)
    else:
        return None
    return data.replace_target(data.column_count - 1) if data.target_index is None else data


def iter_loaded_datasets(source: DataSource) -> Iterator[DatasetState]:
    """Yield the ways in which Weka may have read `source`, starting with the most probable."""
    if isinstance(source, Dataset):
        data = get_state(source)
        yield data if "id_column" in data.origin.load_arguments else restore_id_columns(data)
        return
    if "reader" in list_applicable_options(source, None):
        with suppress(DataError):
            yield read_source(source, ColumnTypes(), CsvOptions(reader="weka"))
    yield read_source(source, ColumnTypes(id_columns=[]), CsvOptions())


def _describe_difference(expected: Header, data: DatasetState) -> str | None:
    actual_attributes = create_model_header(data).attributes
    if len(actual_attributes) != len(expected.attributes):
        return f"it gives {len(actual_attributes):,} columns, and the model has {len(expected.attributes):,}"
    for name, first, second in zip(
        match_names(data.names, expected.names), expected.attributes, actual_attributes, strict=True
    ):
        labels = match_names(second.values, first.values)
        if (
            name != first.name
            or first.kind != second.kind
            or (first.kind == "nominal" and set(labels) != set(first.values))
        ):
            return f"its column {quote_value(second.name)} does not have the name, type or labels of the model's"
    return None


def create_training_header(source: DataSource, saved_header: Header | None) -> TrainingHeader:
    """Return the header of `source`. If the model has a header, refit to `source` the filters that it names."""
    if saved_header is None:
        data = next(iter_loaded_datasets(source))
        check_training_data(data)
        return replace(TrainingHeader.from_data(data), header=create_model_header(data))
    target_name = saved_header.target.name if saved_header.target else None
    differences = []
    for data in iter_loaded_datasets(source):
        names = match_names(data.names, saved_header.names)
        # The Preprocess tab has a class of its own, which is the last column unless the user has changed it.
        targets = [index for index, name in enumerate(names) if name == target_name]
        for *_, filtered_data in iter_filtered_variants(saved_header.relation, data, targets):
            if difference := _describe_difference(saved_header, filtered_data):
                differences.append(difference)
            else:
                labelled_data = filtered_data.replace_target(saved_header.target_index)
                return replace(TrainingHeader.from_data(labelled_data), header=saved_header)
    raise DataError(f"training_data is not the data on which the model was trained: {differences[0]}")
