import numpy as np
import pandas as pd
import pytest
from support import expect_close, load_example_dataset

import wekabridge as wb
from wekabridge.association import runner
from wekabridge.errors import CrossCheckError, LearnerError
from wekabridge.metrics.rules import RuleMetrics

METRIC_NAMES = ["support", "confidence", "lift", "leverage", "conviction"]


def find_rows(frame, items):
    pairs = (item.split("=", 1) for item in items)
    return np.all([frame[name].astype(str) == label for name, label in pairs], axis=0)


def compute_metrics(frame, antecedents, consequents):
    """The definitions, with Weka's additional counterexample in the conviction."""
    first, second = find_rows(frame, antecedents), find_rows(frame, consequents)
    support = (first & second).mean()
    confidence = support / first.mean()
    conviction = first.sum() * (~second).mean() / ((first & ~second).sum() + 1)
    return [support, confidence, confidence / second.mean(), support - first.mean() * second.mean(), conviction]


@pytest.mark.parametrize(
    "command",
    [
        "Apriori -N 30",
        "Apriori -T 3 -C 1.2 -Z",
        "Apriori -A -c 1 -C 0.6",
        "FPGrowth -P 1 -T 1 -C 1.2",
        "FilteredAssociator",
    ],
)
def test_metrics_equal_their_definitions(command):
    data = load_example_dataset("vote")
    rules = wb.mine_rules(command, data)
    table = rules.to_frame()
    counted_data = data.with_target(False).apply_filter("ReplaceMissingValues") if "Filtered" in command else data
    assert list(table) == ["antecedents", "consequents", *METRIC_NAMES]
    assert len(table) == len(rules) == rules.weka_report().count("==>") >= 10
    for rule in table.itertuples(index=False):
        assert list(rule[2:]) == expect_close(compute_metrics(counted_data.to_frame(), *rule[:2]))
    assert rules.check.ok


def test_first_rule_is_the_explorers():
    rule = wb.mine_rules("Apriori", load_example_dataset("weather.nominal")).to_frame().iloc[0]
    assert rule[:2].tolist() == [{"outlook=overcast"}, {"play=yes"}]
    assert rule[METRIC_NAMES].astype(float).round(2).tolist() == [0.29, 1, 1.56, 0.1, 1.43]


@pytest.mark.parametrize(("command", "target"), [("Apriori -A -C 0.5", "windy"), ("Apriori -A -C 0.5 -c 5", None)])
def test_class_rules_predict_the_target_and_indices_count_the_id_column(command, target):
    frame = load_example_dataset("weather.nominal").to_frame()
    frame.insert(0, "id", range(len(frame)))
    consequents = wb.mine_rules(command, wb.load(frame, target)).to_frame()["consequents"]
    assert {item.split("=")[0] for items in consequents for item in items} == {"windy"}


def test_true_is_the_item_of_a_boolean_frame():
    frame = pd.DataFrame({"milk": [True] * 6 + [False] * 4, "bread": [True] * 7 + [False] * 3})
    rule = wb.mine_rules("FPGrowth", frame).to_frame().iloc[0]
    assert rule[:4].tolist() == [{"milk=True"}, {"bread=True"}, 0.6, 1]


@pytest.mark.parametrize("command", ["Apriori -M 0.9", "Apriori -A -M 0.9", "FPGrowth -M 0.9"])
def test_result_may_have_no_rule(command):
    rules = wb.mine_rules(command, load_example_dataset("vote"))
    assert rules.to_frame().shape == (0, 7)
    assert "No rule was found" in rules.to_html()


@pytest.mark.parametrize("command", ["Apriori", "Apriori -R", "FPGrowth", "FilteredAssociator"])
def test_numeric_data_names_discretize(command):
    with pytest.raises(LearnerError, match=r"sepallength.*Discretize"):
        wb.mine_rules(command, load_example_dataset("iris"))


def test_disagreement_with_the_reference_raises(monkeypatch):
    monkeypatch.setattr(runner, "score_rule", lambda *arguments: RuleMetrics(0.5, 1, 1, 0, 1))
    with pytest.raises(CrossCheckError, match="support at index 0"):
        wb.mine_rules("Apriori", load_example_dataset("weather.nominal"))
