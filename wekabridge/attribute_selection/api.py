"""`wb.select_attributes`."""

from wekabridge.attribute_selection.result import AttributeSelection
from wekabridge.attribute_selection.runner import run_selection
from wekabridge.attribute_selection.task import create_task
from wekabridge.attribute_selection.view import SelectionView
from wekabridge.data.loading import DataSource, load_state
from wekabridge.errors import InputError
from wekabridge.splits.seeded import Stratified
from wekabridge.weka.class_lookup import EVALUATORS, SEARCHES
from wekabridge.weka.schemes import require_scheme


def select_attributes(
    evaluator: str,
    data: DataSource,
    search: str | None = None,
    split: Stratified | int | None = None,
    *,
    n_jobs: int | None = None,
    progress: bool | None = None,
) -> AttributeSelection:
    """Rank or select features, as the Explorer's Select attributes tab does.

    Parameters
    ----------
    evaluator : str or python-weka-wrapper3 ASEvaluation
        A Weka command line, such as ``"InfoGainAttributeEval"``, ``"CfsSubsetEval"`` or ``"PrincipalComponents"``.
        A bare name has the GUI's defaults.
    data : Dataset or any source that `wb.load` accepts
        The data. Its target and its ID columns are not candidates.
    search : str or python-weka-wrapper3 ASSearch, optional
        The search method, such as ``"Ranker -N 5"``. The default is Ranker, or BestFirst for a subset evaluator.
    split : Stratified or int, optional
        Cross-validation folds, or their number. Each fold's training rows are searched, which shows how stable the
        selection is. The default searches all rows once.
    n_jobs : int, optional
        The number of folds that run in parallel threads. The default is one per core.
    progress : bool, optional
        Whether to show a progress bar, as for `wb.evaluate`.

    Returns
    -------
    AttributeSelection

    Raises
    ------
    LearnerError
        If the schemes cannot be configured, do not fit each other, or cannot process the data.

    Examples
    --------
    >>> wb.select_attributes("CfsSubsetEval", "arff_data/diabetes.arff").selected
    ['plas', 'mass', 'pedi', 'age']
    """
    if n_jobs is not None and split is None:
        raise InputError("n_jobs= applies only to cross-validation. Omit it, or set the number of folds.")
    evaluator_scheme = require_scheme("evaluator", evaluator, EVALUATORS)
    search_scheme = None if search is None else require_scheme("search", search, SEARCHES)
    task = create_task(evaluator_scheme, search_scheme, load_state(data), split)
    return AttributeSelection(SelectionView(run_selection(task, n_jobs, progress)))
