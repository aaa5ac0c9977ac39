"""The statistics of a column, as the Explorer's Preprocess tab defines them."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from wekabridge.schema import FloatArray, Table


class ColumnStatistics(NamedTuple):
    """`unique` counts the values that occur once. The last four are NaN unless the column has numbers or dates."""

    missing: int
    distinct: int
    unique: int
    min: float = math.nan
    max: float = math.nan
    mean: float = math.nan
    std: float = math.nan


def _compute_statistics(
    values: FloatArray, counts: FloatArray, weights: FloatArray, is_numeric: bool
) -> ColumnStatistics:
    is_missing = np.isnan(values)
    missing_count = int(counts[is_missing].sum())
    is_present = ~is_missing & (counts > 0)
    values, counts, weights = values[is_present], counts[is_present], weights[is_present]
    distinct_values, indices = np.unique(values, return_inverse=True)
    unique_count = int((np.bincount(indices, counts) == 1).sum())
    statistics = ColumnStatistics(missing_count, len(distinct_values), unique_count)
    total_weight = weights.sum()
    if not is_numeric or not total_weight:
        return statistics
    with np.errstate(all="ignore"):
        mean = float((values * weights).sum() / total_weight)
        variance = ((values - mean) ** 2 * weights).sum() / (total_weight - 1) if total_weight > 1 else math.nan
    minimum, maximum = float(distinct_values[0]), float(distinct_values[-1])
    return statistics._replace(min=minimum, max=maximum, mean=mean, std=math.sqrt(variance))


def iter_column_statistics(table: Table) -> Iterator[ColumnStatistics]:
    """Yield the statistics of each column. The zeros of a sparse column are one value with a count."""
    columns = table.cells.tocsc() if table.is_sparse else None
    total_weight = table.weights.sum()
    for index, attribute in enumerate(table.attributes):
        if columns is None:
            values, counts, weights = table.get_column(index), np.ones(table.row_count), table.weights
        else:
            stored_range = slice(columns.indptr[index], columns.indptr[index + 1])
            stored_weights = table.weights[columns.indices[stored_range]]
            values = np.append(columns.data[stored_range], 0)
            counts = np.append(np.ones(len(stored_weights)), table.row_count - len(stored_weights))
            weights = np.append(stored_weights, total_weight - stored_weights.sum())
        yield _compute_statistics(values, counts, weights, not attribute.is_indexed)
