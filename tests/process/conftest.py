import zipfile

import pytest

from wekabridge.java import discovery


@pytest.fixture
def plugin_jar(tmp_path):
    """A jar with the classifier weka.classifiers.rules.ZeroQ, which is ZeroR under another name."""
    path = tmp_path / "weka-home" / "packages" / "zeroQ" / "zeroQ.jar"
    path.parent.mkdir(parents=True)
    with zipfile.ZipFile(discovery.find_jars()[0]) as weka_jar:
        bytecode = weka_jar.read("weka/classifiers/rules/ZeroR.class")
    with zipfile.ZipFile(path, "w") as jar:
        jar.writestr("weka/classifiers/rules/ZeroQ.class", bytecode.replace(b"ZeroR", b"ZeroQ"))
    return path


@pytest.fixture
def package_environment(plugin_jar):
    """The environment variables of an offline Weka in which `plugin_jar` is an installed package."""
    plugin_jar.with_name("Description.props").write_text("PackageName=zeroQ\nVersion=1.0.0\nDepends=weka (>=3.8.0)\n")
    return {
        "WEKA_HOME": plugin_jar.parents[2],
        "JAVA_HOME": discovery.find_java().home,
        "JAVA_TOOL_OPTIONS": "-Dweka.packageManager.offline=true",
    }
