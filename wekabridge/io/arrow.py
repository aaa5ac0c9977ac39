"""Conversions between Python, numpy and Arrow arrays.

They use buffers, because ``pyarrow.array``, ``Array.to_numpy`` and Python scalars as arguments of compute functions
all import pandas, which takes longer than reading a small file.
"""

from collections.abc import Callable, Sequence, Sized
from concurrent.futures import ThreadPoolExecutor
from typing import TypeAlias, TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import DTypeLike, NDArray

from wekabridge.schema import BoolArray, FloatArray, IndexArray

StringArray: TypeAlias = pa.LargeStringArray  # without nulls
Column = TypeVar("Column", bound=Sized)
Output = TypeVar("Output")

_MIN_PARALLEL_ROW_COUNT = 20_000


def create_string_array(texts: Sequence[str]) -> StringArray:
    """Copy `texts` to Arrow."""
    encoded_texts = [text.encode(errors="backslashreplace") for text in texts]
    offsets = np.cumsum([0, *map(len, encoded_texts)], dtype=np.int64)
    return pa.LargeStringArray.from_buffers(len(texts), pa.py_buffer(offsets), pa.py_buffer(b"".join(encoded_texts)))


def _copy_to_numpy(array: pa.Array, dtype: DTypeLike) -> NDArray[np.generic]:
    if not len(array):
        return np.empty(0, dtype)
    _, data_buffer = array.buffers()
    return np.frombuffer(data_buffer, dtype, array.offset + len(array))[array.offset :].copy()


def convert_to_mask(array: pa.BooleanArray) -> BoolArray:
    """Copy a boolean array to numpy."""
    return _copy_to_numpy(pc.cast(array, pa.uint8()), np.uint8).astype(bool)


def filter_strings(strings: StringArray, mask: BoolArray) -> StringArray:
    """Return the elements at which `mask` is true."""
    if mask.all():
        return strings
    bitmap = pa.py_buffer(np.packbits(mask, bitorder="little"))
    return strings.filter(pa.Array.from_buffers(pa.bool_(), len(mask), [None, bitmap]))


def match_pattern(strings: StringArray, pattern: str) -> BoolArray:
    """Return whether each string matches an RE2 pattern completely, ignoring case."""
    return convert_to_mask(pc.match_substring_regex(strings, f"^(?:{pattern})$", ignore_case=True))


def cast_to_floats(strings: StringArray) -> FloatArray:
    """Parse plain decimal numbers, with correct rounding. Raise ValueError for any other string."""
    return _copy_to_numpy(pc.cast(strings, pa.float64()), np.float64).astype(np.float64, copy=False)


def copy_integers(array: pa.Array) -> NDArray[np.int64]:
    """Copy an array of 64-bit integers or timestamps."""
    return _copy_to_numpy(array, np.int64).astype(np.int64, copy=False)


def _get_offsets(strings: StringArray) -> NDArray[np.int64]:
    return np.frombuffer(strings.buffers()[1], np.int64, len(strings) + 1, strings.offset * 8)


def get_lengths(strings: StringArray) -> NDArray[np.int64]:
    """Return the number of bytes of each string."""
    return np.diff(_get_offsets(strings))


def get_edge_bytes(strings: StringArray, is_last: bool) -> NDArray[np.uint8]:
    """Return the first or the last byte of each string, or 0 if it is empty."""
    offsets = _get_offsets(strings)
    if offsets[0] == offsets[-1]:
        return np.zeros(len(strings), np.uint8)
    content = np.frombuffer(strings.buffers()[2], np.uint8)
    edge_bytes: NDArray[np.uint8] = content.take(offsets[1:] - 1 if is_last else offsets[:-1], mode="clip")
    edge_bytes[offsets[1:] == offsets[:-1]] = 0
    return edge_bytes


def translate_bytes(strings: StringArray, table: bytes) -> StringArray:
    """Replace ASCII characters with a table of `bytes.maketrans`."""
    _, offset_buffer, content_buffer = strings.buffers()
    content = pa.py_buffer(content_buffer[: _get_offsets(strings)[-1]].to_pybytes().translate(table))
    return pa.LargeStringArray.from_buffers(len(strings), offset_buffer, content, offset=strings.offset)


def map_columns(function: Callable[[Column], Output], columns: Sequence[Column]) -> list[Output]:
    """Apply `function` to each column. Arrow releases the GIL, so long columns are processed in parallel."""
    if not columns or len(columns[0]) < _MIN_PARALLEL_ROW_COUNT:
        return list(map(function, columns))
    with ThreadPoolExecutor(pa.cpu_count()) as executor:
        return list(executor.map(function, columns))


def encode_strings(strings: StringArray) -> tuple[StringArray, IndexArray]:
    """Return the distinct strings in order of first appearance, and each string's index among them."""
    encoded = pc.dictionary_encode(strings)
    return encoded.dictionary, _copy_to_numpy(encoded.indices, np.int32).astype(np.intp)


def map_to_integers(strings: StringArray, function: Callable[[str], int]) -> NDArray[np.int64]:
    """Apply `function` to each string, with one call per distinct string."""
    distinct_strings, indices = encode_strings(strings)
    return np.array([function(text) for text in distinct_strings.to_pylist()], dtype=np.int64)[indices]
