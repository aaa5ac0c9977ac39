"""What Weka's filters do to rows and values, by class name."""

import re
from collections import Counter

# These keep or drop columns, and change no value.
_PROJECTIONS = frozenset(
    {"AttributeSelection", "RandomSubset", "Remove", "RemoveByName", "RemoveType", "RemoveUseless", "Reorder"}
)
# Each output column of these depends on one input column, and has its name.
_COLUMN_WISE_FILTERS = frozenset(
    """
    AllFilter Center ClassAssigner ClassOrder Discretize NominalToString Normalize NumericCleaner NumericToNominal
    NumericTransform PKIDiscretize ReplaceMissingValues ReplaceMissingWithUserConstant SortLabels Standardize
    StringToNominal
    """.split()  # noqa: SIM905
)
# After these, rows either have another header or keep their values, so raw rows cannot be mistaken for filtered rows.
_HEADER_CHANGING_FILTERS = _PROJECTIONS | frozenset(
    """
    Add AddClassification AddCluster AddExpression AddID AddNoise AddUserFields AddValues AllFilter CartesianProduct
    ChangeDateFormat ClassAssigner ClassConditionalProbabilities ClassOrder ClusterMembership Copy DateToNumeric
    Discretize FixedDictionaryStringToWordVector InterquartileRange KernelFilter MakeIndicator
    MergeInfrequentNominalValues MergeManyValues MergeNominalValues MergeTwoValues MultiFilter NominalToBinary
    NominalToString NumericToBinary NumericToDate NumericToNominal Obfuscate OrdinalToNumeric PKIDiscretize
    PartitionMembership PartitionedMultiFilter PrincipalComponents RandomProjection RenameAttribute RenameNominalValues
    RenameRelation ReplaceWithMissingValue SortLabels StringToNominal StringToWordVector SwapValues Transpose
    """.split()  # noqa: SIM905
)
_IMPUTATION_FILTERS = frozenset({"ReplaceMissingValues", "ReplaceMissingWithUserConstant"})
_CLASS_NAME = re.compile(r"weka\.filters\.(?:[a-z]\w*\.)*[A-Z][A-Za-z0-9]*")


def _get_short_name(class_name: str) -> str:
    return class_name.rpartition(".")[2]


def is_row_filter(class_name: str) -> bool:
    """Return whether a filter only drops, adds, reorders or reweights rows."""
    return ".instance." in class_name


def is_column_wise(class_name: str) -> bool:
    """Return whether no output column of a filter depends on another input column."""
    return _get_short_name(class_name) in _PROJECTIONS | _COLUMN_WISE_FILTERS


def is_imputation(short_name: str) -> bool:
    """Return whether a filter changes only missing values."""
    return short_name in _IMPUTATION_FILTERS


def changes_values_only(class_name: str) -> bool:
    """Return whether a filter, such as Normalize, may change values without leaving a trace in the header."""
    return not is_row_filter(class_name) and _get_short_name(class_name) not in _HEADER_CHANGING_FILTERS


def list_descriptions(text: str) -> list[tuple[str, str]]:
    """Return the class name and the options of each filter in a relation name or a command line."""
    class_names = _CLASS_NAME.findall(text)
    return list(zip(class_names, _CLASS_NAME.split(text)[1:], strict=True))


def count_value_filters(relation: str) -> Counter[str]:
    """Count, by short name, the filters in a relation name for which `changes_values_only` is true."""
    class_names = [class_name for class_name, _ in list_descriptions(relation)]
    return Counter(_get_short_name(class_name) for class_name in class_names if changes_values_only(class_name))
