import pickle

import pytest
from support import get_example_path, load_example_dataset

import wekabridge as wb
from wekabridge.errors import LearnerError
from wekabridge.java.classes import get_class


@pytest.mark.parametrize(
    ("command", "dataset_name", "expected_message"),
    [
        ("NaiveBays", "iris", "Did you mean NaiveBayes"),
        ("J48 -Z 3", "iris", "Illegal options: -Z 3"),
        ("J48 -C x", "iris", "wekabridge classifiers J48"),
        ("J48", "cpu", "failed in fold 1.*numeric class.*nominal='class'"),
        ("LinearRegression", "iris", "Cannot handle multi-valued nominal class.*3 labels"),
        ("Bagging -num-slots 2 -W weka.classifiers.functions.Logistic", "cpu", "Cannot handle numeric class"),
        ("java.lang.Thread", "iris", "Weka has no classifier"),
        ('FilteredClassifier -F "weka.filters.unsupervised.attribute.Remove -R last"', "iris", "removed the target"),
        (wb.text.naive_bayes(), "labor", "no text column.*text="),
    ],
)
def test_error_names_the_cause(command, dataset_name, expected_message):
    with pytest.raises(LearnerError, match=expected_message) as exception_info:
        wb.evaluate(command, load_example_dataset(dataset_name))
    assert "\tat " not in str(exception_info.value)
    assert str(pickle.loads(pickle.dumps(exception_info.value))) == str(exception_info.value)


@pytest.mark.parametrize("command", ["logistic", "functions.Logistic", "Bagging -I 2 -W Logistic"])
def test_short_name_resolves(command):
    assert "weka.classifiers.functions.Logistic" in wb.evaluate(command, load_example_dataset("toy40")).command


def test_error_for_a_text_column_suggests_a_working_command():
    documents = wb.load(get_example_path("reviews_train.csv"), header=False, target=0)
    with pytest.raises(LearnerError, match="is text") as exception_info:
        wb.evaluate("J48 -M 3", documents)
    suggested_command = str(exception_info.value).partition("this command line: ")[2]
    assert wb.evaluate(suggested_command, documents).command.endswith("J48 -- -C 0.25 -M 3")


@pytest.mark.parametrize("name", ["MergeInfrequentNominalValues", "ReplaceMissingWithUserConstant", "AddValues -C 5"])
def test_filter_with_an_empty_option_value_equals_wekas_filtered_classifier(name):
    data = load_example_dataset("labor")
    class_name, *options = f"weka.filters.unsupervised.attribute.{name}".split()
    java_filter = get_class(class_name)()
    if options:
        java_filter.setAttributeIndex(options[-1])
    classifier = get_class("weka.classifiers.meta.FilteredClassifier")()
    classifier.setFilter(java_filter)
    classifier.setClassifier(get_class("weka.classifiers.bayes.NaiveBayes")())
    instances = data.to_weka().jobject
    classifier.buildClassifier(instances)
    expected = [list(classifier.distributionForInstance(row)) for row in instances]
    assert wb.train("NaiveBayes", data, filters=name).predict_proba(data).tolist() == expected
