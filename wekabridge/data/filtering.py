"""Fitting a Weka filter to a dataset, and applying it to other rows. Every use of a filter goes through here."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, TypeAlias

from wekabridge.data import filter_effects, identifiers
from wekabridge.data.matching import convert_to_header_types, match_columns
from wekabridge.data.origin import FittedFilter, Origin
from wekabridge.data.state import DatasetState
from wekabridge.errors import LearnerError
from wekabridge.messages import quote_value
from wekabridge.schema import Header, RowIndices, create_row_indices
from wekabridge.weka import attributes, filters, instances, introspection
from wekabridge.weka.class_lookup import FILTERS
from wekabridge.weka.handles import InstancesHandle
from wekabridge.weka.schemes import Scheme, convert_to_scheme

if TYPE_CHECKING:
    from weka.filters import Filter

FilterLike: TypeAlias = "str | Filter"
FilterChain: TypeAlias = "FilterLike | Sequence[FilterLike] | None"


def convert_to_filter(source: FilterLike) -> Scheme:
    """Convert a command line or a python-weka-wrapper3 Filter."""
    scheme = convert_to_scheme(source, FILTERS)
    if scheme is None:
        raise LearnerError(
            f"A filter must be a Weka command line, such as 'Normalize -S 2'; got {quote_value(source)}."
        )
    return scheme


def convert_filter_chain(chain: FilterChain) -> Scheme | None:
    """Convert the `filters` argument to one filter, or to None if it is empty."""
    if chain is None:
        return None
    sources = chain if isinstance(chain, list | tuple) else [chain]
    schemes = [filters.keep_new_rows(convert_to_filter(source)) for source in sources]
    return filters.combine_filters(schemes) if schemes else None


def _find_output_target(output: InstancesHandle, data: DatasetState, scheme: Scheme) -> int | None:
    if not instances.count_columns(output):
        raise LearnerError(f"The filter {scheme.short_name} leaves no columns. Check its options.")
    target_index = instances.get_target_index(output)
    if target_index is not None or data.target_index is None:
        return target_index
    # The filter has unset the class. As in the Explorer, the default is then the last column.
    names = attributes.read_names(output)
    return names.index(data.target.name) if data.target.name in names else len(names) - 1


def pad_id_columns(scheme: Scheme, data: DatasetState) -> DatasetState:
    """Return `data` with a blank column for each ID column, if `scheme` selects columns by index."""
    if not data.origin.id_columns or not introspection.uses_column_indices(scheme.command):
        return data
    return identifiers.insert_blank_columns(data, identifiers.get_id_positions(data))


def _applies_to_new_rows(fitted: FittedFilter) -> bool:
    """False for a row filter, and for a Remove of ID columns alone."""
    if fitted.blank_names and fitted.class_name.endswith(".Remove"):
        output_names = filters.read_output_header(fitted.serialized_filter).names
        return output_names != [name for name in fitted.input_header.names if name not in fitted.blank_names]
    return not filter_effects.is_row_filter(fitted.class_name)


def fit_filter(
    scheme: Scheme, data: DatasetState, row_indices: RowIndices | None = None
) -> tuple[tuple[FittedFilter, ...], DatasetState]:
    """Fit `scheme` to these rows, or to all. Return the parts of it that apply to new rows, and its output.

    The output's ID columns are the blank columns of `pad_id_columns` that the filter has kept.
    """
    padded_data = pad_id_columns(scheme, data)
    blank_names = () if padded_data is data else data.origin.id_names
    rows = padded_data.instances if row_indices is None else instances.select_rows(padded_data.instances, row_indices)
    members, output_rows = filters.fit_filter(scheme, rows)
    fitted_members = [
        FittedFilter(*member, tuple(name for name in member.input_header.names if name in blank_names))
        for member in members
    ]
    fitted_filters = tuple(filter(_applies_to_new_rows, fitted_members))
    output = DatasetState(output_rows, _find_output_target(output_rows, data, scheme))
    return fitted_filters, identifiers.select_id_columns(output, blank_names) if blank_names else output


def _prepare_input(data: DatasetState, header: Header, blank_names: Collection[str], notes: list[str]) -> DatasetState:
    if not blank_names and data.attributes == header.attributes:
        return data.replace_target(header.target_index)
    return match_columns(convert_to_header_types(data, header), header, blank_names, notes)


def transform_rows(
    fitted_filters: Sequence[FittedFilter], data: DatasetState, output_header: Header, notes: list[str]
) -> DatasetState:
    """Apply fitted filters to rows that have the first one's input header. The output has `output_header`."""
    output = data.replace_origin(Origin())
    for fitted in fitted_filters:
        filter_input = _prepare_input(output, fitted.input_header, fitted.blank_names, notes)
        rows = instances.select_rows(filter_input.instances, create_row_indices(len(data)))
        filtered_rows = filters.apply_filter(fitted.serialized_filter, rows)
        if instances.count_rows(filtered_rows) != len(data):
            raise LearnerError(f"The filter {fitted.class_name} drops or adds rows, so it cannot transform new rows.")
        output = DatasetState(filtered_rows, instances.get_target_index(filtered_rows))
    output = _prepare_input(output, output_header, (), notes)
    return output.replace_origin(replace(data.origin, column_labels=None, notes=()))
