"""The requirements of every learner on its training data."""

import numpy as np

from wekabridge import validation
from wekabridge.data.state import DatasetState
from wekabridge.errors import DataError
from wekabridge.messages import quote_value


def check_training_data(data: DatasetState) -> None:
    """Raise DataError if no learner can be trained on `data`."""
    target = data.target
    if not len(data):
        raise DataError(f"{data.origin.path or 'The data'} has no rows.")
    if data.column_count == 1:
        raise DataError(
            f"The data has one column, {quote_value(target.name)}, and so no features. If it is delimited text, set "
            "the separator with sep=."
        )
    if target.kind == "string":
        raise DataError(
            f"The target {target.name!r} is free text. Select another with target=, or list it in nominal=."
        )
    validation.check_class_count(target.name, len(target.values), len(data))
    if np.isnan(data.target_values).all():
        raise DataError(f"No row has a value for the target {target.name!r}. Select another with target=.")
