"""Preparation of a dataset and an associator's options, so that they mean what the user expects."""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from wekabridge.data import identifiers
from wekabridge.data.columns import replace_columns
from wekabridge.data.state import DatasetState
from wekabridge.weka import introspection
from wekabridge.weka.class_lookup import ASSOCIATORS
from wekabridge.weka.options import override_options, split_options
from wekabridge.weka.schemes import Scheme, parse_scheme

_NEGATIVE_LABELS = frozenset({"0", "f", "false", "n", "no"})


def _list_class_numbers(scheme: Scheme) -> list[int]:
    return [int(value) for flag, value in pairwise(split_options(scheme.options)) if flag == "-c"]


def select_rule_class(scheme: Scheme, data: DatasetState) -> Scheme:
    """Apriori's class association rules predict the last column. Select the dataset's target, unless -c is set."""
    mines_class_rules = scheme.short_name == "Apriori" and "-A" in split_options(scheme.options)
    has_other_target = data.target_index not in (None, data.column_count - 1)
    if not mines_class_rules or not has_other_target or _list_class_numbers(scheme) != [-1]:
        return scheme
    names = [attribute.name for attribute in identifiers.list_all_attributes(data)]
    return parse_scheme(override_options(scheme.command, {"c": names.index(data.target.name) + 1}), ASSOCIATORS)


def _order_booleans(data: DatasetState) -> DatasetState:
    """The first label stands for an absent item, so it must be False."""
    table = data.table
    attributes = list(table.attributes)
    new_cells = {}
    for index, attribute in enumerate(attributes):
        if attribute.values == ("True", "False") and attribute.original_values == (True, False):
            attributes[index] = replace(attribute, values=("False", "True"), original_values=(False, True))
            new_cells[index] = 1 - table.get_column(index)
    if not new_cells:
        return data
    return DatasetState(replace_columns(table, range(len(attributes)), attributes, new_cells), None, data.origin)


def _pad_id_columns(data: DatasetState) -> DatasetState:
    """Insert a nominal column without values for each ID column, so that column indices count it."""
    table = identifiers.insert_blank_columns(data, identifiers.get_id_positions(data)).table
    attributes = [
        replace(item, kind="nominal", values=("ID",)) if item.name in data.origin.id_names else item
        for item in table.attributes
    ]
    return DatasetState(replace(table, attributes=tuple(attributes)), None)


def create_transactions(scheme: Scheme, data: DatasetState) -> DatasetState:
    """Return the rows for the associator, without a class."""
    rows = data.replace_target(None)
    if "FPGrowth" in scheme.command or "-Z" in split_options(scheme.options):
        rows = _order_booleans(rows)
    uses_indices = max(_list_class_numbers(scheme), default=0) > 0 or introspection.uses_column_indices(scheme.command)
    return _pad_id_columns(rows) if uses_indices and data.origin.id_columns else rows


def describe_assumptions(scheme: Scheme, rows: DatasetState) -> list[str]:
    """Return notes on the parts of the data that the associator ignores."""
    notes = []
    if np.any(rows.weights != 1):
        notes.append("Weka's associators count rows, and ignore their weights.")
    if "-transactions" in scheme.options:
        notes.append("In Weka 3.9.6, FPGrowth's option -transactions removes no row. Filter the data first.")
    if "FPGrowth -P 2" in scheme.command or "-Z" in split_options(scheme.options):
        pairs = [(item.name, item.values[1]) for item in rows.attributes if len(item.values) == 2]
        if items := [f"{name}={label}" for name, label in pairs if label.lower() in _NEGATIVE_LABELS]:
            notes.append(
                f"{scheme.short_name} counts only each column's second label, which is a negative one in "
                f"{len(items):,} columns, such as {items[0]}. To count the other label, declare it second, or use a "
                "boolean DataFrame."
            )
    return notes
