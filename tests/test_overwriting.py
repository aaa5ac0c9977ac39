"""No output destroys an input, and a failed write leaves nothing behind."""

import os
import shutil
import subprocess
import sys

import pytest
from support import build_python_command, get_example_path, linux_only, load_example_dataset, posix_only

import wekabridge as wb
from wekabridge import files
from wekabridge.errors import DataError


@pytest.fixture
def data_path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return shutil.copy(get_example_path("iris"), tmp_path / "d.arff")


@pytest.mark.platform
@pytest.mark.parametrize(
    "arguments",
    [
        "train d.arff -c J48 -o d.arff",
        "evaluate d.arff -c J48 --html ./d.arff",
        "evaluate other.arff -c J48 --test d.arff --html d.arff",
        "experiment d.arff -c J48 --save d.arff",
        "experiment --load d.arff --save d.arff",
        "convert d.arff d.arff",
        "evaluate d.arff -c J48 --html same.svg --plot same.svg",
    ],
)
def test_command_refuses_before_it_runs(run_cli, data_path, arguments):
    status, output, errors = run_cli(*arguments.split())
    assert (status, output, "Cannot write" in errors) == (2, "", True)
    assert data_path.read_bytes() == get_example_path("iris").read_bytes()


def test_python_refuses_under_any_name(data_path, tmp_path, monkeypatch):
    data = wb.load("d.arff")
    study = wb.experiment(["ZeroR"], [data], wb.Stratified(2))
    os.link(data_path, tmp_path / "link.arff")
    monkeypatch.chdir(tmp_path.parent)
    writers = [data.apply_filter("Normalize").save, wb.train("J48", data).save, wb.evaluate("ZeroR", data).to_html]
    for write in (*writers, study.save, study.to_html):
        with pytest.raises(DataError, match="also an input"):
            write(tmp_path / "link.arff")
    assert data_path.read_bytes() == get_example_path("iris").read_bytes()


@linux_only
@pytest.mark.parametrize("arguments", [["info", get_example_path("iris")], ["--help"]])
def test_full_disk_on_standard_output_is_one_error_line(arguments):
    with open("/dev/full", "w") as full_device:
        command = [sys.executable, "-m", "wekabridge", *arguments]
        process = subprocess.run(command, stdout=full_device, stderr=subprocess.PIPE, text=True)
    assert process.returncode == 2
    assert process.stderr == "Error: Cannot write to standard output: No space left on device.\n"


@posix_only
def test_next_save_removes_the_temporary_file_of_a_killed_process_only(tmp_path):
    code = """
        import os, signal
        from wekabridge import files
        with files.write_atomically("killed.arff"):
            os.kill(os.getpid(), signal.SIGKILL)
    """
    subprocess.run(build_python_command(code), cwd=tmp_path)
    assert len(list(tmp_path.glob(".*.part"))) == 1
    with files.write_atomically(tmp_path / "running.txt") as file:
        load_example_dataset("iris").save(tmp_path / "killed.arff")
        file.write(b"complete")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["killed.arff", "running.txt"]
