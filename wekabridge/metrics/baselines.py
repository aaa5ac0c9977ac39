"""The predictions against which the relative errors, RAE and RRSE, are measured."""

import math
from collections import Counter
from collections.abc import Iterable

from wekabridge.errors import InputError
from wekabridge.messages import format_list
from wekabridge.metrics.conventions import compute_ratio
from wekabridge.metrics.inputs import Label, convert_to_list, convert_to_numbers, convert_weights, is_missing


def compute_class_priors(
    targets: Iterable[Label], labels: Iterable[Label], weights: Iterable[float] | None = None
) -> list[float]:
    """Compute the class priors of training rows with Laplace smoothing, as Weka does.

    Parameters
    ----------
    targets : array-like
        Label of each training row. Missing labels are ignored.
    labels : array-like
        All labels, in the order of the result.
    weights : array-like of float, optional
        Weight of each training row. The default is 1.

    Returns
    -------
    list of float
        Prior probability of each label, after adding one row to each.

    Examples
    --------
    >>> compute_class_priors(["a", "a", "a"], labels=["a", "b"])
    [0.8, 0.2]
    """
    target_list = convert_to_list("targets", targets)
    weight_list = convert_weights(weights, len(target_list))
    observed_weights: dict[Label, float] = dict(Counter(target_list)) if weight_list is None else {}
    for target, weight in zip(target_list, weight_list or [], strict=False):
        observed_weights[target] = observed_weights.get(target, 0.0) + weight
    smoothed_weights = [observed_weights.pop(label, 0.0) + 1 for label in convert_to_list("labels", labels)]
    if unknown_labels := [label for label in observed_weights if not is_missing(label)]:
        raise InputError(f"labels must include every target; missing: {format_list(map(repr, unknown_labels))}.")
    total_weight = sum(smoothed_weights)
    return [weight / total_weight for weight in smoothed_weights]


def compute_target_mean(targets: Iterable[float], weights: Iterable[float] | None = None) -> float:
    """Compute the weighted mean of a numeric target.

    Parameters
    ----------
    targets : array-like of float
        Target of each training row. Missing values are ignored.
    weights : array-like of float, optional
        Weight of each training row. The default is 1.

    Returns
    -------
    float
        The mean, or NaN if no row has a target.

    Examples
    --------
    >>> compute_target_mean([1, 4, None], weights=[2, 1, 1])
    2.0
    """
    target_list = convert_to_numbers("targets", targets)
    weight_list = convert_weights(weights, len(target_list)) or [1.0] * len(target_list)
    weighted_sum = weight_sum = 0.0
    # Sequential sums round as Weka's do. For a constant target, the relative errors depend on the last bit.
    for target, weight in zip(target_list, weight_list, strict=True):
        if not math.isnan(target):
            weighted_sum += target * weight
            weight_sum += weight
    return compute_ratio(weighted_sum, weight_sum)
