import os
import threading
import time

import joblib
import pandas as pd
import psutil
import pytest
from sklearn.model_selection import TimeSeriesSplit
from sklearn.naive_bayes import GaussianNB
from support import get_example_path, load_example_dataset

import wekabridge as wb
from wekabridge.errors import LearnerError
from wekabridge.evaluation.store import FoldStore
from wekabridge.learners.weka_learner import WekaLearner


def run_experiment(store=None):
    datasets = [load_example_dataset("glass"), load_example_dataset("diabetes")]
    return wb.experiment(["RandomForest -I 10", GaussianNB()], datasets, wb.Stratified(10, repeats=4), store).results()


def test_thread_count_does_not_change_the_predictions():
    data = load_example_dataset("vote")
    serial, parallel = (wb.evaluate("RandomForest -I 5", data, n_jobs=n_jobs).predictions() for n_jobs in (1, 4))
    pd.testing.assert_frame_equal(serial, parallel, check_exact=True)


@pytest.mark.parametrize(
    ("config", "n_jobs", "expected_thread_count"),
    [
        ({"backend": "threading", "n_jobs": 1}, None, 1),
        ({"backend": "threading", "n_jobs": 3}, None, 3),
        ({"n_jobs": 1}, None, 1),
        ({"backend": "sequential"}, None, 1),
        ({"backend": "threading", "n_jobs": 1}, 3, 3),
    ],
)
def test_n_jobs_defaults_to_the_joblib_configuration(monkeypatch, config, n_jobs, expected_thread_count):
    fit = WekaLearner.fit_batch
    thread_ids = set()
    barrier = threading.Barrier(expected_thread_count, timeout=20)

    def fit_after_barrier(*arguments):
        if threading.get_native_id() not in thread_ids:
            thread_ids.add(threading.get_native_id())
            barrier.wait()
        return fit(*arguments)

    monkeypatch.setattr(WekaLearner, "fit_batch", fit_after_barrier)
    with joblib.parallel_config(**config):
        wb.evaluate("J48", load_example_dataset("diabetes"), wb.Stratified(12), n_jobs=n_jobs)
    assert len(thread_ids) == expected_thread_count


def test_loky_gives_the_same_results_as_threads():
    with joblib.parallel_config(backend="loky", n_jobs=2):
        actual = run_experiment()
    pd.testing.assert_frame_equal(actual, run_experiment(), check_exact=True)


@pytest.mark.slow
def test_dask_gives_the_same_results_after_a_worker_is_killed(tmp_path, monkeypatch, run_cli):
    from distributed import Client, LocalCluster

    with LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster:
        arguments = ["experiment", get_example_path("iris"), "-c", "J48", "--format", "csv", "--repeats", "2"]
        _, expected_output, _ = run_cli(*arguments)
        assert run_cli(*arguments, "--scheduler", cluster.scheduler_address)[:2] == (0, expected_output)
        worker_process = psutil.Process(cluster.workers[0].pid)
        finished_jobs = []

        def kill_worker_after_20_jobs(store, job, fold, output):
            finished_jobs.append(job)
            if len(finished_jobs) == 20:
                worker_process.kill()

        monkeypatch.setattr(FoldStore, "save_output", kill_worker_after_20_jobs)
        with Client(cluster), joblib.parallel_config(backend="dask"):
            actual = run_experiment(store=tmp_path)
        assert not worker_process.is_running()
    pd.testing.assert_frame_equal(actual, run_experiment(), check_exact=True)


@pytest.mark.parametrize("command", ["NaiveBayes", "IBk", "RandomForest -I 3", "FilteredClassifier"])
def test_batches_give_the_predictions_of_separate_folds(command):
    data, splitter = load_example_dataset("glass"), wb.Stratified(10, repeats=3)
    separate = wb.evaluate(command, data, splitter, return_models=True)  # which runs each fold alone
    batched = wb.evaluate(command, data, splitter)
    pd.testing.assert_frame_equal(batched.predictions(), separate.predictions(), check_exact=True)


def test_small_folds_are_batched_and_slow_folds_are_not(monkeypatch):
    fit = WekaLearner.fit_batch
    batch_sizes = {"J48": [], "OneR": [], "IBk": []}

    def record_and_fit(learner, data, index_arrays):
        batch_sizes[learner.name].append(len(index_arrays))
        time.sleep(0.1 if learner.name == "IBk" else 0)
        return fit(learner, data, index_arrays)

    monkeypatch.setattr(WekaLearner, "fit_batch", record_and_fit)
    wb.experiment(list(batch_sizes), [load_example_dataset("iris")], wb.Stratified(6), n_jobs=2)
    assert batch_sizes == {"J48": [6], "OneR": [6], "IBk": [1] * 6}


def test_error_in_a_batch_names_the_first_failing_fold():
    frame = pd.DataFrame({"x": [1.0, 2, 3, 4, -1, 5, 6, 7], "y": list("abababab")})
    folds = TimeSeriesSplit(4, test_size=1)  # the second fold is the first to train on the negative value
    with pytest.raises(LearnerError, match=r"failed in fold 2: .*greater or equal to zero"):
        wb.evaluate("NaiveBayesMultinomial", frame, folds, n_jobs=1)


def test_process_backend_returns_the_models():
    data = load_example_dataset("iris")
    with joblib.parallel_config(backend="loky", n_jobs=2):
        models = wb.evaluate("J48", data, 3, return_models=True).models
    assert list(map(str, models)) == list(map(str, wb.evaluate("J48", data, 3, return_models=True).models))


def test_process_backend_loads_a_dataset_once_per_worker(tmp_path):
    class LoggedFolds(wb.Contiguous):
        def __setstate__(self, state):
            vars(self).update(state)
            (tmp_path / f"{os.getpid()}-{time.time_ns()}").touch()

        def __getstate__(self):
            return vars(self)

    with joblib.parallel_config(backend="loky", n_jobs=2):
        wb.evaluate(GaussianNB(), load_example_dataset("diabetes"), LoggedFolds(12))
    process_ids = [path.name.partition("-")[0] for path in tmp_path.iterdir()]
    assert 0 < len(process_ids) == len(set(process_ids))
