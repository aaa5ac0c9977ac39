"""`wb.evaluate`. It is above `evaluation`, because it can return Models."""

from wekabridge.data.costs import CostSource
from wekabridge.data.filtering import FilterChain
from wekabridge.data.loading import DataSource, load_state
from wekabridge.errors import emit_warnings
from wekabridge.evaluation.notes import list_warnings
from wekabridge.evaluation.result import Result
from wekabridge.evaluation.runner import run_task
from wekabridge.evaluation.task import create_task
from wekabridge.inference.model import Model
from wekabridge.learners.conversion import LearnerLike, convert_to_learner
from wekabridge.models.state import ModelState
from wekabridge.splits.conversion import Groups, SplitterLike


def evaluate(
    learner: LearnerLike,
    data: DataSource,
    split: SplitterLike = None,
    *,
    test: "DataSource | None" = None,
    filters: FilterChain = None,
    groups: "Groups | str" = None,
    costs: "CostSource | None" = None,
    return_models: bool = False,
    allow_leakage: bool = False,
    n_jobs: int | None = None,
    progress: bool | None = None,
) -> Result:
    """Train and test a learner on each fold.

    Parameters
    ----------
    learner : str, python-weka-wrapper3 Classifier, scikit-learn estimator or Lexicon
        A Weka command line has a short or full class name, such as ``"J48 -C 0.25"``.
    data : Dataset or any source that `wb.load` accepts
        The data to split, or the training data if `test` is given.
    split : splitter, int or str, optional
        A wekabridge splitter, a scikit-learn cross-validator, a number of stratified folds, or a name such as
        ``"loo"`` or ``"holdout"``. The default is the Explorer's, ``wb.Stratified(10, seed=1)``.
    test : Dataset or any source that `wb.load` accepts, optional
        A supplied test set, instead of `split`. Its columns and labels are matched by name.
    filters : str or list of str, optional
        Weka filters that are fitted to the training rows of each fold, which avoids data leakage.
    groups : str or array-like of shape (n_rows,), optional
        The group of each row, or the name of a column that has it and is then not a feature. A group is never both
        trained and tested on. The default `split` is then scikit-learn's ``StratifiedGroupKFold``, with 10 folds.
    costs : dict, DataFrame or path-like, optional
        Costs for the metrics ``total_cost`` and ``average_cost``: a dict by ``(actual, predicted)``, a DataFrame or a
        CSV file with a row per actual class, or Weka's ``.cost`` file. An unlisted error costs 1, and an unlisted
        correct prediction 0. They do not change the predictions; `wb.CostSensitive` does.
    return_models : bool, default=False
        Whether to keep each fold's fitted model, in `Result.models`.
    allow_leakage : bool, default=False
        Whether to split data after a filter that has used all labels or has added rows, as the Explorer does.
    n_jobs : int, optional
        Number of folds that run in parallel; -1 means all cores. The default is the active
        ``joblib.parallel_config``'s, or else all cores. It does not affect the result.
    progress : bool, optional
        Whether to show a progress bar. By default it appears after one second, in a terminal or a notebook.

    Returns
    -------
    Result

    Raises
    ------
    LeakageError
        If `data` went through a filter that belongs in `filters`.
    LearnerError
        If the learner cannot be configured, or fails in any fold.
    CrossCheckError
        If Weka and the reference implementation disagree, or a fold tests on its training rows.

    Examples
    --------
    >>> wb.evaluate("J48", "arff_data/iris.arff", wb.Stratified(10, seed=1))
    Result('J48' on 'iris', stratified, 10 folds, seed 1, accuracy 0.9600)
    """
    task = create_task(load_state(data), split, test, groups, allow_leakage=allow_leakage).add_costs(costs)
    [scores] = run_task(
        task, [convert_to_learner(learner, filters)], n_jobs=n_jobs, progress=progress, return_models=return_models
    )
    emit_warnings(list_warnings(task))
    models = [Model(fold.model) if isinstance(fold.model, ModelState) else fold.model for fold in scores.folds]
    return Result(scores, models if return_models else None)
