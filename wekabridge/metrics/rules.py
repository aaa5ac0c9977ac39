"""The metrics of an association rule, from the rows that contain its items."""

from collections.abc import Iterable
from functools import reduce
from operator import and_
from typing import NamedTuple


class RuleMetrics(NamedTuple):
    """As in Weka, `conviction` adds 1 to the number of counterexamples, so it is finite."""

    support: float
    confidence: float
    lift: float
    leverage: float
    conviction: float


def score_rule(antecedent_rows: Iterable[int], consequent_rows: Iterable[int], row_count: int) -> RuleMetrics:
    """Compute the metrics. Each item is given as an integer that has a bit set for each row that contains it."""
    antecedent_bits, consequent_bits = reduce(and_, antecedent_rows), reduce(and_, consequent_rows)
    antecedent_count, consequent_count = antecedent_bits.bit_count(), consequent_bits.bit_count()
    rule_count = (antecedent_bits & consequent_bits).bit_count()
    support, consequent_support = rule_count / row_count, consequent_count / row_count
    confidence = rule_count / antecedent_count if antecedent_count else float("nan")
    return RuleMetrics(
        support,
        confidence,
        lift=confidence / consequent_support if consequent_count else float("nan"),
        leverage=support - antecedent_count / row_count * consequent_support,
        conviction=antecedent_count * (1 - consequent_support) / (antecedent_count - rule_count + 1),
    )
