"""A model's predictions for new rows."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from wekabridge.data.identifiers import decode_id_columns
from wekabridge.data.origin import Origin
from wekabridge.schema import (
    Attribute,
    FloatArray,
    ModelOutput,
    convert_to_indices,
    create_probability_columns,
    decode_cells,
)

_CELLS_PER_BLOCK = 100_000


def _decode_labels(target: Attribute, predicted: FloatArray) -> NDArray[np.generic]:
    labels = target.typed_values
    has_numeric_labels = {type(label) for label in labels} in ({int}, {float}, {bool})
    if has_numeric_labels and not np.isnan(predicted).any():
        return np.array(labels)[convert_to_indices(predicted)]
    return decode_cells(predicted, labels)


@dataclass(frozen=True, eq=False)
class RowPredictions:
    """The predictions, with the origin of the rows and notes for the user."""

    predicted: NDArray[np.generic]  # labels in their original type, or numbers
    distributions: FloatArray
    labels: tuple[str, ...]
    origin: Origin
    notes: list[str]

    def to_columns(self) -> dict[str, NDArray[np.generic]]:
        """Return any ID columns, the column "predicted", and a column of probabilities for each label."""
        columns = {"predicted": self.predicted, **create_probability_columns(self.labels, self.distributions)}
        return decode_id_columns(self.origin, reserved_names=["row", *columns]) | columns

    def iter_blocks(self, input_columns: Mapping[str, list[object]]) -> Iterator[dict[str, list[object]]]:
        """Yield the columns for consecutive blocks of rows: the index "row", `input_columns`, and the predictions."""
        output_columns = self.to_columns()
        columns: dict[str, list[object] | NDArray[np.generic]] = {"row": np.arange(len(self.predicted))}
        for name, values in input_columns.items():
            is_reserved = name in (*columns, *output_columns) and name not in self.origin.id_names
            columns[f"{name}_input" if is_reserved else name] = values
        columns |= output_columns
        rows_per_block = max(1, _CELLS_PER_BLOCK // len(columns))
        for start in range(0, max(1, len(self.predicted)), rows_per_block):  # without rows, CSV still has a header
            block = {name: values[start : start + rows_per_block] for name, values in columns.items()}
            yield {name: values if isinstance(values, list) else values.tolist() for name, values in block.items()}


def create_predictions(output: ModelOutput, target: Attribute, origin: Origin, notes: list[str]) -> RowPredictions:
    """Convert the predicted label indices to labels."""
    predicted = _decode_labels(target, output.predicted) if target.kind == "nominal" else output.predicted
    return RowPredictions(predicted, output.distributions, target.values, origin, notes)
