"""Arguments that have a value for each row, such as weights and groups."""

from typing import Any

from wekabridge.data.state import DatasetState
from wekabridge.errors import DataError


def align_by_index(name: str, values: Any, data: DatasetState) -> Any:
    """Order a pandas Series as the rows of `data`, by its index. Arrays, on either side, match by position."""
    if not hasattr(values, "iloc") or data.origin.is_array:
        return values
    import pandas as pd

    default_index = pd.RangeIndex(len(data))
    row_labels = data.origin.row_labels
    row_index = default_index if row_labels is None else pd.Index(row_labels)
    if values.index.equals(row_index):
        return values
    if values.index.is_unique and row_index.isin(values.index).all():
        return values.loc[row_index]
    if row_index.equals(default_index) and data.origin.column_labels is None:
        return values  # the rows have no index of their own
    raise DataError(
        f"{name} is a Series whose index does not match the rows'. Give it their index, or use {name}.to_numpy() to "
        "match by position."
    )
