import math

import pytest
from scipy import stats
from support import expect_close, load_example_dataset

import wekabridge as wb
from wekabridge.errors import InputError
from wekabridge.evaluation.significance import run_corrected_t_test


def test_several_folds_get_the_corrected_t_test():
    first, second = (wb.evaluate(name, load_example_dataset("glass")) for name in ("J48", "NaiveBayes"))
    differences = first.folds()["accuracy"] - second.folds()["accuracy"]
    t_statistic = differences.mean() / math.sqrt((1 / 10 + 1 / 9) * differences.var())
    assert wb.significance(first, second).p_value == expect_close(2 * stats.t.sf(abs(t_statistic), 9))
    assert wb.significance(first, first).p_value == 1


@pytest.mark.parametrize("is_jvm_available", [True, False])
@pytest.mark.parametrize("fold_count", [2, 10, 10_000])
def test_p_value_does_not_depend_on_whether_java_runs(monkeypatch, is_jvm_available, fold_count):
    monkeypatch.setattr("wekabridge.java.runtime.is_jvm_available", lambda: is_jvm_available)
    values = [math.sin(index) + 0.02 for index in range(fold_count)]
    t_test = run_corrected_t_test(values, [0] * fold_count, test_train_ratio=0)
    assert t_test.p_value == pytest.approx(stats.ttest_1samp(values, 0).pvalue, rel=1e-9)


def test_single_test_set_gets_the_sign_test():
    first, second = (wb.evaluate(name, load_example_dataset("glass"), wb.Holdout()) for name in ("J48", "OneR"))
    is_first_correct = first.predictions().eval("actual == predicted")
    is_second_correct = second.predictions().eval("actual == predicted")
    win_count = (is_first_correct & ~is_second_correct).sum()
    loss_count = (is_second_correct & ~is_first_correct).sum()
    ties_per_side = math.ceil((is_first_correct == is_second_correct).sum() / 2)
    significance = wb.significance(first, second)
    assert significance.test == "sign test"
    assert significance.p_value == expect_close(stats.binomtest(win_count, win_count + loss_count).pvalue)
    expected = stats.binomtest(win_count + ties_per_side, win_count + loss_count + 2 * ties_per_side).pvalue
    assert wb.significance(first, second, ties="split").p_value == expect_close(expected)


def test_unpaired_results_raise():
    iris = load_example_dataset("iris")
    result = wb.evaluate("J48", iris)
    with pytest.raises(InputError, match="different folds"):
        wb.significance(result, wb.evaluate("J48", iris, wb.Stratified(seed=2)))
    with pytest.raises(InputError, match="different data"):
        wb.significance(result, wb.evaluate("J48", iris.to_frame().assign(sepalwidth=1.0)))
