"""Worker processes."""

import sys

import pytest
from support import IRIS_ACCURACY, posix_only, run_process, run_python

POOL_SCRIPT = """
import multiprocessing
import wekabridge as wb

def compute_accuracy(data):
    try:
        return f"{wb.evaluate('J48', data).summary().loc['pooled', 'accuracy']:.4f}"
    except wb.errors.JavaError as error:
        return "spawn" in str(error)

if __name__ == "__main__":
    data = wb.load("arff_data/iris.arff")
    for start_method in ("fork", "spawn", "forkserver"):
        with multiprocessing.get_context(start_method).Pool(1) as pool:
            print(pool.apply(compute_accuracy, [data]))
"""
IMPORTS = "from sklearn.datasets import load_iris; from sklearn.model_selection import cross_val_score"


def format_cross_validation(classifier):
    return f"cross_val_score(wb.WekaClassifier({classifier!r}), *load_iris(return_X_y=True), n_jobs=2).mean().round(4)"


@posix_only
def test_fork_raises_and_other_start_methods_work(tmp_path):
    (tmp_path / "pools.py").write_text(POOL_SCRIPT)
    process = run_process([sys.executable, tmp_path / "pools.py"])
    assert process.stdout.decode().split() == ["True", IRIS_ACCURACY, IRIS_ACCURACY]


def test_settings_reach_joblib_workers_even_if_the_pool_is_running(package_environment):
    code = f"""
        {IMPORTS}
        print({format_cross_validation("ZeroR")})
        wb.start(packages=True)
        print({format_cross_validation("ZeroQ")})
    """
    assert run_python(code, **package_environment).split()[:2] == ["0.3333", "0.3333"]


@pytest.mark.slow
def test_settings_reach_dask_workers_that_started_earlier(plugin_jar):
    code = f"""
        {IMPORTS}
        import distributed, joblib
        options = dict(n_workers=1, threads_per_worker=1, host="127.0.0.1", dashboard_address=None)
        with distributed.Client(**options), joblib.parallel_config(backend="dask"):
            wb.start(classpath={str(plugin_jar)!r})
            print({format_cross_validation("ZeroQ")})
    """
    assert run_python(code).split()[0] == "0.3333"
