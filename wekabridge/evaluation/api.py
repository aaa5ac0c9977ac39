"""`wb.significance`."""

from wekabridge.evaluation.options import ScoringOptions
from wekabridge.evaluation.result import Result, get_scores
from wekabridge.evaluation.significance import Significance, compare_learners
from wekabridge.validation import check_choice


def significance(
    a: Result,
    b: Result,
    metric: str | None = None,
    *,
    average: str = "weighted",
    positive: object = None,
    ties: str = "drop",
) -> Significance:
    """Test whether two results on the same rows and folds differ significantly.

    Several folds get the corrected resampled t-test. A single test set gets the exact sign test on its rows.

    Parameters
    ----------
    a, b : Result
        The results to compare.
    metric : str, optional
        The default is accuracy, or rmse for regression.
    average : {"weighted", "macro", "micro"}, default="weighted"
        The average over classes, for a per-class metric.
    positive : label, optional
        A class to score instead of the average.
    ties : {"drop", "split"}, default="drop"
        In the sign test, whether tied rows are dropped, or divided evenly between the sides, rounding up.

    Returns
    -------
    Significance
        With ``test``, ``p_value``, ``metric``, ``difference`` (`a` minus `b`) and ``detail``.

    Raises
    ------
    InputError
        If the results are from different data or folds.

    Examples
    --------
    >>> j48, zero_r = (wb.evaluate(name, "arff_data/iris.arff") for name in ("J48", "ZeroR"))
    >>> wb.significance(j48, zero_r).p_value < 0.001
    True
    """
    check_choice("ties", ties, ("drop", "split"))
    return compare_learners(get_scores(a), get_scores(b), metric, ScoringOptions(average, positive), ties)
