"""The Java objects that take a few encoded rows to a classifier, which are built once for a model."""

import numpy as np

from wekabridge.data import filter_effects
from wekabridge.data.training_header import TrainingHeader
from wekabridge.schema import FloatArray, Header
from wekabridge.weka import filters, instances
from wekabridge.weka.handles import InstancesHandle


def _have_same_columns(first: Header, second: Header) -> bool:
    return (first.attributes, first.target_index) == (second.attributes, second.target_index)


def supports_pipeline(training: TrainingHeader) -> bool:
    """Return whether each fitted filter is stateless, and its output needs no conversion for the next step."""
    if filter_effects.count_value_filters(training.raw_header.relation):  # `alignment` checks the rows for these
        return False
    input_headers = [*(fitted.input_header for fitted in training.fitted_filters), training.header]
    return _have_same_columns(training.raw_header, input_headers[0]) and all(
        filter_effects.is_column_wise(fitted.class_name)
        and _have_same_columns(filters.read_output_header(fitted.serialized_filter), next_header)
        for fitted, next_header in zip(training.fitted_filters, input_headers[1:], strict=True)
    )


class RowPipeline:
    """It is not thread-safe. Create it only if `supports_pipeline` is true, and with the allow-list in force."""

    def __init__(self, training: TrainingHeader) -> None:
        header = training.raw_header
        self._header = instances.create_header(header.relation, header.attributes, header.target_index)
        self._column_count = len(header.attributes)
        self._feature_indices = np.array(training.small_input_encoder.feature_indices)
        self._filters = [filters.load_filter(fitted.serialized_filter) for fitted in training.fitted_filters]

    def create_rows(self, features: FloatArray) -> InstancesHandle:
        """Return the filtered rows, whose targets are missing."""
        cells = np.full((len(features), self._column_count), np.nan)
        cells[:, self._feature_indices] = features
        rows = instances.create_few_rows(self._header, cells)
        for loaded_filter in self._filters:
            rows = filters.apply_loaded_filter(loaded_filter, rows)
        return rows
