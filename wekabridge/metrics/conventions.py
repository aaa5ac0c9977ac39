"""The cases that the metrics' definitions leave open, and on which Weka and scikit-learn differ."""

import math
from dataclasses import dataclass, fields


@dataclass(frozen=True)
class Convention:
    """A rule for each case that the metrics' definitions leave open. Each is False in Weka and True in scikit-learn.

    Parameters
    ----------
    undefined_is_zero : bool, default=False
        A per-class metric that is 0/0 is 0 instead of NaN.
    macro_over_all_classes : bool, default=False
        The macro average includes classes that have no actual rows.
    unclassified_is_wrong : bool, default=False
        Unclassified rows count as errors instead of being excluded.
    single_class_kappa_is_undefined : bool, default=False
        When chance agreement is 1, kappa is NaN instead of 1.
    multiclass_mcc : bool, default=False
        MCC is the multiclass coefficient instead of a weighted one-vs-rest average.
    errors_on_label_indices : bool, default=False
        MAE and RMSE compare label indices instead of probabilities.
    loss_in_nats : bool, default=False
        Log loss is in nats instead of bits.
    loss_clipped_to_epsilon : bool, default=False
        Log loss clips probabilities to machine epsilon instead of the smallest positive float.
    curves_exclude_missing_targets : bool, default=False
        ROC and precision-recall curves exclude rows with a missing target instead of counting them as negatives.
    """

    undefined_is_zero: bool = False
    macro_over_all_classes: bool = False
    unclassified_is_wrong: bool = False
    single_class_kappa_is_undefined: bool = False
    multiclass_mcc: bool = False
    errors_on_label_indices: bool = False
    loss_in_nats: bool = False
    loss_clipped_to_epsilon: bool = False
    curves_exclude_missing_targets: bool = False


WEKA = Convention()
SKLEARN = Convention(**{rule.name: True for rule in fields(Convention)})
CONVENTIONS = {"weka": WEKA, "sklearn": SKLEARN}


def compute_ratio(numerator: float, denominator: float) -> float:
    """Divide as IEEE 754 and Java do: 0/0 is NaN, and any other division by zero is infinite."""
    if denominator:
        return numerator / denominator
    if not numerator or math.isnan(numerator):
        return math.nan
    return math.copysign(math.inf, numerator)
