import numpy as np
import pandas as pd
import pytest
from support import expect_close, get_example_path, load_example_dataset, run_weka_cross_validation

import wekabridge as wb
from wekabridge.errors import LeakageError


@pytest.fixture(scope="module")
def noise():
    generator = np.random.default_rng(0)
    frame = pd.DataFrame(generator.normal(size=(200, 4)), columns=list("abcd"))
    return wb.load(frame.assign(y=generator.choice(["no", "yes"], 200)))


@pytest.mark.parametrize(
    "command",
    [
        "unsupervised.instance.Resample",
        "supervised.instance.Resample -B 1",
        "supervised.attribute.Discretize",
        "supervised.attribute.AttributeSelection",
        "AddClassification -classification -W weka.classifiers.lazy.IBk",
        'RemoveMisclassified -W "weka.classifiers.trees.DecisionStump"',
        'MultiFilter -F "weka.filters.AllFilter" -F "weka.filters.unsupervised.instance.Resample"',
    ],
)
def test_splitting_after_a_leaking_filter_raises(noise, command, tmp_path):
    data = noise.apply_filter(command).apply_filter("Normalize")
    data.save(tmp_path / "filtered.arff")
    for source in (data, wb.load(tmp_path / "filtered.arff", target="y"), wb.load(data.to_frame(), target="y")):
        with pytest.raises(LeakageError, match=r"filters=.*allow_leakage=True"):
            wb.evaluate("IBk", source, wb.Holdout())
    with pytest.raises(LeakageError):
        wb.experiment(["IBk"], [data])
    result = wb.evaluate("IBk", data, allow_leakage=True)
    expected = run_weka_cross_validation("weka.classifiers.lazy.IBk", data).pctCorrect() / 100
    assert result.summary().loc["pooled", "accuracy"] == expect_close(expected)
    assert any("Data leakage" in note for note in result.notes)


@pytest.mark.parametrize("command", ["Copy -R last", "AddExpression -E a1+a4"])
def test_unsupervised_filter_that_reads_the_target_raises(noise, command):
    with pytest.raises(LeakageError, match="from the target column"):
        wb.evaluate("M5P", noise.with_target("d").apply_filter("Remove -R last").apply_filter(command))


@pytest.mark.parametrize(
    "command",
    [
        "Normalize",
        "unsupervised.instance.Resample -no-replacement -Z 80",
        "StratifiedRemoveFolds -V",
        "supervised.attribute.NominalToBinary",
        "ClassOrder",
        "RandomProjection",
        "AddExpression -E a1*2",
        "unsupervised.attribute.PrincipalComponents",
    ],
)
def test_filter_without_leakage_is_accepted(noise, command):
    result = wb.evaluate("IBk", noise.apply_filter(command))
    assert result.summary().loc["pooled", "accuracy"] < 0.62
    assert result.notes == []


def test_supplied_test_set_raises_only_if_it_shares_the_leaking_filter(noise):
    resampled_data = noise.apply_filter("unsupervised.instance.Resample")
    train_data, test_data = (resampled_data.apply_filter(f"RemovePercentage -P 30{flag}") for flag in ("", " -V"))
    with pytest.raises(LeakageError):
        wb.evaluate("IBk", train_data, test=test_data)
    train_data, test_data = (noise.apply_filter(f"RemovePercentage -P 30{flag}") for flag in ("", " -V"))
    result = wb.evaluate("IBk", train_data.apply_filter("unsupervised.instance.Resample"), test=test_data)
    assert result.summary().loc["pooled", "accuracy"] < 0.65


def test_reproduce_matches_and_also_gives_the_leak_free_value(capsys):
    data, command = load_example_dataset("diabetes"), "supervised.attribute.Discretize"
    output = wb.evaluate("NaiveBayes", data.apply_filter(command), allow_leakage=True).weka_report()
    outcome = wb.reproduce(output, get_example_path("diabetes"))
    expected = wb.evaluate("NaiveBayes", data, filters=command).summary().loc["pooled", "accuracy"]
    assert outcome.matches
    assert outcome.leak_free_result.summary().loc["pooled", "accuracy"] == expected
    assert f"{expected:.4f}" in str(outcome)
    assert "--allow-leakage" in outcome.command
    exec(outcome.script, {})
    assert "77.8646" in capsys.readouterr().out  # the Explorer's value


def test_command_line(run_cli):
    arguments = ["evaluate", get_example_path("iris"), "-c", "IBk", "--preprocess", "unsupervised.instance.Resample"]
    status, _, errors = run_cli(*arguments)
    assert status == 2
    assert "--filter" in errors and "--allow-leakage" in errors
    status, _, errors = run_cli(*arguments, "--allow-leakage")
    assert status == 0
    assert "Data leakage" in errors


def test_division_after_a_leaking_filter_raises_for_frames_and_files(noise, tmp_path):
    data = noise.apply_filter("unsupervised.instance.Resample")
    frame = data.to_frame()
    data.apply_filter("RemovePercentage -P 30").save(tmp_path / "train.arff")
    data.apply_filter("RemovePercentage -P 30 -V").save(tmp_path / "test.arff")
    for train, test in [(frame[:150], frame[150:]), (tmp_path / "train.arff", tmp_path / "test.arff")]:
        with pytest.raises(LeakageError):
            wb.evaluate("IBk", train, test=test)
    assert wb.evaluate("IBk", frame, test=frame).summary().loc["pooled", "accuracy"] == 1
