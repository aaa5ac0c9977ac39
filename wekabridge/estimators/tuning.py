"""The grid search with which the command line tunes a scheme."""

from collections.abc import Mapping, Sequence

from sklearn.model_selection import GridSearchCV

from wekabridge.estimators.classifier import WekaClassifier
from wekabridge.estimators.regressor import WekaRegressor
from wekabridge.splits.seeded import Stratified

_INNER_FOLD_COUNT = 5


def create_grid_search(
    command: str, grid: Mapping[str, Sequence[object]], filters: Sequence[str], is_nominal: bool
) -> GridSearchCV:
    """Return a search by accuracy or by RMSE, on five inner folds."""
    estimator = (WekaClassifier if is_nominal else WekaRegressor)(command, filters=list(filters) or None)
    scoring = "accuracy" if is_nominal else "neg_root_mean_squared_error"
    return GridSearchCV(estimator, dict(grid), scoring=scoring, cv=Stratified(_INNER_FOLD_COUNT), error_score="raise")
