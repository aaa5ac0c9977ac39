"""Validation of the arguments of `wb.select_attributes`."""

from dataclasses import dataclass
from numbers import Integral

from wekabridge.data.state import DatasetState
from wekabridge.errors import LearnerError, SplitError
from wekabridge.learners.requirements import check_training_data
from wekabridge.messages import quote_value
from wekabridge.splits.seeded import Stratified
from wekabridge.tabs.steps import check_column_indices, check_has_rows
from wekabridge.weka.attribute_selection import EvaluatorTraits, read_traits
from wekabridge.weka.class_lookup import SEARCHES
from wekabridge.weka.schemes import Scheme, parse_scheme


@dataclass(frozen=True, eq=False)
class SelectionTask:
    """An evaluator and a search that are compatible, with the data and any folds."""

    evaluator: Scheme
    search: Scheme
    traits: EvaluatorTraits
    data: DatasetState
    splitter: Stratified | None


def _select_search(evaluator: Scheme, traits: EvaluatorTraits, search: Scheme | None) -> Scheme:
    default_name = "BestFirst" if traits.scores_subsets else "Ranker"
    search = search or parse_scheme(default_name, SEARCHES)
    if traits.scores_subsets == (search.short_name == "Ranker"):
        unit = "subsets of attributes" if traits.scores_subsets else "single attributes"
        raise LearnerError(
            f"{evaluator.short_name} scores {unit}, so it cannot be used with {search.short_name}. Use "
            f"search={default_name!r}."
        )
    return search


def _convert_split(split: object) -> Stratified | None:
    if isinstance(split, Integral) and not isinstance(split, bool):
        return Stratified(int(split))
    if split is None or (isinstance(split, Stratified) and split.repeats == 1):
        return split
    raise SplitError(f"split must be a number of folds, or wb.Stratified without repeats; got {quote_value(split)}.")


def create_task(evaluator: Scheme, search: Scheme | None, data: DatasetState, split: object) -> SelectionTask:
    """Validate and convert the arguments."""
    traits = read_traits(evaluator)
    splitter = _convert_split(split)
    if splitter and traits.is_transformer:
        raise SplitError(f"{evaluator.short_name} creates other attributes in each fold, so split= does not apply.")
    check_has_rows(data)
    if traits.is_supervised:
        check_training_data(data)
    search = _select_search(evaluator, traits, search)
    check_column_indices([evaluator, search], data)
    return SelectionTask(evaluator, search, traits, data, splitter)
