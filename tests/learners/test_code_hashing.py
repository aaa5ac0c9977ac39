"""The key of an estimator changes exactly when the code that it runs does."""

import pytest
import sklearn
from sklearn.naive_bayes import GaussianNB
from support import run_python

from wekabridge.learners import code_hashing

SOURCE = """
import functools, threading
from sklearn.base import BaseEstimator
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

LOCK = threading.Lock()
OFFSET = {offset}
SETTINGS = {{"lock": LOCK, "limit": {limit}}}

@functools.singledispatch
def convert(value):
    return value

@convert.register(int)
def _(value):
    return value * {overload}

@functools.cache
def get_scale():
    return {scale}

def transform(X, power={power}):
    with LOCK:
        return [value ** power * get_scale() + OFFSET for value in X if value not in {{"a", "b", "c"}}]

def clip(X):
    return min(convert(X), SETTINGS["limit"], clip.bound)

clip.bound = {bound}

class Base(BaseEstimator):
    @property
    def threshold(self):
        return {threshold}

class Custom(Base):
    def fit(self, X, y):
        return super().fit(X, y) if self.threshold else transform

estimator = make_pipeline(FunctionTransformer(transform), FunctionTransformer(lambda X: clip(X) + {shift}), Custom())
"""
DEFAULTS = {"offset": 0, "scale": 1, "power": 1, "threshold": 0.5, "shift": 0, "limit": 1, "overload": 1, "bound": 1}


def hash_source(**changes):
    namespace = {"__name__": "user_module"}
    exec(SOURCE.format(**DEFAULTS | changes), namespace)
    return code_hashing.hash_estimator(namespace["estimator"])


@pytest.mark.parametrize("name", DEFAULTS)
def test_edit_changes_the_hash(name):
    assert hash_source() == hash_source() != hash_source(**{name: 7})


@pytest.mark.parametrize("statement", ["import package.helper as helper", "from package import helper"])
def test_hash_is_the_same_in_a_new_process_until_an_imported_module_changes(tmp_path, statement):
    (tmp_path / "package").mkdir()
    code = f"""
        from sklearn.preprocessing import FunctionTransformer
        from wekabridge.learners.code_hashing import hash_estimator
        import user_module

        def transform(X):
            {statement}
            return helper.scale(X)

        print(hash_estimator([user_module.estimator, FunctionTransformer(transform)]))
    """
    (tmp_path / "user_module.py").write_text(SOURCE.format(**DEFAULTS))
    hashes = []
    for seed, factor in enumerate([2, 2, 30]):
        (tmp_path / "package" / "helper.py").write_text(f"def scale(X):\n    return X * {factor}\n")
        hashes.append(run_python(code, directory=tmp_path, PYTHONHASHSEED=seed, PYTHONDONTWRITEBYTECODE=1))
    assert hashes[0] == hashes[1] != hashes[2]


def test_hash_names_the_library_versions():
    assert f"sklearn {sklearn.__version__}" in code_hashing.hash_estimator(GaussianNB())
