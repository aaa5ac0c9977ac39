import subprocess

import pandas as pd
from sklearn.naive_bayes import MultinomialNB
from support import ROOT_DIRECTORY, build_python_command, load_example_dataset, wait_until

import wekabridge as wb
from wekabridge.learners.weka_learner import WekaLearner


def test_only_missing_damaged_or_changed_folds_are_trained(tmp_path, monkeypatch):
    fit = WekaLearner.fit_batch
    fit_calls = []

    def record_and_fit(learner, data, index_arrays):
        fit_calls.extend(index_arrays)
        return fit(learner, data, index_arrays)

    monkeypatch.setattr(WekaLearner, "fit_batch", record_and_fit)
    frame = load_example_dataset("iris").to_frame()

    def count_trained_folds(learner="J48", data=frame, repeats=1):
        splitter = wb.Stratified(5, repeats=repeats)
        expected = wb.experiment([learner], [data], splitter).results()
        fit_calls.clear()
        pd.testing.assert_frame_equal(wb.experiment([learner], [data], splitter, tmp_path).results(), expected)
        return len(fit_calls)

    assert count_trained_folds() == 5
    assert count_trained_folds("J48 -C 0.25") == 0
    assert count_trained_folds(repeats=2) == 5
    for path in list(tmp_path.rglob("*.npy"))[:2]:
        content = path.read_bytes()
        path.write_bytes(content[:200] + b"\x01" + content[201:])
    assert count_trained_folds(repeats=2) == 2
    assert count_trained_folds("J48 -M 9") == 5
    assert count_trained_folds(data=frame.assign(sepalwidth=frame["sepalwidth"] + 1e-9)) == 5


def test_run_resumes_after_the_process_is_killed(tmp_path):
    code = f"wb.experiment(['RandomForest -I 10'], ['arff_data/glass.arff'], store={str(tmp_path)!r})"
    with subprocess.Popen(build_python_command(code), cwd=ROOT_DIRECTORY) as process:
        try:
            wait_until(lambda: len(list(tmp_path.rglob("*.npy"))) >= 10, timeout=30)
        finally:
            process.kill()
    data = load_example_dataset("glass")
    resumed_results = wb.experiment("RandomForest -I 10", data, store=tmp_path).results()
    pd.testing.assert_frame_equal(resumed_results, wb.experiment("RandomForest -I 10", data).results())


def test_changed_file_of_a_filter_invalidates_a_scikit_learn_learner(tmp_path):
    stop_words_path = tmp_path / "stop_words.txt"
    handler = f"weka.core.stopwords.WordsFromFile -stopwords {stop_words_path.as_posix()}"
    filters = [f'StringToWordVector -stopwords-handler "{handler}"']
    frame = pd.DataFrame({"text": ["good film", "bad film"] * 10, "y": ["pos", "neg"] * 10})
    datasets = {"reviews": wb.load(frame, text="text")}
    for stop_words, expected_accuracy in (("the\n", 1), ("good\nbad\n", 0.5)):
        stop_words_path.write_text(stop_words)
        study = wb.experiment([MultinomialNB()], datasets, wb.Stratified(2), tmp_path / "store", filters=filters)
        assert study.results()["accuracy"].mean() == expected_accuracy
