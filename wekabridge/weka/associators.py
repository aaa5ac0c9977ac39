"""Mining of association rules with Weka."""

from itertools import pairwise
from typing import NamedTuple, TypeAlias

import numpy as np

from wekabridge.errors import LearnerError
from wekabridge.java import bulk, serialization
from wekabridge.java.classes import JavaObject, get_class
from wekabridge.java.exceptions import translate_exceptions
from wekabridge.schema import FloatArray
from wekabridge.weka import instances as instances_api
from wekabridge.weka.attributes import read_attributes
from wekabridge.weka.handles import InstancesHandle
from wekabridge.weka.schemes import Scheme, guard_scheme, instantiate_scheme

Item: TypeAlias = tuple[str, str]  # a column's name and a label

_RULE_CLASS = "weka.associations.AssociationRule"


class RuleList(NamedTuple):
    """The rules in Weka's order. `metrics` has those that Weka computes for them, with a value for each rule."""

    antecedents: list[tuple[Item, ...]]
    consequents: list[tuple[Item, ...]]
    metrics: dict[str, FloatArray]


class MiningOutput(NamedTuple):
    """The rules, Weka's text, and the rows from which the rules were mined, after any filter."""

    rules: RuleList
    text: str
    transactions: InstancesHandle


def _read_item_sets(java_rules: JavaObject, getter_name: str) -> list[tuple[Item, ...]]:
    item_sets = java_rules.stream().map(bulk.get_function(f"{_RULE_CLASS}.{getter_name}()")).toList()
    sizes = bulk.collect_numbers(item_sets.stream(), "java.util.Collection.size()").astype(int)
    java_items = item_sets.stream().flatMap(bulk.get_function("java.util.Collection.stream()")).toList()
    attributes = java_items.stream().map(bulk.get_function("weka.associations.Item.getAttribute()"))
    names = bulk.collect_strings(attributes.map(bulk.get_function("weka.core.Attribute.name()")))
    labels = java_items.stream().map(bulk.get_function("weka.associations.Item.getItemValueAsString()"))
    items = list(zip(names, bulk.collect_strings(labels), strict=True))
    return [tuple(items[start:end]) for start, end in pairwise([0, *sizes.cumsum().tolist()])]


def _read_rules(associator: JavaObject) -> RuleList:
    java_rules = associator.getAssociationRules().getRules()
    counts, totals = (
        bulk.collect_numbers(java_rules.stream(), f"{_RULE_CLASS}.{getter_name}()")
        for getter_name in ("getTotalSupport", "getTotalTransactions")
    )
    value_arrays = java_rules.stream().map(bulk.get_function(f"{_RULE_CLASS}.getMetricValuesForRule()"))
    names = ("confidence", "lift", "leverage", "conviction")
    values = bulk.concatenate_arrays(value_arrays).reshape(-1, len(names))
    metrics = {"support": counts / totals, **dict(zip(names, values.T, strict=True))}
    return RuleList(_read_item_sets(java_rules, "getPremise"), _read_item_sets(java_rules, "getConsequence"), metrics)


def _decode_item_sets(item_sets: JavaObject, header: InstancesHandle) -> list[tuple[Item, ...]]:
    attributes = read_attributes(header)
    arrays = item_sets.stream().map(bulk.get_function("weka.associations.ItemSet.items()"))
    label_indices = bulk.concatenate_int_arrays(arrays).reshape(-1, len(attributes))
    return [
        tuple((attributes[index].name, attributes[index].values[row[index]]) for index in np.flatnonzero(row >= 0))
        for row in label_indices
    ]


def _read_class_rules(apriori: JavaObject) -> RuleList:
    """`getAssociationRules` fails for class association rules, and Weka computes only their confidence."""
    antecedents, consequents, confidences, *_ = apriori.getAllTheRules()
    counts = bulk.collect_numbers(consequents.stream(), "weka.associations.ItemSet.counter()")
    return RuleList(
        _decode_item_sets(antecedents, apriori.getInstancesNoClass()),
        _decode_item_sets(consequents, apriori.getInstancesOnlyClass()),
        {
            "support": counts / apriori.getInstancesNoClass().size(),
            "confidence": bulk.collect_numbers(confidences.stream()),
        },
    )


def _filter_transactions(associator: JavaObject, instances: InstancesHandle) -> InstancesHandle:
    """Return the rows that the base associator will receive. FilteredAssociator does not keep them."""
    rows = instances_api.copy_instances(instances)
    class_number = int(associator.getClassIndex())  # from 1; 0 is the last column, and -1 is none
    if class_number >= 0:
        rows.setClassIndex((class_number or rows.numAttributes()) - 1)
        rows.deleteWithMissingClass()
    java_filter = serialization.clone_object(associator.getFilter())
    java_filter.setInputFormat(rows)
    return InstancesHandle(get_class("weka.filters.Filter").useFilter(rows, java_filter))


def mine_rules(scheme: Scheme, instances: InstancesHandle) -> MiningOutput:
    """Run a new associator on `instances`, which must have no class."""
    with translate_exceptions(LearnerError), guard_scheme(scheme):
        associator = miner = instantiate_scheme(scheme)
        transactions = instances
        while isinstance(miner, get_class("weka.associations.FilteredAssociator")):
            transactions, miner = _filter_transactions(miner, transactions), miner.getAssociator()
        if not isinstance(miner, get_class("weka.associations.AssociationRulesProducer")):
            raise LearnerError("it does not provide its rules as data")
        signature = "weka.associations.Associator.buildAssociations(weka.core.Instances)"
        bulk.call_with_heap_reserve(signature, associator, instances_api.copy_instances(instances))
        has_class_rules = isinstance(miner, get_class("weka.associations.Apriori")) and miner.getCar()
        rules = _read_class_rules(miner) if has_class_rules else _read_rules(miner)
        return MiningOutput(rules, str(associator.toString()), transactions)
