"""The `costs` argument: misclassification costs by label."""

import math
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from numbers import Real
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from wekabridge import files
from wekabridge.errors import InputError
from wekabridge.io.cost_files import read_labelled_costs, read_weka_costs
from wekabridge.io.type_inference import format_label
from wekabridge.messages import format_list, format_suggestion, quote_value
from wekabridge.name_matching import map_similar_texts
from wekabridge.schema import FloatArray

if TYPE_CHECKING:
    import pandas as pd

CostSource: TypeAlias = "Mapping[tuple[Any, Any], float] | pd.DataFrame | files.PathLike | Costs"


@dataclass(frozen=True)
class Costs:
    """Costs by (actual, predicted) label, or from one of Weka's files or outputs, `rows` in the order of the labels."""

    by_labels: tuple[tuple[tuple[str, str], float], ...] = ()
    rows: tuple[tuple[float, ...], ...] | None = None

    def create_matrix(self, labels: Sequence[str]) -> FloatArray:
        """Return a row for each actual class. An unlisted error costs 1, and an unlisted correct prediction 0."""
        if not labels:
            raise InputError("costs= requires a nominal target, and the target is numeric.")
        if self.rows is not None:
            if len(self.rows) != len(labels):
                raise InputError(f"The cost matrix has {len(self.rows)} classes, and the data has {len(labels)}.")
            return np.array(self.rows)
        cost_labels = list(dict.fromkeys(label for pair, _ in self.by_labels for label in pair))
        class_indices = {label: index for index, label in enumerate(labels)}
        indices = {}
        similar_labels = map_similar_texts(cost_labels, labels)
        for cost_label in cost_labels:
            label = similar_labels.get(cost_label, cost_label)
            if label not in class_indices:
                raise InputError(
                    f"costs has {quote_value(label)}, which is not a class.{format_suggestion(label, labels)} The "
                    f"classes are: {format_list(labels)}."
                )
            indices[cost_label] = class_indices[label]
        matrix = 1 - np.eye(len(labels))
        for (actual, predicted), cost in self.by_labels:
            matrix[indices[actual], indices[predicted]] = cost
        return matrix


def _convert_entry(pair: object, cost: object) -> tuple[tuple[str, str], float]:
    if not isinstance(pair, tuple) or len(pair) != 2:
        raise InputError(f"Each key of costs must be a pair of labels, (actual, predicted); got {pair!r}.")
    if not isinstance(cost, Real) or not math.isfinite(cost):
        raise InputError(f"The cost of {pair!r} must be a finite number; got {cost!r}.")
    return (format_label(pair[0]), format_label(pair[1])), float(cost)


def convert_to_costs(source: CostSource) -> Costs:
    """Convert the `costs` argument."""
    if isinstance(source, Costs):
        return source
    entries: Mapping[Any, Any]
    if isinstance(source, str | os.PathLike):
        if files.get_suffix(source) == ".cost":
            return Costs(rows=read_weka_costs(source))
        entries = read_labelled_costs(source)
    elif isinstance(source, Mapping):
        entries = source
    elif hasattr(source, "columns"):
        rows = zip(source.index, source.to_numpy().tolist(), strict=True)
        entries = {
            (actual, predicted): cost
            for actual, row in rows
            for predicted, cost in zip(source.columns, row, strict=True)
        }
    else:
        raise InputError(
            "costs must name the classes: a dict such as {('bad', 'good'): 5} for (actual, predicted), a DataFrame "
            f"with the actual classes as its index, or a file; got {quote_value(source)}."
        )
    return Costs(tuple(_convert_entry(*entry) for entry in entries.items()))


def list_cost_entries(matrix: FloatArray, labels: Sequence[str]) -> dict[tuple[str, str], float]:
    """Invert `Costs.create_matrix`. A cell that has its default is omitted, unless all have."""
    cells = np.argwhere(matrix != 1 - np.eye(len(labels))).tolist() or [[0, 0]]
    return {(labels[actual], labels[predicted]): float(matrix[actual, predicted]) for actual, predicted in cells}
