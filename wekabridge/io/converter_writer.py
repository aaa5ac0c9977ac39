"""The writers of XRFF, JSON, libsvm and C4.5 files. Weka's converters can lose values, so each text is read back."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from wekabridge import files
from wekabridge.errors import DataError
from wekabridge.io import converter_reader
from wekabridge.io.cell_formatting import format_numbers
from wekabridge.java import threads
from wekabridge.schema import Attribute, Table, decode_cells
from wekabridge.weka import converters, instances
from wekabridge.weka.handles import InstancesHandle

SUFFIXES = (".xrff", ".json", ".libsvm", ".names", ".data")


def _convert_numbers_to_text(table: Table) -> Table:
    """Return string columns instead of numeric ones. The text "0" is first, because a sparse row omits index 0."""
    cells = table.cells.tocsc(copy=True) if table.is_sparse else table.cells.copy()
    attributes = list(table.attributes)
    for index, attribute in enumerate(table.attributes):
        if attribute.kind == "numeric":
            column = cells.data[cells.indptr[index] : cells.indptr[index + 1]] if table.is_sparse else cells[:, index]
            is_nonzero = ~np.isnan(column) & (column != 0)
            numbers, number_indices = np.unique(column[is_nonzero], return_inverse=True)
            column[is_nonzero] = number_indices + 1
            attributes[index] = Attribute(attribute.name, "string", ("0", *format_numbers(numbers)))
    return replace(table, attributes=tuple(attributes), cells=cells.tocsr() if table.is_sparse else cells)


def _format_exactly(
    table: Table, target_index: int | None, format_text: Callable[[InstancesHandle], str], body_marker: str
) -> str:
    """Weka rounds numbers to six decimals, so the header of the data is joined to the body of a copy with text."""
    header_text = format_text(instances.create_header(table.relation, table.attributes, target_index))
    full_text = format_text(instances.create_instances(_convert_numbers_to_text(table), target_index))
    return header_text[: header_text.index(body_marker)] + full_text[full_text.index(body_marker) :]


def _move_target_last(table: Table, target_index: int | None) -> Table:
    if target_index is None:
        raise DataError("it requires a target")
    indices = [index for index in range(len(table.attributes)) if index != target_index] + [target_index]
    return replace(table, attributes=tuple(table.attributes[index] for index in indices), cells=table.cells[:, indices])


def _check_equal(expected: Table, actual: Table, compares_labels: bool) -> None:
    if expected.cells.shape != actual.cells.shape:
        raise DataError("its rows or columns would change")
    if not np.array_equal(expected.weights, actual.weights):
        raise DataError("the row weights would change")
    expected, actual = (
        replace(table, cells=table.cells.tocsc()) if table.is_sparse else table for table in (expected, actual)
    )
    for index, (first, second) in enumerate(zip(expected.attributes, actual.attributes, strict=True)):
        first_cells, second_cells = expected.get_column(index), actual.get_column(index)
        if first.is_indexed and (compares_labels or first.kind == "string"):
            is_equal = second.is_indexed and np.array_equal(
                decode_cells(first_cells, first.values), decode_cells(second_cells, second.values)
            )
        else:
            is_equal = np.array_equal(first_cells, second_cells, equal_nan=True)
        if not is_equal:
            raise DataError(f"the values of column {first.name!r} would change")


def _format_files(table: Table, target_index: int | None, suffix: str) -> list[str]:
    parse: Callable[[], InstancesHandle]
    if suffix == ".xrff":
        texts = [_format_exactly(table, target_index, converters.format_xrff, "<body>")]
        parse = partial(converters.parse_xrff, *texts)
    elif suffix == ".json":
        texts = [_format_exactly(table, target_index, converters.format_json, '\n\t"data" :')]
        parse = partial(converters.parse_json, *texts)
    else:
        table = _move_target_last(table, target_index)
        feature_count = len(table.attributes) - 1
        rows = instances.create_instances(table, feature_count)
        if suffix == ".libsvm":
            texts = [converters.format_libsvm(rows)]
            parse = partial(converter_reader.parse_libsvm, texts[0], feature_count)
        else:
            texts = list(converters.format_c45(rows))
            parse = partial(converters.parse_c45, *texts)
    _check_equal(table, converter_reader.parse_table(parse)[0], compares_labels=suffix != ".libsvm")
    return texts


def list_output_paths(path: files.PathLike) -> list[files.PathLike]:
    """Return the files that saving to `path` writes. C4.5 data has two."""
    is_c45 = files.get_suffix(path) in (".names", ".data")
    return list(converter_reader.find_c45_paths(path)) if is_c45 else [path]


def write_converted_file(table: Table, target_index: int | None, path: files.PathLike) -> list[str]:
    """Write `table` in the format of the suffix of `path`, and return notes on the declarations that it loses."""
    suffix = files.get_suffix(path)
    try:
        texts = threads.run_in_worker(lambda: _format_files(table, target_index, suffix))
    except DataError as error:
        raise DataError(f"Cannot save this data as {suffix}: {str(error).rstrip('.')}. Save as .arff.") from None
    for output_path, text in zip(list_output_paths(path), texts, strict=True):
        with files.write_text_atomically(output_path) as file:
            file.write(text)
    if suffix == ".libsvm":
        return ["libsvm has no column names or labels: a label is stored as its index. ARFF stores them."]
    return []
