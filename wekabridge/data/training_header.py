"""Everything that is needed to prepare new rows for a model, apart from the rows."""

import hashlib
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from wekabridge.data import filter_effects
from wekabridge.data.origin import FittedFilter, compute_fingerprint
from wekabridge.data.small_inputs import SmallInputEncoder
from wekabridge.data.state import DatasetState
from wekabridge.schema import Attribute, FloatArray, Header


def _hash_values(values: FloatArray) -> str:
    canonical_values = np.where(np.isnan(values), np.nan, values) + 0.0  # one bit pattern for NaN, and one for zero
    return hashlib.sha256(canonical_values.tobytes()).hexdigest()


def compute_feature_digest(data: DatasetState) -> str:
    """Return a hash of the cells of every column but the target."""
    cells = data.table.cells[:, data.feature_indices]
    return _hash_values(cells.data if data.table.is_sparse else cells)


@dataclass(frozen=True)
class TrainingHeader:
    """The structure of the data on which a model was fitted, and the fitted filters that produced that data."""

    header: Header
    fitted_filters: tuple[FittedFilter, ...] = ()
    feature_digest: str = ""  # recognizes the filtered training rows in any container
    id_names: tuple[str, ...] = ()
    na_values: tuple[str, ...] | None = None

    @classmethod
    def from_data(cls, data: DatasetState) -> "TrainingHeader":
        origin = data.origin
        feature_digest = compute_feature_digest(data) if origin.fitted_filters else ""
        return cls(data.header, origin.fitted_filters, feature_digest, origin.id_names, origin.csv_options.na_values)

    @cached_property
    def fingerprint(self) -> str:
        return compute_fingerprint(self.fitted_filters)

    @cached_property
    def raw_header(self) -> Header:
        """The header of the rows before the filters."""
        if not self.fitted_filters:
            return self.header
        first_filter = self.fitted_filters[0]
        input_header = first_filter.input_header
        date_orders = {item.name: item.date_order for item in self.header.attributes}  # Weka's headers have none
        attributes = tuple(
            replace(item, date_order=date_orders.get(item.name, ""))
            for item in input_header.attributes
            if item.name not in first_filter.blank_names
        )
        names = [attribute.name for attribute in attributes]
        # The model's target may have been selected after the filters, or renamed by them.
        targets: list[Attribute | None] = [self.header.target]
        if input_header.target and input_header.target.name not in self.header.names:
            targets.append(input_header.target)
        target_indices = [names.index(target.name) for target in targets if target and target.name in names]
        return Header(input_header.relation, attributes, target_indices[0] if target_indices else None)

    @cached_property
    def unused_names(self) -> frozenset[str]:
        """The raw columns that the filters remove before any other column depends on them."""
        unused_names: set[str] = set()
        output_headers = [*(fitted.input_header for fitted in self.fitted_filters[1:]), self.header]
        for fitted, output_header in zip(self.fitted_filters, output_headers, strict=False):
            removed_names = set(fitted.input_header.names) - set(output_header.names)
            if not filter_effects.is_column_wise(fitted.class_name):
                break
            has_new_columns = bool(set(output_header.names) - set(fitted.input_header.names) - set(self.id_names))
            if has_new_columns:  # as with Discretize -D, or AttributeSelection with principal components
                break
            unused_names |= removed_names
        return frozenset(unused_names)

    def matches_training_rows(self, features: FloatArray) -> bool:
        """Return whether `features` are those of the filtered training rows."""
        return bool(self.feature_digest) and _hash_values(features) == self.feature_digest

    @cached_property
    def small_input_encoder(self) -> SmallInputEncoder:
        return SmallInputEncoder(self.raw_header, self.id_names)

    @property
    def changes_values_only(self) -> bool:
        """Whether some filter leaves no trace in the header, so that filtered rows can pass for raw rows."""
        return any(filter_effects.changes_values_only(fitted.class_name) for fitted in self.fitted_filters)
