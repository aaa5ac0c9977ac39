"""Selection of columns, and the roles and types that the user or the training data requires of them."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from numbers import Integral
from typing import Literal, TypeAlias

from wekabridge.errors import DataError
from wekabridge.messages import format_list, format_suggestion, quote_value
from wekabridge.name_matching import match_names
from wekabridge.schema import Attribute, AttributeKind

ColumnKey: TypeAlias = str | int  # a name, or an index from 0
ColumnSelection: TypeAlias = ColumnKey | Iterable[ColumnKey] | None
TargetSelection: TypeAlias = ColumnKey | Literal[False] | None  # False: no target; None: the default
IdSelection: TypeAlias = ColumnSelection | Literal[False]  # False: no ID column; None: detected
ColumnRole: TypeAlias = Literal["feature", "target", "id", "weight", "dropped"]

# The last word is "id": after a non-letter, or after a change of case, as in "SubjectID" but not in "LIPID".
_ID_NAME = re.compile(r"(?:(?<![^\W\d_])[Ii][Dd]|(?<=[a-z])ID|Id)[\W_]*$")


class ColumnToken(str):
    """A column that was typed as text: a name if some column has it, and otherwise an index."""


@dataclass(frozen=True)
class ColumnSpec:
    """The properties of a column that are known before its cells are read. The reader appends to `notes`."""

    name: str
    kind: AttributeKind | None = None
    role: ColumnRole = "feature"
    is_only_feature: bool = False
    notes: list[str] = field(default_factory=list)
    training_attribute: Attribute | None = None

    @property
    def is_target(self) -> bool:
        return self.role == "target"


def is_id_name(name: str) -> bool:
    """Return whether the last word of `name` is "id"."""
    return _ID_NAME.search(name) is not None


def resolve_token(column: ColumnKey, names: Sequence[str]) -> ColumnKey:
    """Convert a ColumnToken to a plain name or index. Any other key is returned unchanged."""
    if not isinstance(column, ColumnToken):
        return column
    is_index = column not in names and re.fullmatch(r"-?[0-9]{1,9}", column)
    return int(column) if is_index else str(column)


def find_column_index(column: ColumnKey, names: Sequence[str]) -> int:
    """Return the non-negative index of `column`."""
    if not names:
        raise DataError("The data has no columns.")
    column = resolve_token(column, names)
    if isinstance(column, Integral) and not isinstance(column, bool):
        if not -len(names) <= int(column) < len(names):
            raise DataError(f"A column index must be from 0 to {len(names) - 1}; got {column}.")
        return int(column) % len(names)
    if column not in names:
        suggestion = format_suggestion(str(column), names)
        raise DataError(f"There is no column {quote_value(column)}.{suggestion} The columns are: {format_list(names)}.")
    return names.index(column)


def find_target_index(target: TargetSelection, names: Sequence[str]) -> int | None:
    """Return the index of `target`: the last column by default, and None for ``target=False``."""
    index = find_column_index(-1 if target is None or target is False else target, names)
    return None if target is False else index


def list_columns(selection: ColumnSelection) -> list[ColumnKey]:
    """Convert one column, several columns or None to a list."""
    if selection is None:
        return []
    return list(selection) if isinstance(selection, Iterable) and not isinstance(selection, str) else [selection]


def check_unique_names(names: Sequence[str]) -> None:
    """Raise DataError if two columns have the same name."""
    previous_names = set()
    for name in names:
        if name in previous_names:
            raise DataError(f"Two columns are named {quote_value(name)}. Rename one.")
        previous_names.add(name)


@dataclass(frozen=True)
class ColumnTypes:
    """The requested roles and types of the columns. For test data, `training_header` supplies the types."""

    target: TargetSelection = None
    nominal: Sequence[ColumnKey] = ()
    numeric: Sequence[ColumnKey] = ()
    text: Sequence[ColumnKey] = ()
    id_columns: Sequence[ColumnKey] | None = None  # None: detected
    drop: Sequence[ColumnKey] = ()
    weight_column: str | None = None
    training_header: tuple[Attribute, ...] = ()
    training_target_name: str | None = None
    training_id_names: tuple[str, ...] = ()
    known_id_names: tuple[str, ...] = ()  # those of the dataset from which the source was exported
    optional_names: frozenset[str] = frozenset()  # the training columns that test data may omit

    @property
    def has_overrides(self) -> bool:
        return bool(self.nominal or self.numeric or self.text)

    def resolve_kinds(self, names: Sequence[str]) -> list[AttributeKind | None]:
        """Return the required type of each column, or None where it is to be inferred."""
        columns_by_kind: dict[AttributeKind, Sequence[ColumnKey]] = {
            "nominal": self.nominal,
            "numeric": self.numeric,
            "string": self.text,
        }
        requested_kinds: dict[int, AttributeKind] = {}
        for kind, columns in columns_by_kind.items():
            for column in columns:
                index = find_column_index(column, names)
                if requested_kinds.setdefault(index, kind) != kind:
                    raise DataError(
                        f"Column {names[index]!r} appears in more than one of nominal=, numeric= and text=."
                    )
        training_kinds = {attribute.name: attribute.kind for attribute in self.training_header}
        # A column that the training data does not have is read as text, which cannot fail.
        default_kind: AttributeKind | None = "string" if training_kinds else None
        return [
            requested_kinds.get(index) or training_kinds.get(name, default_kind) for index, name in enumerate(names)
        ]

    def _list_requested_roles(self, names: Sequence[str]) -> dict[int, ColumnRole]:
        columns_by_role: dict[ColumnRole, Sequence[ColumnKey]] = {
            "target": [] if self.target is None or self.target is False else [self.target],
            "id": self.id_columns or [],
            "dropped": self.drop,
            "weight": list_columns(self.weight_column),
        }
        roles: dict[int, ColumnRole] = {}
        for role, columns in columns_by_role.items():
            for column in columns:
                index = find_column_index(column, names)
                if roles.setdefault(index, role) != role:
                    raise DataError(
                        f"Column {names[index]!r} appears in more than one of target=, id_column=, drop= and weights=."
                    )
        return roles

    def _detect_id_indices(self, names: Sequence[str], has_distinct_keys: Callable[[int], bool] | None) -> list[int]:
        if self.training_header:
            training_names = {attribute.name for attribute in self.training_header}
            names = match_names(names, list(training_names))
            other_indices = [index for index, name in enumerate(names) if name not in training_names]
            return [
                index for index in other_indices if names[index] in self.training_id_names or is_id_name(names[index])
            ]
        if self.id_columns is not None or has_distinct_keys is None:
            return []
        return [
            index
            for index, name in enumerate(names)
            if name in self.known_id_names or (is_id_name(name) and has_distinct_keys(index))
        ]

    def assign_roles(
        self, names: Sequence[str], has_distinct_keys: Callable[[int], bool] | None = None
    ) -> list[ColumnRole]:
        """Return the role of each column. The default target is the last column that has no other role.

        `has_distinct_keys` tests whether a column has distinct integers or strings. Without it, no ID is detected.
        """
        roles = self._list_requested_roles(names)
        for index in self._detect_id_indices(names, has_distinct_keys):
            roles.setdefault(index, "id")
        feature_indices = [index for index in range(len(names)) if index not in roles]
        if not feature_indices and "target" not in roles.values():
            raise DataError("The data has no columns apart from those of id_column=, drop= and weights=.")
        if self.target is None:
            roles[feature_indices[-1]] = "target"
        return [roles.get(index, "feature") for index in range(len(names))]

    def create_specs(
        self, names: Sequence[str], notes: list[str], has_distinct_keys: Callable[[int], bool] | None = None
    ) -> list[ColumnSpec]:
        """Return the specification of each column. All share the list `notes`."""
        check_unique_names(names)
        training_attributes = {attribute.name: attribute for attribute in self.training_header}
        names = match_names(names, list(training_attributes)) if training_attributes else names
        roles = self.assign_roles(names, has_distinct_keys)
        has_one_feature = roles.count("feature") == 1
        specs = []
        for name, kind, role in zip(names, self.resolve_kinds(names), roles, strict=True):
            is_test_id = role == "id" and self.training_header
            specs.append(
                ColumnSpec(
                    name, None if is_test_id else kind, role, has_one_feature, notes, training_attributes.get(name)
                )
            )
            if role == "id" and self.id_columns is None and not self.training_header:
                notes.append(
                    f"Column {name!r} is an ID column, and not a feature. To use it as one, set id_column=False."
                )
        return specs
