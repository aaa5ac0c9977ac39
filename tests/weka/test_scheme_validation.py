import pytest
from support import load_example_dataset

import wekabridge as wb
from wekabridge.errors import InputError
from wekabridge.weka import class_lookup
from wekabridge.weka.allowed_schemes import ALLOWED_FLAGS, UNRESTRICTED_CLASSES
from wekabridge.weka.class_lookup import CLASSIFIERS, FILTERS
from wekabridge.weka.options import split_options
from wekabridge.weka.scheme_validation import parse_untrusted_options
from wekabridge.weka.schemes import parse_scheme
from wekabridge.weka.suggestions import format_package_hint

INPUT_MAPPED = "weka.classifiers.misc.InputMappedClassifier"
# The default options of these schemes, or the schemes themselves, refer to a file.
# Weka omits an empty value when it prints options, and then cannot parse them.
SCHEMES_WITH_EMPTY_DEFAULTS = {"AddValues", "MergeInfrequentNominalValues"}
SCHEMES_WITH_FILES = {
    "BIFReader",
    "BayesNetGenerator",
    "CostSensitiveClassifier",
    "EditableBayesNet",
    "FixedDictionaryStringToWordVector",
    "KernelFilter",
    "SerializedClassifier",
}


def reproduce_scheme(scheme):
    return wb.reproduce(f"Scheme: {scheme}\nKappa statistic 1", load_example_dataset("iris"), max_seed=1)


@pytest.mark.parametrize(
    ("scheme", "expected_message"),
    [
        ("java.lang.ProcessBuilder", "not a Weka classifier"),
        ("Bagging -W javax.swing.JFrame", "'javax.swing.JFrame', which is not on the allow-list"),
        ("Bagging -W weka.gui.GUIChooser", "not on the allow-list"),
        ("serializedclassifier -model x", "SerializedClassifier', which is not on the allow-list"),
        ("inputmappedclassifier -L x", "'-L' of InputMappedClassifier"),
        ("MultilayerPerceptron -G", "'-G' of MultilayerPerceptron"),
        (f"Bagging -W {INPUT_MAPPED} -I 3 -- -L x", "'-L' of InputMappedClassifier"),
        (f"Bagging -- -W {INPUT_MAPPED} -- -L x", "'-L' of InputMappedClassifier"),
        (f'Vote -B "{INPUT_MAPPED} -L x"', "'-L' of InputMappedClassifier"),
        ("J48\nRelation: r-weka.filters.unsupervised.attribute.StringToWordVector-dictionaryx", "'-dictionary'"),
    ],
)
def test_scheme_outside_the_allow_list_raises(scheme, expected_message):
    with pytest.raises(InputError, match=expected_message):
        reproduce_scheme(scheme)


def test_partial_name_without_options_cannot_select_a_restricted_class():
    with pytest.raises(InputError, match="SerializedClassifier', which is not on the allow-list"):
        reproduce_scheme("Bagging -W SerializedClassifier")


@pytest.mark.parametrize(
    "scheme",
    [
        "MultilayerPerceptron -N 5 -H t",
        "KStar -M n",
        'FilteredClassifier -F "weka.filters.unsupervised.attribute.RenameAttribute -find sepal -replace x"',
        'FilteredClassifier -F "weka.filters.unsupervised.attribute.RemoveByName -E sepal.ength"',
    ],
)
def test_value_that_resembles_a_class_name_is_allowed(scheme):
    name, *options = split_options(scheme)
    expected = parse_scheme(scheme, class_lookup.CLASSIFIERS)
    class_name = class_lookup.resolve_class_name(name, class_lookup.CLASSIFIERS)
    assert parse_untrusted_options(class_name, options, class_lookup.CLASSIFIERS).command == expected.command


def test_partial_name_cannot_select_a_restricted_class():
    outcome = reproduce_scheme("Bagging -W MappedClassifier -- -L x")
    assert outcome.result is None
    assert "full class name" in outcome.causes[0]


@pytest.mark.parametrize("family", [CLASSIFIERS, FILTERS], ids=lambda family: family.noun)
def test_default_options_of_every_scheme_are_allowed(family):
    for class_name in class_lookup.list_installed_classes(family):
        if class_lookup.get_short_name(class_name) not in {*SCHEMES_WITH_FILES, *SCHEMES_WITH_EMPTY_DEFAULTS}:
            expected = parse_scheme(class_name, family)
            assert class_name in UNRESTRICTED_CLASSES or class_name in ALLOWED_FLAGS
            assert parse_untrusted_options(class_name, split_options(expected.options), family).class_name == class_name


def test_every_allowed_class_exists_in_weka_or_in_a_package():
    class_names = [*UNRESTRICTED_CLASSES, *ALLOWED_FLAGS]
    absent_names = [name for name in class_names if class_lookup.find_class(name) is None]
    assert [name for name in absent_names if "It is in the Weka package" not in format_package_hint(name)] == []
