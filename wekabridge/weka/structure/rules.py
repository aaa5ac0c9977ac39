"""JRip."""

from wekabridge.java.classes import JavaObject
from wekabridge.java.reflection import convert_numbers, read_field
from wekabridge.predictors.rules import Comparison, Rule, RuleList
from wekabridge.schema import Header


def _read_comparison(antecedent: JavaObject) -> Comparison:
    attribute, value = antecedent.getAttr(), float(antecedent.getAttrValue())
    if attribute.isNominal():
        return Comparison(int(attribute.index()), "=", value)
    return Comparison(int(attribute.index()), ">=" if value else "<=", float(antecedent.getSplitPoint()))


def read_jrip(classifier: JavaObject, header: Header) -> RuleList:
    """Return the rules. JRip's own class attribute has the labels in the order of their frequency."""
    assert header.target is not None
    sorted_target = read_field(classifier, "m_Class")
    outputs = iter(read_field(classifier, "m_Distributions"))
    rules = []
    for class_rules in read_field(classifier, "m_RulesetStats"):
        for index, rule in enumerate(class_rules.getRuleset()):
            comparisons = [_read_comparison(antecedent) for antecedent in rule.getAntds()]
            label = header.target.values.index(str(sorted_target.value(int(rule.getConsequent()))))
            statistics = convert_numbers(class_rules.getSimpleStats(index))
            rules.append(Rule(comparisons, convert_numbers(next(outputs)), label, statistics[0], statistics[4]))
    return RuleList(rules)
