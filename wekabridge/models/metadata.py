"""The JSON text in which a .model file stores what Weka's header cannot: label types, ID columns and fitted filters."""

import base64
import json
from dataclasses import replace
from typing import Any

from wekabridge.data.origin import FittedFilter
from wekabridge.data.training_header import TrainingHeader
from wekabridge.errors import DataError
from wekabridge.schema import Attribute, Header
from wekabridge.weka import model_files

_FORMAT_VERSION = 1
_LABEL_TYPES = (bool, int, float, str)


def _encode_header(header: Header) -> dict[str, object]:
    attributes = [[item.name, item.kind, item.values, item.date_format, item.weight] for item in header.attributes]
    return {"relation": header.relation, "attributes": attributes, "target_index": header.target_index}


def _decode_header(record: dict[str, Any]) -> Header:
    attributes = tuple(
        Attribute(name, kind, tuple(values), date_format, weight)
        for name, kind, values, date_format, weight in record["attributes"]
    )
    return Header(record["relation"], attributes, record["target_index"])


def _encode_filter(fitted: FittedFilter) -> dict[str, object]:
    return {
        "class_name": fitted.class_name,
        "object": base64.b64encode(fitted.serialized_filter).decode(),
        "input_header": _encode_header(fitted.input_header),
        "blank_names": fitted.blank_names,
    }


def _decode_filter(record: dict[str, Any]) -> FittedFilter:
    content = base64.b64decode(record["object"])
    model_files.check_serialized_filter(content)
    input_header = _decode_header(record["input_header"])
    return FittedFilter(record["class_name"], content, input_header, tuple(record["blank_names"]))


def encode_metadata(training: TrainingHeader, includes_header: bool) -> str:
    """Return the metadata. It includes the filtered header if the file's own header is the raw one."""
    typed_labels = training.header.target.original_values if training.header.target else ()
    return json.dumps(
        {
            "format": _FORMAT_VERSION,
            "labels": typed_labels if all(type(label) in _LABEL_TYPES for label in typed_labels) else (),
            "id_names": training.id_names,
            "na_values": training.na_values,
            "filters": [_encode_filter(fitted) for fitted in training.fitted_filters],
            "date_orders": {item.name: item.date_order for item in training.header.attributes if item.date_order},
            "feature_digest": training.feature_digest,
            "filtered_header": _encode_header(training.header) if includes_header else None,
        }
    )


def _decode_training(header: Header, metadata: dict[str, Any]) -> TrainingHeader:
    if metadata["format"] > _FORMAT_VERSION:
        raise DataError("it was saved by a later version of wekabridge; upgrade wekabridge")
    if metadata["filtered_header"]:
        header = _decode_header(metadata["filtered_header"])
    attributes = [replace(item, date_order=metadata["date_orders"].get(item.name, "")) for item in header.attributes]
    index = header.target_index
    if index is not None and len(metadata["labels"]) == len(attributes[index].values):
        attributes[index] = replace(attributes[index], original_values=tuple(metadata["labels"]))
    return TrainingHeader(
        replace(header, attributes=tuple(attributes)),
        tuple(map(_decode_filter, metadata["filters"])),
        metadata["feature_digest"],
        tuple(metadata["id_names"]),
        None if metadata["na_values"] is None else tuple(metadata["na_values"]),
    )


def decode_metadata(header: Header, text: str | None) -> tuple[TrainingHeader, bool]:
    """Invert `encode_metadata`, given the file's own header. Also return whether the metadata includes a header."""
    if text is None:
        return TrainingHeader(header), False
    try:
        metadata = json.loads(text)
        return _decode_training(header, metadata), bool(metadata["filtered_header"])
    except DataError:
        raise
    except (AttributeError, IndexError, KeyError, TypeError, ValueError) as error:
        raise DataError(f"the metadata in its header is damaged ({error!r})") from None
