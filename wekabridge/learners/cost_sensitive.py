"""`wb.CostSensitive`."""

from wekabridge.data.costs import CostSource, convert_to_costs
from wekabridge.data.state import DatasetState
from wekabridge.errors import LearnerError
from wekabridge.learners.base import FittedModel
from wekabridge.learners.conversion import LearnerLike, convert_to_learner
from wekabridge.learners.weka_learner import WekaLearner
from wekabridge.schema import RowIndices
from wekabridge.weka import classifiers
from wekabridge.weka.schemes import Scheme


class CostSensitive:
    """Weka's CostSensitiveClassifier, with costs by label. It is a learner for `wb.evaluate` and `wb.train`.

    Parameters
    ----------
    learner : str
        A Weka classifier.
    costs : dict, DataFrame or path-like
        As for `wb.evaluate`. They affect the training and the predictions; to score them too, also pass them there.
    minimize_expected_cost : bool, default=False
        Whether to predict the class of least expected cost, with probability 1. The default reweights the training
        rows instead.

    Examples
    --------
    >>> learner = wb.CostSensitive("NaiveBayes", {("bad", "good"): 5}, minimize_expected_cost=True)
    >>> wb.evaluate(learner, "arff_data/credit-g.arff").per_class().loc["bad", "recall"].round(3).item()
    0.823
    """

    def __init__(self, learner: LearnerLike, costs: CostSource, minimize_expected_cost: bool = False) -> None:
        base_learner = convert_to_learner(learner)
        if not isinstance(base_learner, WekaLearner):
            raise LearnerError(f"wb.CostSensitive requires a Weka classifier; got {base_learner.name}.")
        self._base_learner = base_learner
        self._costs = convert_to_costs(costs)
        self._minimizes_expected_cost = bool(minimize_expected_cost)

    def __repr__(self) -> str:
        costs = self._costs.rows or dict(self._costs.by_labels)
        return f"CostSensitive({self._base_learner.command!r}, {costs!r}, {self._minimizes_expected_cost})"

    @property
    def name(self) -> str:
        return f"{self._base_learner.name}, {'minimum cost' if self._minimizes_expected_cost else 'cost-weighted'}"

    @property
    def command(self) -> str:
        return repr(self)

    def compute_identity(self) -> str:
        return f"{self!r} {self._base_learner.compute_identity()}"

    def list_schemes(self) -> list[Scheme]:
        return self._base_learner.list_schemes()

    def bind_labels(self, labels: list[str]) -> WekaLearner:
        """Return Weka's learner, with the matrix in the order of `labels`."""
        matrix = self._costs.create_matrix(labels)
        scheme = classifiers.add_costs(self._base_learner.scheme, matrix, self._minimizes_expected_cost)
        return WekaLearner(scheme, self.name)

    def fit(self, data: DatasetState, row_indices: RowIndices) -> FittedModel:
        return self.bind_labels(data.labels).fit(data, row_indices)
