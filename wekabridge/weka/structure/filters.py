"""Fitted filters as columns."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

from wekabridge.errors import LearnerError
from wekabridge.java.classes import JavaObject
from wekabridge.java.reflection import convert_numbers, read_field, read_flag, read_numbers
from wekabridge.predictors.base import Predictor
from wekabridge.predictors.filters import Column, FilteredModel
from wekabridge.schema import Attribute, Header
from wekabridge.weka.class_lookup import get_short_name
from wekabridge.weka.filters import read_header
from wekabridge.weka.schemes import get_class_name

# The source, the operation and the parameters of a column.
_Step: TypeAlias = tuple[int, str, Sequence[float]]

UNKNOWN_OPERATION = "unknown"
_SELECTION_NAMES = (
    "AllFilter",
    "AttributeSelection",
    "Remove",
    "RemoveByName",
    "RemoveType",
    "RemoveUseless",
    "Reorder",
)


class Stage(NamedTuple):
    """One filter. If it is not covered, its columns have names and labels only."""

    name: str
    columns: list[Column]
    header: Header

    @property
    def is_covered(self) -> bool:
        return all(column.operation != UNKNOWN_OPERATION for column in self.columns)


def _is_numeric_feature(header: Header, index: int) -> bool:
    return header.attributes[index].kind in ("numeric", "date") and index != header.target_index


def _iter_imputations(java_filter: JavaObject, header: Header) -> Iterator[_Step]:
    for index, value in enumerate(read_numbers(java_filter, "m_ModesAndMeans")):
        is_filled = header.attributes[index].kind != "string" and index != header.target_index
        yield (index, "fill", (value,)) if is_filled else (index, "copy", ())


def _iter_scalings(header: Header, all_parameters: Sequence[Sequence[float]]) -> Iterator[_Step]:
    for index, parameters in enumerate(all_parameters):
        yield (index, "scale", parameters) if _is_numeric_feature(header, index) else (index, "copy", ())


def _iter_normalizations(java_filter: JavaObject, header: Header) -> Iterator[_Step]:
    factor, translation = float(java_filter.getScale()), float(java_filter.getTranslation())
    ranges = zip(convert_numbers(java_filter.getMinArray()), convert_numbers(java_filter.getMaxArray()), strict=True)
    parameters = [
        (0.0, 1.0, 0.0, 0.0) if math.isnan(low) or low == high else (low, high - low, factor, translation)
        for low, high in ranges
    ]
    return _iter_scalings(header, parameters)


def _iter_standardizations(java_filter: JavaObject, header: Header) -> Iterator[_Step]:
    pairs = zip(read_numbers(java_filter, "m_Means"), read_numbers(java_filter, "m_StdDevs"), strict=True)
    return _iter_scalings(header, [(mean, deviation if deviation > 0 else 1.0, 1.0, 0.0) for mean, deviation in pairs])


def _iter_centerings(java_filter: JavaObject, header: Header) -> Iterator[_Step]:
    return _iter_scalings(header, [(mean, 1.0, 1.0, 0.0) for mean in read_numbers(java_filter, "m_Means")])


def _iter_discretizations(java_filter: JavaObject, header: Header) -> Iterator[_Step]:
    selection = read_field(java_filter, "m_DiscretizeCols")
    for index in range(len(header.attributes)):
        if not _is_numeric_feature(header, index) or not selection.isInRange(index):
            yield index, "copy", ()
            continue
        cut_points = convert_numbers(java_filter.getCutPoints(index))
        if cut_points and java_filter.getMakeBinary():
            yield from ((index, "bin", (cut_point,)) for cut_point in cut_points)
        else:
            yield index, "bin", cut_points


def _iter_indicators(java_filter: JavaObject, header: Header) -> Iterator[_Step]:
    is_supervised = ".supervised." in get_class_name(java_filter)
    is_cumulative = is_supervised and header.target is not None and header.target.kind != "nominal"
    is_needed = read_flag(java_filter, "m_needToTransform")
    for index, attribute in enumerate(header.attributes):
        is_selected = is_needed and attribute.kind == "nominal" and index != header.target_index
        if not is_selected or not (is_supervised or read_field(java_filter, "m_Columns").isInRange(index)):
            yield index, "copy", ()
        elif is_cumulative:  # the labels are sorted by their mean target
            order = [float(label) for label in read_field(java_filter, "m_Indices")[index]]
            yield from ((index, "indicate", tuple(order[start:])) for start in range(1, len(order)))
        elif len(attribute.values) <= 2 and not java_filter.getTransformAllValues():
            yield index, "copy", ()
        else:
            yield from ((index, "indicate", (float(label),)) for label in range(len(attribute.values)))


_STEP_READERS: dict[str, Callable[[JavaObject, Header], Iterator[_Step]]] = {
    "ReplaceMissingValues": _iter_imputations,
    "Normalize": _iter_normalizations,
    "Standardize": _iter_standardizations,
    "Center": _iter_centerings,
    "Discretize": _iter_discretizations,
    "PKIDiscretize": _iter_discretizations,
    "NominalToBinary": _iter_indicators,
}


def _list_labels(attribute: Attribute) -> tuple[str, ...]:
    return attribute.values if attribute.kind == "nominal" else ()


def _create_stage(name: str, steps: Sequence[_Step], header: Header) -> Stage:
    if len(steps) != len(header.attributes):
        raise LearnerError(f"The filter {name} has other columns than expected in this Weka. Use Weka 3.9.6.")
    pairs = zip(header.attributes, steps, strict=True)
    return Stage(name, [Column(item.name, *step, _list_labels(item)) for item, step in pairs], header)


def select_by_name(name: str, input_header: Header, header: Header, blank_names: Sequence[str] = ()) -> Stage:
    """Return the stage that copies the columns of `header`. One that the input does not have is unknown."""
    indices = {(item.name, _list_labels(item)): index for index, item in enumerate(input_header.attributes)}
    steps: list[_Step] = []
    for index, attribute in enumerate(header.attributes):
        source = indices.get((attribute.name, _list_labels(attribute)))
        if index == header.target_index or attribute.name in blank_names:
            steps.append((-1, "blank", ()))
        else:
            steps.append((-1, UNKNOWN_OPERATION, ()) if source is None else (source, "copy", ()))
    return _create_stage(name, steps, header)


def read_stages(java_filter: JavaObject) -> list[Stage]:
    """Return the stages of a fitted filter. null has none, and so has a filter that changes training rows only."""
    if java_filter is None:
        return []
    class_name = get_class_name(java_filter)
    name = get_short_name(class_name) if class_name.startswith("weka.filters.") else class_name
    if name == "MultiFilter":
        return [stage for member in java_filter.getFilters() for stage in read_stages(member)]
    if ".instance." in class_name and not java_filter.mayRemoveInstanceAfterFirstBatchDone():
        return []
    input_header = read_header(java_filter.getCopyOfInputFormat())
    header = read_header(java_filter.getOutputFormat())
    if name in _SELECTION_NAMES:
        if name == "AttributeSelection":
            name += f" with {get_short_name(get_class_name(java_filter.getEvaluator()))}"
        return [select_by_name(name, input_header, header)]
    if name in _STEP_READERS:
        return [_create_stage(name, list(_STEP_READERS[name](java_filter, input_header)), header)]
    return [_create_stage(name, [(-1, UNKNOWN_OPERATION, ())] * len(header.attributes), header)]


def read_filter_fields(classifier: JavaObject, *field_names: str) -> list[Stage]:
    """Return the stages of the filters that a classifier applies internally."""
    return [stage for name in field_names for stage in read_stages(read_field(classifier, name))]


def get_output_header(stages: Sequence[Stage], input_header: Header) -> Header:
    """Return the header after `stages`."""
    return stages[-1].header if stages else input_header


def prepend_stages(stages: Sequence[Stage], model: Predictor) -> Predictor:
    """Return `model` behind `stages`."""
    for stage in reversed(stages):
        model = FilteredModel(stage.columns, model)
    return model
