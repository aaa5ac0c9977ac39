"""Learners whose classes are not in Weka's own jar."""

import json
import zipfile

import pytest
from support import run_python

from wekabridge.java import discovery

CODE = """
    import json, threading, time
    from wekabridge.learners.weka_learner import WekaLearner
    from wekabridge.weka import classifiers

    wb.start({settings})
    train_classifiers, thread_ids = classifiers.train_classifiers, set()

    def record_thread(*arguments):
        thread_ids.add(threading.get_native_id())
        time.sleep(0.02)
        return train_classifiers(*arguments)

    classifiers.train_classifiers = record_thread
    thread_counts = []
    for command in ("Bagging -I 2 -W org.example.learners.ZeroQQQ", "Bagging -I 2"):
        thread_ids.clear()
        wb.evaluate(command, "arff_data/iris.arff", n_jobs=2)
        thread_counts.append(len(thread_ids))
    wb.train("Bagging -I 2 -W org.example.learners.ZeroQQQ", "arff_data/iris.arff").save({model_path!r})
    identity = WekaLearner.from_command("Bagging -W org.example.learners.ZeroQQQ").compute_identity()
    print(json.dumps([thread_counts, wb.load_model({model_path!r}).command, identity]))
"""


def write_plugin(path, version):
    """Write ZeroR under a name of the same length in another Java package."""
    with zipfile.ZipFile(discovery.find_jars()[0]) as weka_jar:
        bytecode = weka_jar.read("weka/classifiers/rules/ZeroR.class")
    class_path = "org/example/learners/ZeroQQQ"
    with zipfile.ZipFile(path, "w") as jar:
        jar.writestr(f"{class_path}.class", bytecode.replace(b"weka/classifiers/rules/ZeroR", class_path.encode()))
        jar.writestr("version.txt", version)


@pytest.mark.parametrize("is_package", [True, False])
def test_folds_are_serial_the_model_loads_and_the_key_has_the_version(is_package, plugin_jar, package_environment):
    settings = "packages=True" if is_package else f"classpath={str(plugin_jar)!r}"
    code = CODE.format(settings=settings, model_path=str(plugin_jar.parents[3] / "plugin.model"))
    identities = set()
    for version in ("1.0", "1.1"):
        write_plugin(plugin_jar, version)
        thread_counts, command, identity = json.loads(run_python(code, **package_environment).splitlines()[0])
        assert thread_counts == [1, 2]
        assert "ZeroQQQ" in command
        identities.add(identity)
    assert len(identities) == 2
