"""The hash of a dataset's content. The keys of experiment stores depend on it, so it must never change."""

import hashlib

import numpy as np

from wekabridge.schema import Attribute, Table


def _format_attribute(attribute: Attribute) -> str:
    return (
        f"Attribute(name={attribute.name!a}, kind={attribute.kind!a}, values={attribute.values!a}, "
        f"date_format={attribute.date_format!a}, weight={attribute.weight!a})"
    )


def compute_digest(table: Table, target_index: int | None) -> str:
    """Return the SHA-256 of everything that a learner can observe."""
    attributes_text = ", ".join(map(_format_attribute, table.attributes))
    if len(table.attributes) == 1:
        attributes_text += ","
    row_count, column_count = table.cells.shape
    header_text = f"(({attributes_text}), {target_index}, ({row_count}, {column_count}), {table.is_sparse})"
    digest = hashlib.sha256(header_text.encode())
    for array in table.list_arrays():
        canonical_array = np.where(np.isnan(array), np.nan, array).astype(float)  # NaN has many bit patterns
        digest.update(canonical_array.tobytes())
    return digest.hexdigest()
