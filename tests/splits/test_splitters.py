import numpy as np
import pytest
from sklearn.model_selection import GroupKFold, KFold, RepeatedStratifiedKFold, cross_val_score
from sklearn.naive_bayes import GaussianNB
from support import expect_close, load_example_dataset, split_features_and_target

import wekabridge as wb
from wekabridge.errors import SplitError


def list_test_indices(splitter, row_count):
    return [test_indices.tolist() for _, test_indices in splitter.split(np.zeros((row_count, 1)))]


def evaluate_iris(split=None, groups=None):
    return wb.evaluate("J48", load_example_dataset("iris"), split, groups=groups)


def test_tutorial_skips_the_last_row_of_each_block():
    result = wb.evaluate("J48", load_example_dataset("toy40"), wb.Tutorial(10))
    assert result.untested_rows == [3, 7, 11, 15, 19, 23, 27, 31, 35]
    assert any("contiguous" in note for note in result.notes)


def test_last_contiguous_fold_includes_the_remainder():
    assert list_test_indices(wb.Contiguous(3), 8) == [[0, 1], [2, 3], [4, 5, 6, 7]]


def test_holdout_rounds_half_up():
    assert list_test_indices(wb.Holdout(70, preserve_order=True), 435) == [list(range(305, 435))]


def test_each_repeat_uses_the_next_seed():
    assert list_test_indices(wb.Shuffled(4, seed=5, repeats=2), 20)[4:] == list_test_indices(wb.Shuffled(4, seed=6), 20)


def test_leave_one_out_is_lazy():
    train_indices, test_indices = next(wb.LeaveOneOut().split(np.zeros((1_000_000, 1))))
    assert (len(train_indices), test_indices.tolist()) == (999_999, [0])


@pytest.mark.parametrize(
    ("function", "expected_message"),
    [
        (lambda: wb.Holdout(0.7), "use 70"),
        (lambda: wb.Stratified(1), "n_splits must be an integer of 2 or more"),
        (lambda: wb.Shuffled(seed=None), "seed"),
        (lambda: list_test_indices(wb.Tutorial(10), 19), "requires 20 rows"),
        (lambda: list_test_indices(wb.Contiguous(10), 9), r"number of rows \(9\); got n_splits=10"),
        (lambda: list_test_indices(wb.Holdout(99), 10), "no rows for testing"),
        (lambda: evaluate_iris(wb.Stratified(), groups=range(150)), "would ignore groups"),
        (lambda: evaluate_iris(KFold(), groups=range(150)), "would ignore groups"),
        (lambda: evaluate_iris(GroupKFold()), "groups"),
        (lambda: evaluate_iris(0.5), "must be a splitter"),
    ],
)
def test_invalid_split_raises(function, expected_message):
    with pytest.raises(SplitError, match=expected_message):
        function()


@pytest.mark.parametrize("splitter", [wb.Stratified(5, repeats=2), wb.Tutorial(4), wb.Holdout(70, stratify=True)])
def test_splitter_gives_scikit_learn_the_same_folds(splitter):
    expected = cross_val_score(GaussianNB(), *split_features_and_target("diabetes"), cv=splitter)
    actual = wb.evaluate(GaussianNB(), load_example_dataset("diabetes"), splitter).folds()["accuracy"]
    assert actual.tolist() == expect_close(expected.tolist())


def test_group_splitter_tests_one_group_per_fold():
    groups = np.arange(150) % 5
    predictions = evaluate_iris(GroupKFold(5), groups).predictions()
    group_counts = predictions.assign(group=groups[predictions["row"]]).groupby("fold")["group"].nunique()
    assert group_counts.tolist() == [1] * 5


def test_repeated_splitter_numbers_its_repeats():
    result = evaluate_iris(RepeatedStratifiedKFold(n_splits=3, n_repeats=2, random_state=0))
    assert result.folds()["repeat"].tolist() == [1, 1, 1, 2, 2, 2]
