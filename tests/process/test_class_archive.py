"""No state of the cache changes a result or terminates the process."""

import os
import re
import shlex
import shutil
import time

import pytest
from support import IRIS_ACCURACY, PRINT_IRIS_ACCURACY, ROOT_DIRECTORY, run_python, wait_until

# platformdirs has no environment variable that moves the cache on every platform.
SET_CACHE_DIRECTORY = "import pathlib, platformdirs; platformdirs.user_cache_path = lambda *_, **__: pathlib.Path({!a})"
PRINT_IS_SHARING = "import jpype; print('sharing' in jpype.JClass('java.lang.System').getProperty('java.vm.info'))"


def run_with_cache(cache_directory, *statements, **variables):
    return run_python("\n".join([SET_CACHE_DIRECTORY.format(str(cache_directory)), *statements]), **variables)


def disable_builds(cache_directory, archive):
    (cache_directory / f"{archive.name.rpartition('-')[0]}.build").mkdir()


@pytest.fixture(scope="module")
def built_cache(tmp_path_factory):
    """A cache in which the background process has finished."""
    cache_directory = tmp_path_factory.mktemp("cache")
    assert run_with_cache(cache_directory, PRINT_IRIS_ACCURACY) == f"{IRIS_ACCURACY}\n"
    wait_until(lambda: [path.suffix for path in cache_directory.glob("classes-*")] == [".jsa"])
    return cache_directory


@pytest.fixture
def archive(built_cache, tmp_path):
    """A copy of the archive, in the cache directory `tmp_path`."""
    [source] = built_cache.glob("*.jsa")
    shutil.copy(source, tmp_path)
    disable_builds(tmp_path, source)
    return tmp_path / source.name


@pytest.mark.platform
def test_readme_command_prints_its_documented_output_three_times(built_cache):
    readme = (ROOT_DIRECTORY / "README.md").read_text("utf-8")
    arguments = shlex.split(re.search(r"wekabridge (evaluate .*)", readme)[1])
    documented_lines = re.search(r"```output\n(.*?)```", readme, re.S)[1].splitlines()
    code = f"import sys; sys.argv[1:] = {arguments!r}; from wekabridge.cli.main import main; main()"
    outputs = [run_with_cache(built_cache, code) for _ in range(3)]
    assert outputs == [outputs[0]] * 3
    assert set(documented_lines) - set(outputs[0].splitlines()) == {"..."}


@pytest.mark.platform
def test_archive_is_used_and_nothing_is_written_to_the_home_directory(archive, tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    variables = {"HOME": home, "TMPDIR": home, "JAVA_TOOL_OPTIONS": f"-Duser.home={home}"}
    output = run_with_cache(archive.parent, PRINT_IRIS_ACCURACY, PRINT_IS_SHARING, **variables)
    assert output.split()[:2] == [IRIS_ACCURACY, "True"]
    assert not list(home.iterdir())


@pytest.mark.parametrize("damage", [pytest.param("zeroed", marks=pytest.mark.platform), "truncated", "directory"])
def test_damaged_archive_is_removed(archive, damage):
    content = archive.read_bytes()
    quarter = len(content) // 4
    archive.unlink()
    if damage == "zeroed":
        archive.write_bytes(content[:quarter] + bytes(quarter) + content[2 * quarter :])
    elif damage == "truncated":
        archive.write_bytes(content[:quarter])
    else:
        archive.mkdir()
    assert run_with_cache(archive.parent, PRINT_IRIS_ACCURACY) == f"{IRIS_ACCURACY}\n"
    assert not archive.exists()


@pytest.mark.platform
def test_old_entries_are_pruned(archive):
    ages_in_days = {"classes-0.jsa": 31, "classes-1.jsa": 29, "classes-2.jsa.list": 1, "classes-3.claim": -400}
    for name, age_in_days in ages_in_days.items():
        path = archive.with_name(name)
        path.touch()
        modification_time = time.time() - age_in_days * 86_400
        os.utime(path, (modification_time, modification_time))
        path.chmod(0o444)
    run_with_cache(archive.parent, "wb.start()")
    assert [name for name in ages_in_days if archive.with_name(name).exists()] == ["classes-1.jsa"]


def test_weka_home_that_is_a_file_changes_no_result(archive):
    archive.with_name("weka-home").write_text("not a directory")
    assert run_with_cache(archive.parent, PRINT_IRIS_ACCURACY) == f"{IRIS_ACCURACY}\n"


@pytest.mark.parametrize("name", ["file/cache", f"a{os.pathsep}b 100%p"])
def test_unusable_cache_directory_changes_no_result(tmp_path, name):
    (tmp_path / "file").touch()
    assert run_with_cache(tmp_path / name, PRINT_IRIS_ACCURACY) == f"{IRIS_ACCURACY}\n"
