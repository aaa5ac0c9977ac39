"""Starting and joining the JVM. Each test has its own process."""

import locale
import shutil
import sys
import zipfile

import pytest
from support import (
    IRIS_ACCURACY,
    PRINT_IRIS_ACCURACY,
    get_example_path,
    linux_only,
    run_command,
    run_process,
    run_python,
    windows_only,
)

from wekabridge.java import discovery

IMPORT_WRAPPER = "import weka.core.jvm as jvm"
PRINT_PLUGIN_NAME = "print(wb.evaluate('ZeroQ', 'arff_data/iris.arff').name)"


def test_import_starts_no_jvm_and_first_use_prints_nothing():
    code = f"""
        import logging, sys
        assert "jpype" not in sys.modules
        wb.evaluate("LinearRegression", "arff_data/cpu.arff")
        assert not logging.root.handlers
        {PRINT_IRIS_ACCURACY}
    """
    assert run_python(code, PATH="", JAVA_HOME="missing") == f"{IRIS_ACCURACY}\n"


def test_exit_does_not_wait_for_a_java_thread_pool():
    code = f"""
        {PRINT_IRIS_ACCURACY}
        import jpype
        jpype.JClass("java.util.concurrent.Executors").newFixedThreadPool(1).prestartAllCoreThreads()
    """
    assert run_python(code, timeout=30) == f"{IRIS_ACCURACY}\n"


def test_concurrent_first_calls_share_one_jvm():
    code = """
        from concurrent.futures import ThreadPoolExecutor
        results = ThreadPoolExecutor(8).map(wb.evaluate, ["J48"] * 8, ["arff_data/iris.arff"] * 8)
        print(*(f"{result.summary().loc['pooled', 'accuracy']:.4f}" for result in results))
    """
    assert run_python(code, timeout=30).split() == [IRIS_ACCURACY] * 8


@pytest.mark.parametrize(
    "start_code",
    [
        f"{IMPORT_WRAPPER}; jvm.start(logging_level=40)",
        f"{IMPORT_WRAPPER}; wb.start(); jvm.start(logging_level=40, max_heap_size='512m')",
        "import jpype; jpype.startJVM()",
    ],
)
def test_jvm_of_other_code_is_joined(start_code, package_environment):
    code = f"""
        {start_code}
        {PRINT_IRIS_ACCURACY}
        report = open("tests/fixtures/explorer/nb-diabetes-discretized-cv10.txt").read()
        print(wb.reproduce(report, "arff_data/diabetes.arff").matches)
        print(wb.load("arff_data/iris.arff").to_weka().num_instances)
    """
    assert run_python(code, **package_environment).split()[:3] == [IRIS_ACCURACY, "True", "150"]


@pytest.mark.parametrize(
    "start_code",
    [
        "jvm.start(packages=True, max_heap_size='600m', logging_level=40); wb.start(packages=True, heap='600m')",
        "wb.start(packages=True); jvm.start(packages=True, logging_level=40)",
    ],
)
def test_packages_load_in_either_start_order(start_code, package_environment):
    code = f"{IMPORT_WRAPPER}; {start_code}; {PRINT_PLUGIN_NAME}"
    assert run_python(code, **package_environment).split()[0] == "ZeroQ"


def test_wrapper_start_rejects_settings_that_cannot_apply(package_environment, plugin_jar):
    code = f"""
        wb.start()
        {IMPORT_WRAPPER}
        for settings in (dict(packages=True), dict(max_heap_size="4g"), dict(class_path=[{str(plugin_jar)!r}])):
            try:
                jvm.start(**settings)
            except wb.errors.JavaError as error:
                print(error)
    """
    messages = run_python(code, **package_environment).splitlines()
    for message, setting in zip(messages, ["packages=True", "heap='4g'", "classpath="], strict=False):
        assert f"cannot restart with {setting}" in message
    assert len(messages) >= 3


def test_invalid_and_conflicting_settings_raise(tmp_path):
    with zipfile.ZipFile(tmp_path / "old.jar", "w") as jar:
        jar.writestr("weka/core/version.txt", "3-6-14")
    code = f"""
        def get_error_message(**settings):
            try:
                wb.start(**settings)
            except wb.WekaBridgeError as error:
                return str(error)
        assert "not a Java runtime" in get_error_message(java_home="arff_data")
        assert "not a Weka jar" in get_error_message(weka_jar="LICENSE")
        assert "3.6.14, which is too old" in get_error_message(weka_jar={str(tmp_path / "old.jar")!r})
        assert "'4g'" in get_error_message(heap="large")
        for compatible_heap in ("512m", "0.5g", None):
            assert get_error_message(heap=compatible_heap) is None
        assert "already running with heap='512m'" in get_error_message(heap="2g")
        {PRINT_IRIS_ACCURACY}
    """
    assert run_python(code) == f"{IRIS_ACCURACY}\n"


