"""ID columns in delimited text."""

import numpy as np
import pyarrow.compute as pc

from wekabridge.io import arrow, literals
from wekabridge.io.arrow import StringArray
from wekabridge.io.type_inference import Column
from wekabridge.schema import Attribute

_INTEGER_PATTERN = r"[-+]?\d+(?:\.0+)?"
# A float preserves these, and they have no leading zero.
_EXACT_INTEGER_PATTERN = r"-?(?:0|[1-9]\d{0,14})"


def has_distinct_keys(cells: StringArray) -> bool:
    """Return whether most rows have a value, and the values are distinct integers or strings."""
    texts = pc.utf8_trim_whitespace(cells)
    keys = arrow.filter_strings(texts, ~literals.find_missing_numbers(texts))
    if len(keys) < max(2, len(texts) / 2) or len(pc.unique(keys)) < len(keys):
        return False
    return bool(arrow.match_pattern(keys, _INTEGER_PATTERN).all() or not literals.find_numbers(keys).all())


def parse_id_column(name: str, cells: StringArray) -> Column:
    """Return integers if they preserve every cell, and otherwise text."""
    texts = pc.utf8_trim_whitespace(cells)
    if arrow.match_pattern(texts, _EXACT_INTEGER_PATTERN).all():
        return Attribute(name, dtype=np.dtype(np.int64)), arrow.cast_to_floats(texts)
    is_present = ~arrow.match_pattern(texts, r"\??")
    keys, indices = arrow.encode_strings(arrow.filter_strings(texts, is_present))
    key_indices = np.full(len(texts), np.nan)
    key_indices[is_present] = indices
    return Attribute(name, "string", tuple(keys.to_pylist())), key_indices
