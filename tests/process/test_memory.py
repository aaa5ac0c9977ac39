"""The Java heap and the workers' stacks."""

import pytest
from support import IRIS_ACCURACY, PRINT_IRIS_ACCURACY, run_python


def test_full_heap_raises_and_a_smaller_job_then_succeeds(tmp_path):
    path = tmp_path / "large.arff"
    path.write_text("@relation r\n@attribute a real\n@attribute b real\n@data\n" + "1,2\n" * 2_000_000)
    code = f"""
        import numpy as np
        for job in (
            lambda: wb.load({str(path)!r}),
            lambda: wb.evaluate("ZeroR", np.ones((20_000, 500)) / 3),
            lambda: wb.evaluate("RandomForest -I 1000", "arff_data/credit-g.arff"),
        ):
            try:
                job()
            except wb.errors.HeapError as error:
                print("heap=" in str(error))
            {PRINT_IRIS_ACCURACY}
    """
    assert run_python(code, WEKABRIDGE_HEAP="40m").split() == ["True", IRIS_ACCURACY] * 3


@pytest.mark.slow
def test_folds_that_do_not_fit_in_parallel_run_serially():
    """The kernel cache of each fold takes 100 MB."""
    code = """
        command = 'SMO -K "weka.classifiers.functions.supportVector.RBFKernel -C 1500007"'
        serial = wb.evaluate(command, "arff_data/diabetes.arff", wb.Stratified(4), n_jobs=1)
        parallel = wb.evaluate(command, "arff_data/diabetes.arff", wb.Stratified(4), n_jobs=4)
        print(serial.predictions().equals(parallel.predictions()))
    """
    assert run_python(code, WEKABRIDGE_HEAP="200m") == "True\n"


@pytest.mark.platform
def test_deep_tree_trains_saves_and_loads(tmp_path):
    """With alternating labels, each split separates one row, so the tree is about 2,500 levels deep."""
    code = f"""
        import numpy as np, pickle
        X, y = np.arange(2_500.0)[:, None], np.arange(2_500) % 2
        wb.train("RandomTree", wb.load((X, y), nominal=-1)).save({str(tmp_path / "deep.model")!r})
        model = pickle.loads(pickle.dumps(wb.load_model({str(tmp_path / "deep.model")!r})))
        print((model.predict(X) == y).all())
    """
    assert run_python(code) == "True\n"


@pytest.mark.slow
def test_memory_does_not_grow_over_two_thousand_evaluations():
    code = """
        import gc, sys, jpype
        def measure_usage(evaluation_count):
            for _ in range(evaluation_count):
                wb.evaluate("J48", "arff_data/weather.nominal.arff", wb.Stratified(2))
            gc.collect()
            runtime = jpype.JClass("java.lang.Runtime").getRuntime()
            runtime.gc()
            thread_count = jpype.JClass("java.lang.Thread").getAllStackTraces().size()
            return sys.getallocatedblocks(), runtime.totalMemory() - runtime.freeMemory(), thread_count
        print(*(after - before for before, after in zip(measure_usage(200), measure_usage(2_000))))
    """
    python_block_growth, java_byte_growth, thread_growth = map(int, run_python(code).split())
    assert python_block_growth < 2_000
    assert java_byte_growth < 4_000_000
    assert thread_growth < 3


def test_full_heap_in_another_tab_raises():
    code = f"""
        import numpy as np
        try:
            wb.find_clusters("HierarchicalClusterer -L AVERAGE", np.random.default_rng(0).random((5_000, 2)))
        except wb.errors.HeapError as error:
            print("heap=" in str(error))
        {PRINT_IRIS_ACCURACY}
    """
    assert run_python(code, WEKABRIDGE_HEAP="60m").split() == ["True", IRIS_ACCURACY]
