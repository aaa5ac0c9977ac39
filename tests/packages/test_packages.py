"""Package installation, against a repository that is served on the loopback interface."""

import http.server
import io
import shutil
import subprocess
import threading
import zipfile
from functools import partial

import pytest
from support import load_example_dataset, read_explorer_output, run_command, run_python

import wekabridge as wb
from wekabridge.errors import PackageError
from wekabridge.java import discovery

ID3_PACKAGE = "simpleEducationalLearningSchemes"
ID3_SOURCE = "package weka.classifiers.trees; public class Id3 extends weka.classifiers.rules.OneR {}"


def create_archive(name, version="1.0.0", depends="weka (>=3.7.1)", members=None):
    description = f"PackageName={name}\nVersion={version}\nTitle=A test\\\n  package\nDepends={depends}\n"
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path, content in ({"Description.props": description} | (members or {})).items():
            archive.writestr(path, content)
    return description, buffer.getvalue()


class Repository:
    def __init__(self, directory, url):
        self.directory, self.url = directory, url

    def publish(self, name, version="1.0.0", **options):
        description, content = create_archive(name, version, **options)
        directory = self.directory / name
        directory.mkdir(exist_ok=True)
        (directory / f"{version}.zip").write_bytes(content)
        (directory / f"{version}.props").write_text(f"{description}PackageURL={self.url}/{name}/{version}.zip\n")
        (directory / "versions.txt").write_text("\n".join(path.stem for path in directory.glob("*.zip")))
        names = [path.name for path in self.directory.iterdir() if path.is_dir()]
        (self.directory / "packageList.txt").write_text("\n".join(names))


@pytest.fixture(autouse=True)
def package_directory(tmp_path, monkeypatch):
    monkeypatch.setenv("WEKABRIDGE_PACKAGE_DIRECTORY", str(tmp_path / "packages"))
    return tmp_path / "packages"


@pytest.fixture
def repository(tmp_path, monkeypatch):
    directory = tmp_path / "repository"
    directory.mkdir()
    handler = partial(http.server.SimpleHTTPRequestHandler, directory=directory)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        url = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setenv("WEKABRIDGE_PACKAGE_REPOSITORY", url)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield Repository(directory, url)
        server.shutdown()


def list_versions():
    return {package.name: package.version for package in wb.list_packages()}


def compile_id3(directory):
    (directory / "Id3.java").write_text(ID3_SOURCE)
    subprocess.run(["javac", "-cp", discovery.find_jars()[0], "Id3.java"], cwd=directory, check=True)
    with zipfile.ZipFile(directory / "id3.jar", "w") as jar:
        jar.write(directory / "Id3.class", "weka/classifiers/trees/Id3.class")
    return (directory / "id3.jar").read_bytes()


@pytest.mark.skipif(not shutil.which("javac"), reason="compiles a package")
def test_installed_package_loads_by_default_and_in_workers(repository, tmp_path):
    repository.publish(ID3_PACKAGE, members={"id3.jar": compile_id3(tmp_path)})
    assert b"Installed" in run_command("packages", "install", ID3_PACKAGE).stdout
    model_path = tmp_path / "id3.model"
    code = f"""
        import joblib
        with joblib.parallel_config("loky", n_jobs=2):
            print(wb.evaluate("Id3", "arff_data/vote.arff").confusion().to_numpy().tolist())
        wb.train("Id3", "arff_data/vote.arff").save({str(model_path)!r})
        print(wb.load_model({str(model_path)!r}).command)
    """
    expected = wb.evaluate("OneR", load_example_dataset("vote")).confusion().to_numpy().tolist()
    assert run_python(code).splitlines() == [str(expected), "weka.classifiers.trees.Id3 -B 6"]
    wb.remove_package(ID3_PACKAGE)
    with pytest.raises(wb.WekaBridgeError, match=f"wekabridge packages install {ID3_PACKAGE}"):
        wb.load_model(model_path)


def test_newest_compatible_versions_of_all_dependencies_are_installed(repository, run_cli):
    repository.publish("first", depends="weka (>=3.7.1), second (>=1.0.0|<2.0.0)")
    repository.publish("first", "1.1.0", depends="weka (>=4.0.0)")
    for version in ("1.9.0", "1.10.0", "2.0.0"):
        repository.publish("second", version, depends="first, third")
    repository.publish("third")
    wb.install_package("FIRST")
    assert list_versions() == {"first": "1.0.0", "second": "1.10.0", "third": "1.0.0"}
    assert "third  1.0.0  A testpackage" in run_cli("packages", "list")[1]
    with pytest.raises(PackageError, match=r"required by .*second"):
        wb.remove_package("third")


def test_archive_is_installed_without_a_repository_and_removed(tmp_path, package_directory, run_cli):
    for version in ("1.0.0", "1.0.1"):
        (tmp_path / "local.zip").write_bytes(create_archive("local", version)[1])
        wb.install_package(tmp_path / "local.zip")
        assert list_versions() == {"local": version}
    assert run_cli("packages", "remove", "local")[0] == 0
    assert not package_directory.exists()


@pytest.mark.parametrize("path", ["../escaped", "lib/../../escaped", "..\\escaped", "/escaped", "C:escaped", ".. /a"])
def test_escaping_path_is_rejected(path, tmp_path):
    (tmp_path / "local.zip").write_bytes(create_archive("local", members={path: "text"})[1])
    with pytest.raises(PackageError, match="outside"):
        wb.install_package(tmp_path / "local.zip")
    assert [item.name for item in tmp_path.rglob("*")] == ["local.zip"]


@pytest.mark.parametrize("defect", ["absent", "corrupt", "too old"])
def test_failed_dependency_changes_nothing(defect, repository, package_directory):
    repository.publish("first")
    wb.install_package("first")
    expected_paths = sorted(package_directory.rglob("*"))
    repository.publish("first", "2.0.0", depends="second (>=1.0.0)")
    if defect != "absent":
        repository.publish("second", "0.9.0" if defect == "too old" else "1.0.0")
    if defect == "corrupt":
        (repository.directory / "second" / "1.0.0.zip").write_text("<html>")
    with pytest.raises(PackageError, match="second"):
        wb.install_package("first")
    assert (list_versions(), sorted(package_directory.rglob("*"))) == ({"first": "1.0.0"}, expected_paths)


@pytest.mark.parametrize(
    ("options", "package_name"),
    [
        ({"learner": "LibSVM"}, "LibSVM"),
        ({"learner": "Bagging -W weka.classifiers.trees.Id3"}, ID3_PACKAGE),
        ({"learner": "J48", "filters": "SMOTE"}, "SMOTE"),
        ({"learner": "FilteredClassifier -F weka.filters.supervised.instance.SMOTE"}, "SMOTE"),
    ],
)
def test_missing_class_names_its_package(options, package_name):
    with pytest.raises(wb.WekaBridgeError, match=f"wekabridge packages install {package_name}"):
        wb.evaluate(data=load_example_dataset("iris"), **options)


def test_missing_class_in_pasted_output_names_its_package():
    text = read_explorer_output("j48-iris-cv10").replace("trees.J48 -C 0.25 -M 2", "trees.Id3")
    outcome = wb.reproduce(text, load_example_dataset("iris"))
    assert f"wekabridge packages install {ID3_PACKAGE}" in " ".join(str(outcome).split())
