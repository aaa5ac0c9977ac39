"""The code in the README, the manual and the docstrings runs, and gives the output that it shows."""

import doctest
import importlib
import re
import shlex
import shutil

import pytest
from support import ROOT_DIRECTORY

import wekabridge as wb

PAGES = [ROOT_DIRECTORY / "README.md", *sorted((ROOT_DIRECTORY / "docs").glob("*.md"))]
MODULES_WITH_EXAMPLES = [
    ".".join(path.relative_to(ROOT_DIRECTORY).with_suffix("").parts)
    for path in sorted((ROOT_DIRECTORY / "wekabridge").rglob("*.py"))
    if ">>>" in path.read_text("utf-8")
]


@pytest.fixture(autouse=True)
def working_directory(tmp_path, monkeypatch):
    shutil.copytree(ROOT_DIRECTORY / "arff_data", tmp_path / "arff_data")
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)


def run_doctest(code, namespace, page_name):
    test = doctest.DocTestParser().get_doctest(code, namespace, page_name, None, 0)
    failures = []
    doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(test, out=failures.append, clear_globs=False)
    assert not failures, "".join(failures)
    namespace.update(test.globs)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_page(page, run_cli, tmp_path):
    """`python` blocks run, `pycon` blocks are doctests, and an `output` block quotes the last `sh` command."""
    text = page.read_text("utf-8")
    for link_target in re.findall(r"\]\(([^)#:]+)[)#]", text):
        assert (page.parent / link_target).exists(), link_target
    namespace = {}
    output = ""
    for language, code in re.findall(r"^```(\w+)\n(.*?)^```", text, re.M | re.S):
        if language == "python":
            exec(code, namespace)
        elif language == "pycon":
            run_doctest(code, namespace, page.name)
        elif language == "sh":
            for arguments, output_name in re.findall(r"(?:^|&& )wekabridge (.*?)(?: > (\S+))?$", code, re.M):
                status, output, errors = run_cli(*shlex.split(arguments))
                assert status == 0, errors
                (tmp_path / (output_name or "output")).write_text(output, "utf-8")
        elif language == "output":
            assert set(code.splitlines()) - {*output.splitlines(), "..."} == set()


@pytest.mark.parametrize("module_name", MODULES_WITH_EXAMPLES)
def test_docstring_examples(module_name):
    results = doctest.testmod(importlib.import_module(module_name), extraglobs={"wb": wb})
    assert (results.failed, results.attempted > 0) == (0, True)
