"""Recovery of the Preprocess tab's filters from a relation name, in which Weka concatenates their options."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, takewhile

from wekabridge.data.filter_effects import list_descriptions
from wekabridge.data.preprocessing import apply_filter
from wekabridge.data.state import DatasetState
from wekabridge.errors import InputError, LearnerError
from wekabridge.java import threads
from wekabridge.messages import quote_value
from wekabridge.weka.class_lookup import FILTERS
from wekabridge.weka.introspection import list_option_flags
from wekabridge.weka.options import split_options
from wekabridge.weka.scheme_validation import parse_untrusted_options, resolve_untrusted_name
from wekabridge.weka.schemes import Scheme

_FILTER_PREFIX = "weka.filters."
# The suffixes that some filters append to the relation before their own name.
_RELATION_SUFFIX = re.compile(r"_(?:partitionMembership|clusterMembership|principal components)(?=-weka\.filters\.)")
_MULTI_FILTER = "weka.filters.MultiFilter"
_MAX_TARGET_COUNT = 12
_MAX_OPTIONS_LENGTH = 2_000
_MAX_TOKENIZATION_COUNT = 300


def _iter_tokenizations(text: str, flags: tuple[str, ...]) -> Iterator[list[str]]:
    """Yield each way to split concatenated options, such as "-B5-M-1.0", into flags and values."""
    if not text:
        yield []
    for flag in flags:
        if not text.startswith(flag):
            continue
        remainder = text[len(flag) :]
        # A flag after a space belongs to a nested scheme.
        flag_offsets = [
            offset
            for offset in range(len(remainder))
            if remainder.startswith(flags, offset) and not remainder[:offset].endswith(" ")
        ]
        for value_length in [*flag_offsets, len(remainder)]:
            option = [flag, remainder[:value_length]] if value_length else [flag]
            for following_tokens in _iter_tokenizations(remainder[value_length:], flags):
                yield option + following_tokens
        if not remainder:
            yield []  # a flag whose value is the empty string


def _concatenate_options(scheme: Scheme) -> str:
    return "".join(token.strip() for token in split_options(scheme.options))


def _parse_filter(description: str) -> Scheme:
    """Return the filter that Weka describes as `description`, or else the first that can be configured."""
    name, _, _ = description.partition("-")
    options_text = description.removeprefix(name)
    class_name = resolve_untrusted_name(name, FILTERS)
    if len(options_text) > _MAX_OPTIONS_LENGTH:
        raise InputError(f"The options of {name} are too long to parse. Filter the data first, with apply_filter.")
    flags = tuple(sorted({"--", *list_option_flags(class_name, FILTERS)}, key=lambda flag: (-len(flag), flag)))
    first_valid_scheme = None
    for options in islice(_iter_tokenizations(options_text, flags), _MAX_TOKENIZATION_COUNT):
        try:
            scheme = parse_untrusted_options(class_name, options, FILTERS)
        except LearnerError:
            continue
        if _concatenate_options(scheme) == options_text:
            return scheme
        first_valid_scheme = first_valid_scheme or scheme
    if first_valid_scheme is None:
        raise LearnerError(f"this version of Weka cannot parse the filter {quote_value(description)}")
    return first_valid_scheme


def _get_class_name(description: str) -> str:
    return description.partition("-")[0]


def _list_filter_descriptions(relation: str) -> list[str]:
    _, *texts = _RELATION_SUFFIX.sub("", relation).split(f"-{_FILTER_PREFIX}")
    descriptions: list[str] = []
    for description in (_FILTER_PREFIX + text for text in texts):
        # The members of a MultiFilter usually also appear individually, before it.
        member_names = {class_name for class_name, _ in list_descriptions(description) if class_name != _MULTI_FILTER}
        is_repetition = member_names <= set(map(_get_class_name, descriptions))
        if _get_class_name(description) != _MULTI_FILTER or not is_repetition:
            descriptions.append(description)
    return descriptions


def list_pending_filters(relation: str, data: DatasetState) -> list[str]:
    """Return the descriptions in `relation`, after those that the relation of `data` also starts with."""
    descriptions, applied_descriptions = _list_filter_descriptions(relation), _list_filter_descriptions(data.relation)
    pairs = zip(descriptions, applied_descriptions, strict=False)
    applied_count = len(list(takewhile(lambda pair: _get_class_name(pair[0]) == _get_class_name(pair[1]), pairs)))
    return descriptions[applied_count:]


def apply_relation_filters(relation: str, data: DatasetState) -> list[DatasetState]:
    """Apply the filters that `relation` names and that of `data` does not. Return `data`, and each filter's output."""

    def apply_filters() -> list[DatasetState]:
        stages = [data]
        for description in list_pending_filters(relation, data):
            stages.append(apply_filter(_parse_filter(description), stages[-1]))
        return stages

    return threads.run_in_worker(apply_filters)


def iter_filtered_variants(
    relation: str, data: DatasetState, probable_targets: Sequence[int]
) -> Iterator[list[DatasetState]]:
    """Yield the result of `apply_relation_filters` for each class that the Preprocess tab may have had.

    Weka does not record that class. The first error is raised only if the filters fail for every class.
    """
    if not list_pending_filters(relation, data):
        yield [data]
        return
    other_targets = sorted(range(data.column_count), key=lambda index: data.attributes[index].kind != "nominal")
    target_indices = [data.target_index, *probable_targets, 0, *other_targets]
    errors = []
    candidates = [*list(dict.fromkeys(target_indices))[:_MAX_TARGET_COUNT], None]
    for target_index in candidates:
        try:
            stages = apply_relation_filters(relation, data.replace_target(target_index))
        except LearnerError as error:
            errors.append(error)
            continue
        yield stages
    if len(errors) == len(candidates):
        raise errors[0]
