"""docs/api.md and the docstrings agree with the code."""

import inspect
import re
from operator import attrgetter

import pytest
from support import ROOT_DIRECTORY

import wekabridge as wb

API_TEXT = (ROOT_DIRECTORY / "docs" / "api.md").read_text("utf-8")
CLASS_NAMES = [
    "Dataset",
    "Result",
    "Study",
    "LearningCurve",
    "Model",
    "Clustering",
    "ClusterModel",
    "AssociationRules",
    "AttributeSelection",
]
# A table row starts with a name, and the signature if the name is callable.
DOCUMENTED_SIGNATURES = dict(re.findall(r"^\| `([\w.]+)(\(.*?\))?` \|", API_TEXT, re.M))


def format_signature(function):
    signature = inspect.signature(function)
    parameters = [
        parameter.replace(annotation=parameter.empty)
        for name, parameter in signature.parameters.items()
        if name != "self"
    ]
    return str(signature.replace(parameters=parameters, return_annotation=signature.empty)).replace("'", '"')


def list_public_names():
    names = [name for name in wb.__all__ if not inspect.ismodule(getattr(wb, name)) and "WekaBridge" not in name]
    names += [f"plot.{name}" for name in wb.plot.__all__] + [f"text.{name}" for name in wb.text.__all__]
    names += [f"metrics.{name}" for name in wb.metrics.__all__ if name.islower()]
    for class_name in CLASS_NAMES:
        names.remove(class_name)
        names += [f"{class_name}.{name}" for name in dir(getattr(wb, class_name)) if not name.startswith("_")]
    return names


def test_exactly_the_public_names_are_documented():
    assert sorted(DOCUMENTED_SIGNATURES) == sorted(list_public_names())


@pytest.mark.parametrize("name", list_public_names())
def test_signature_and_parameters_are_documented(name):
    member = attrgetter(name)(wb)
    docstring = inspect.getdoc(member)
    assert docstring
    if callable(member):
        assert DOCUMENTED_SIGNATURES[name] == format_signature(member)
        documented_parameters = re.findall(r"^([\w, ]+) : |^\*\*(\w+)", docstring.partition("\nAttributes\n")[0], re.M)
        documented_names = re.findall(r"\w+", " ".join(" ".join(groups) for groups in documented_parameters))
        assert set(inspect.signature(member).parameters) - {"self"} <= set(documented_names)
