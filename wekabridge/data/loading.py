"""`wb.load`."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from wekabridge.data.dataset import Dataset, get_state
from wekabridge.data.identifiers import list_all_attributes
from wekabridge.data.row_values import align_by_index
from wekabridge.data.sources import check_weights, read_source
from wekabridge.data.state import DatasetState
from wekabridge.errors import DataError, emit_warnings
from wekabridge.files import PathLike
from wekabridge.io.column_types import (
    ColumnSelection,
    ColumnTypes,
    IdSelection,
    TargetSelection,
    list_columns,
    resolve_token,
)
from wekabridge.io.csv_options import CsvOptions
from wekabridge.io.liac import LiacDict
from wekabridge.io.type_inference import format_label

if TYPE_CHECKING:
    import pandas as pd
    from scipy.sparse import sparray
    from weka.core.dataset import Instances

DataSource: TypeAlias = (
    "Dataset | PathLike | pd.DataFrame | NDArray[np.generic] | sparray | Sequence[object] | LiacDict | Instances"
)


def _assign_weights(data: DatasetState, weights: Iterable[float]) -> DatasetState:
    aligned_weights = align_by_index("weights", weights, data)
    try:
        weight_array = np.array(aligned_weights, dtype=float)
    except (TypeError, ValueError):
        weight_array = np.empty(0)
    check_weights(weight_array, len(data))
    origin = replace(data.origin, has_unrecorded_steps=True)
    return DatasetState(replace(data.table, weights=weight_array), data.target_index, origin)


def _convert_na_values(na_values: object) -> tuple[str, ...] | None:
    if na_values is None:
        return None
    if isinstance(na_values, Mapping):
        raise DataError("na_values must be a value or a list of values, which apply to every column; got a dict.")
    values = na_values if isinstance(na_values, Iterable) and not isinstance(na_values, str) else [na_values]
    # "?" is always missing. It stands for an empty list, so that the command line can express that too.
    return tuple(format_label(value).strip() for value in values) or ("?",)


def _record_columns(selection: ColumnSelection, names: Sequence[str]) -> object:
    """Return `selection` as it is written in a Python script."""
    keys = [resolve_token(column, names) for column in list_columns(selection)]
    if isinstance(selection, str | int):
        return keys[0]
    return keys or None


def load(
    source: DataSource,
    target: TargetSelection = None,
    *,
    header: bool | None = None,
    sep: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    nominal: ColumnSelection = None,
    numeric: ColumnSelection = None,
    text: ColumnSelection = None,
    weights: str | Iterable[float] | None = None,
    id_column: IdSelection = None,
    drop: ColumnSelection = None,
    na_values: object = None,
    sheet: str | int | None = None,
    reader: Literal["weka"] | None = None,
    prefiltered: bool = False,
) -> Dataset:
    """Load a dataset.

    Parameters
    ----------
    source : path-like, DataFrame, array, tuple, Instances, dict or Dataset
        An ARFF, delimited text, Excel, XRFF, JSON, libsvm, C4.5 or .bsi file, optionally gzip-compressed; a directory
        with a subdirectory of documents for each class; a DataFrame;
        ``(X, y)`` with numpy or scipy.sparse; python-weka-wrapper3's Instances; or a
        liac-arff dict.
    target : str, int or False, optional
        The class attribute, by name or by index from 0. The default is the last column. False means that the data
        is unlabelled.
    header : bool, optional
        Whether the first row of delimited text has the column names. By default it must look like a header.
    sep : str, optional
        The separator of delimited text: one character, or ``"tab"``. By default it is detected.
    decimal : {".", ","}, optional
        The decimal mark of delimited text. By default it is detected.
    encoding : str, optional
        The encoding of a file that has no byte order mark. The default is UTF-8.
    nominal, numeric, text : str, int or list of them, optional
        Columns to read as labels, as numbers, and as free text.
    weights : str or array-like of float, optional
        The name of a column of row weights, or a weight for each row. A Series is aligned by its index.
    id_column : str, int, list of them or False, optional
        The column that identifies the rows, which no learner receives. In delimited text and DataFrames, the default
        is each column of distinct integers or strings whose name's last word is "id". False means none.
    drop : str, int or list of them, optional
        Columns to omit. Indices count all columns of the source.
    na_values : value or list of values, optional
        The values that are missing in every column of delimited text or a DataFrame, such as ``"NA"`` or ``-999``.
        Any other word in a column of labels is then a label.
    sheet : str or int, optional
        The sheet of an Excel workbook, by name or by index from 0. The default is the first that has a table.
    reader : {"weka"}, optional
        "weka" reads a CSV or libsvm file as the Explorer does, with Weka's own loader and column types.
    prefiltered : bool, default=False
        Whether these are test rows that already have the transformation of a model's training data, so that the
        model must not filter them.

    Returns
    -------
    Dataset

    Raises
    ------
    DataError
        If the source is invalid or ambiguous. The message names the file, line, column and value.

    Warns
    -----
    WekaBridgeWarning
        For each assumption that was needed to read the source.

    Examples
    --------
    >>> wb.load("arff_data/iris.arff").labels
    ['Iris-setosa', 'Iris-versicolor', 'Iris-virginica']
    """
    options = CsvOptions(header, sep, decimal, encoding, _convert_na_values(na_values), sheet, reader)
    weight_column = weights if isinstance(weights, str) else None
    id_columns = [] if id_column is False else list_columns(id_column) or None
    column_types = ColumnTypes(
        target,
        list_columns(nominal),
        list_columns(numeric),
        list_columns(text),
        id_columns=id_columns,
        drop=list_columns(drop),
        weight_column=weight_column,
    )
    has_arguments = column_types != ColumnTypes(None, [], [], [], drop=[]) or options != CsvOptions()
    if isinstance(source, Dataset) and not has_arguments and weights is None and not prefiltered:
        return source
    data = read_source(get_state(source) if isinstance(source, Dataset) else source, column_types, options)
    selections = {"target": target, "nominal": nominal, "numeric": numeric, "text": text}
    selections |= {"id_column": id_column, "drop": drop, "weights": weight_column}
    names = [attribute.name for attribute in list_all_attributes(data)] if any(selections.values()) else []
    origin = data.origin.add_column_options(
        **{name: _record_columns(value, names) for name, value in selections.items()}
    )
    data = data.replace_origin(replace(origin, is_prefiltered=origin.is_prefiltered or prefiltered))
    if weights is not None and not isinstance(weights, str):
        data = _assign_weights(data, weights)
    if not isinstance(source, Dataset):
        emit_warnings(origin.notes)
    return Dataset(data)


def load_state(source: DataSource, target: TargetSelection = None) -> DatasetState:
    """Convert the `data` argument of a public function. `target` applies unless it is already a Dataset."""
    return get_state(source if isinstance(source, Dataset) else load(source, target))
