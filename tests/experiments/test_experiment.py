from support import WEKA_FILE_DIRECTORY, get_example_path, load_example_dataset, split_features_and_target

import wekabridge as wb


def test_failure_does_not_stop_the_other_learners():
    datasets = [load_example_dataset(name) for name in ("cpu", "iris", "weather.nominal")]
    study = wb.experiment(["J48", "ZeroR"], datasets, wb.Stratified(15))
    assert set(study.failures) == {("cpu", "J48"), ("weather.symbolic", "J48"), ("weather.symbolic", "ZeroR")}
    assert "numeric class" in study.table().loc[0, "failure"]
    assert len(study.results()) == 45


def test_names_are_unique():
    paths = [get_example_path("weather.nominal"), get_example_path("iris"), get_example_path("iris")]
    study = wb.experiment(["ZeroR", "ZeroR"], paths, wb.Stratified(2))
    assert study.learners == ["ZeroR #1", "ZeroR #2"]
    assert study.datasets == ["weather.symbolic", "iris #2", "iris #3"]


def test_features_and_target_are_one_dataset():
    study = wb.experiment({"baseline": "ZeroR"}, split_features_and_target("iris"), wb.Stratified(2))
    assert (study.learners, study.datasets) == (["baseline"], ["data"])


def test_learners_with_the_same_command_are_saved_by_name(tmp_path):
    study = wb.experiment({"a": "J48", "b": "J48"}, [load_example_dataset("iris")], wb.Stratified(2))
    study.save(tmp_path / "results.arff")
    assert wb.load_experiment(tmp_path / "results.arff").learners == ["a", "b"]


def test_experimenter_file_with_one_relation_name_twice_has_wekas_means():
    results = wb.load_experiment(WEKA_FILE_DIRECTORY / "experimenter-repeated-keys" / "results.arff").results()
    means = results.groupby("learner", sort=False)["accuracy"].mean()
    assert sorted((100 * means).round(4)) == [82.7778, 88.8889]
