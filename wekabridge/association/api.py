"""`wb.mine_rules`."""

from wekabridge.association.result import AssociationRules
from wekabridge.association.runner import run_associator
from wekabridge.association.transactions import select_rule_class
from wekabridge.association.view import RulesView
from wekabridge.data.loading import DataSource, load_state
from wekabridge.errors import emit_warnings
from wekabridge.weka.class_lookup import ASSOCIATORS
from wekabridge.weka.schemes import require_scheme


def mine_rules(associator: str, data: DataSource, *, progress: bool | None = None) -> AssociationRules:
    """Find association rules, as the Explorer's Associate tab does.

    Parameters
    ----------
    associator : str or python-weka-wrapper3 Associator
        A Weka command line, such as ``"Apriori -N 20"`` or ``"FPGrowth"``. A bare name has the GUI's defaults.
    data : Dataset or any source that `wb.load` accepts
        Nominal columns. ID columns are omitted. Class association rules (``"Apriori -A"``) predict a Dataset's
        target, unless ``-c`` selects another column.
    progress : bool, optional
        Whether to show the elapsed time, as for `wb.evaluate`.

    Returns
    -------
    AssociationRules

    Raises
    ------
    LearnerError
        If the associator cannot be configured, or the data has numeric columns.

    Examples
    --------
    >>> rules = wb.mine_rules("Apriori -N 3", "arff_data/weather.nominal.arff")
    >>> rules.to_frame().loc[0, ["antecedents", "consequents"]].tolist()
    [frozenset({'outlook=overcast'}), frozenset({'play=yes'})]
    """
    scheme = require_scheme("associator", associator, ASSOCIATORS)
    dataset = load_state(data, target=False)
    run = run_associator(select_rule_class(scheme, dataset), dataset, progress)
    emit_warnings(run.notes)
    return AssociationRules(RulesView(run))