@pytest.mark.platform
def test_heap_is_tuned_to_the_physical_memory():
    code = """
        import jpype, psutil
        from wekabridge.java import operating_system
        wb.start()
        options = jpype.JClass("java.lang.management.ManagementFactory").getRuntimeMXBean().getInputArguments()
        print(any(option.startswith("-Xmn") for option in options))
        print(0 < operating_system.get_memory_bytes() <= 1.01 * psutil.virtual_memory().total)
    """
    assert run_python(code, WEKABRIDGE_HEAP="").split() == ["True", "True"]


@pytest.mark.platform
def test_script_named_weka_py_runs(tmp_path):
    script = f"""
import wekabridge as wb
data = wb.load({str(get_example_path("iris"))!r})
print(len(data))
try:
    data.to_weka()
except wb.errors.JavaError as error:
    print(error)
"""
    (tmp_path / "weka.py").write_text(script, "utf-8")
    row_count, message = run_process([sys.executable, "weka.py"], directory=tmp_path).stdout.decode().splitlines()
    assert row_count == "150"
    assert "weka.py shadows python-weka-wrapper3" in message


def test_doctor_reports_a_weka_with_defective_pruning(tmp_path):
    """Only reduced-error pruning uses PruneableClassifierTree, so a jar without that class fails as 0.3.3's does."""
    defective_jar = tmp_path / "weka.jar"
    with zipfile.ZipFile(discovery.find_jars()[0]) as source, zipfile.ZipFile(defective_jar, "w") as destination:
        for name in source.namelist():
            content = source.read(name)
            if name == "weka/classifiers/trees/j48/PruneableClassifierTree.class":
                content = content.replace(b"numClasses", b"numClassez").replace(b"trainCV", b"trainXY")
            destination.writestr(name, content)
    process = run_command("doctor", WEKABRIDGE_WEKA_JAR=defective_jar)
    assert process.returncode == 2
    assert b"J48 -R" in process.stderr


def test_locale_time_zone_and_non_ascii_paths_change_no_result(tmp_path):
    directory = tmp_path / "größe mit leerzeichen"
    directory.mkdir()
    weka_jar = shutil.copy(discovery.find_jars()[0], directory)
    code = """
        print(wb.load("tests/fixtures/inputs/date/dst.arff").to_frame().iloc[1, 0])
        print(ascii(wb.load("tests/fixtures/inputs/charset/utf8.arff").to_frame().iloc[0, 0]))
        print(" 0.980 " in wb.evaluate("J48", "arff_data/iris.arff").weka_report())
    """
    german_locale = {"TZ": "Europe/Berlin", "JAVA_TOOL_OPTIONS": "-Duser.language=de -Duser.country=DE"}
    for variables in ({"LC_ALL": "C", "XDG_CACHE_HOME": directory}, {"WEKABRIDGE_WEKA_JAR": weka_jar}):
        lines = run_python(code, **german_locale, **variables).splitlines()
        assert lines[:3] == ["2021-03-28 02:30:00", "'B\\xe4r'", "True"]


@linux_only
def test_jar_path_outside_the_locale_encoding_raises(tmp_path):
    weka_jar = shutil.copy(discovery.find_jars()[0], tmp_path / "Łukasz.jar")
    process = run_command("doctor", WEKABRIDGE_WEKA_JAR=weka_jar, LC_ALL="C")
    assert process.returncode == 2
    assert b"outside the locale's encoding" in process.stderr


@windows_only
@pytest.mark.platform
def test_java_home_outside_the_code_page_raises(tmp_path):
    """No Windows code page has both of the name's non-ASCII characters, except UTF-8."""
    if locale.getencoding() == "cp65001":
        pytest.skip("the code page is UTF-8")
    process = run_command("doctor", WEKABRIDGE_JAVA_HOME=tmp_path / "Łukaszก")
    assert process.returncode == 2
    assert b"outside the Windows code page" in process.stderr


@windows_only
@pytest.mark.platform
def test_jar_outside_the_code_page_works(tmp_path):
    weka_jar = shutil.copy(discovery.find_jars()[0], tmp_path / "Łukasz.jar")
    assert run_python(PRINT_IRIS_ACCURACY, WEKABRIDGE_WEKA_JAR=weka_jar) == f"{IRIS_ACCURACY}\n"


@pytest.mark.platform
def test_process_exits_after_a_class_search_and_with_awt_running():
    code = """
        import jpype
        wb.train("Bagging -I 2 -W IBk", "arff_data/iris.arff")
        jpype.JClass("java.awt.Toolkit").getDefaultToolkit()
        print("finished")
    """
    assert run_python(code) == "finished\n"


def test_commands_without_a_plot_import_no_slow_library(tmp_path):
    code = f"""
        import sys
        from wekabridge.cli.main import run_command
        run_command(["cluster", "arff_data/iris.arff", "-c", "SimpleKMeans", "-o", {str(tmp_path / "k.model")!r}])
        run_command(["predict", {str(tmp_path / "k.model")!r}, "arff_data/iris.arff"])
        run_command(["associate", "arff_data/weather.nominal.arff"])
        run_command(["select", "arff_data/iris.arff"])
        print("imported:", {{"matplotlib", "pandas", "scipy.sparse", "sklearn"}} & sys.modules.keys())
    """
    assert "imported: set()" in run_python(code)
