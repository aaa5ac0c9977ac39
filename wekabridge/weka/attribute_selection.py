"""Attribute selection with Weka's evaluators and search methods."""

from typing import NamedTuple

import numpy as np

from wekabridge.errors import LearnerError
from wekabridge.java import bulk
from wekabridge.java.classes import JavaObject, get_class
from wekabridge.java.exceptions import translate_exceptions
from wekabridge.schema import FloatArray
from wekabridge.weka import instances as instances_api
from wekabridge.weka.attributes import read_names
from wekabridge.weka.class_lookup import FILTERS
from wekabridge.weka.handles import InstancesHandle
from wekabridge.weka.schemes import Scheme, capture_scheme, guard_scheme, instantiate_scheme, parse_scheme

_PACKAGE = "weka.attributeSelection"


class EvaluatorTraits(NamedTuple):
    """The interfaces of an evaluator that determine how it can be used."""

    is_supervised: bool
    scores_subsets: bool
    is_transformer: bool  # it creates attributes, as PrincipalComponents does


class SearchOutput(NamedTuple):
    """The result of one search."""

    selected_indices: list[int]
    ranking: FloatArray | None  # rows of an index and a merit, from the best; None if the search does not rank


def read_traits(evaluator: Scheme) -> EvaluatorTraits:
    """Inspect an evaluator."""
    java_object = instantiate_scheme(evaluator)

    def implements_any(*names: str) -> bool:
        return any(isinstance(java_object, get_class(f"{_PACKAGE}.{name}")) for name in names)

    return EvaluatorTraits(
        is_supervised=not implements_any("UnsupervisedAttributeEvaluator", "UnsupervisedSubsetEvaluator"),
        scores_subsets=implements_any("SubsetEvaluator"),
        is_transformer=implements_any("AttributeTransformer"),
    )


def _does_rank(search: JavaObject) -> bool:
    return isinstance(search, get_class(f"{_PACKAGE}.RankedOutputSearch")) and bool(search.getGenerateRanking())


def _read_ranking(java_ranking: JavaObject) -> FloatArray:
    return bulk.concatenate_arrays(get_class("java.util.Arrays").stream(java_ranking)).reshape(-1, 2)


def search_all_rows(
    evaluator: Scheme, search: Scheme, instances: InstancesHandle
) -> tuple[SearchOutput, list[str], str]:
    """Return the result, the names to which its indices refer, and Weka's text."""
    with translate_exceptions(LearnerError), guard_scheme(evaluator), guard_scheme(search):
        java_evaluator, java_search = instantiate_scheme(evaluator), instantiate_scheme(search)
        selector = get_class(f"{_PACKAGE}.AttributeSelection")()
        selector.setEvaluator(java_evaluator)
        selector.setSearch(java_search)
        signature = f"{_PACKAGE}.AttributeSelection.SelectAttributes(weka.core.Instances)"
        bulk.call_with_heap_reserve(signature, selector, instances_api.copy_instances(instances))
        header = java_evaluator.transformedHeader() if read_traits(evaluator).is_transformer else instances
        selected_indices = [index for index in np.array(selector.selectedAttributes()).tolist() if index >= 0]
        selected_indices = [index for index in selected_indices if index != header.classIndex()]
        ranking = _read_ranking(selector.rankedAttributes()) if _does_rank(java_search) else None
        return SearchOutput(selected_indices, ranking), read_names(header), str(selector.toResultsString())


def search_fold(evaluator: Scheme, search: Scheme, instances: InstancesHandle) -> SearchOutput:
    """Run a new evaluator and a new search on the training rows of a fold."""
    with translate_exceptions(LearnerError), guard_scheme(evaluator), guard_scheme(search):
        java_evaluator, java_search = instantiate_scheme(evaluator), instantiate_scheme(search)
        build_signature = f"{_PACKAGE}.ASEvaluation.buildEvaluator(weka.core.Instances)"
        bulk.call_with_heap_reserve(build_signature, java_evaluator, instances)
        search_signature = f"{_PACKAGE}.ASSearch.search({_PACKAGE}.ASEvaluation, weka.core.Instances)"
        indices = bulk.call_with_heap_reserve(search_signature, java_search, java_evaluator, instances)
        selected_indices = np.array(java_evaluator.postProcess(indices)).tolist()
        ranking = _read_ranking(java_search.rankedAttributes()) if _does_rank(java_search) else None
        return SearchOutput(selected_indices, ranking)


def create_filter(evaluator: Scheme, search: Scheme) -> Scheme:
    """Return the filter that makes this selection."""
    java_filter = instantiate_scheme(parse_scheme("weka.filters.supervised.attribute.AttributeSelection", FILTERS))
    java_filter.setEvaluator(instantiate_scheme(evaluator))
    java_filter.setSearch(instantiate_scheme(search))
    return capture_scheme(java_filter)
