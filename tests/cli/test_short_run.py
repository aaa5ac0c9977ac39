import pytest
from support import get_example_path

from wekabridge.cli.short_run import is_short_run
from wekabridge.cli.split_options import SplitOptions


@pytest.mark.parametrize(
    ("classifier", "repeats", "expected"),
    [("J48 -M 3", 1, True), ("MultilayerPerceptron", 1, False), ("J48", 1000, False)],
)
def test_only_little_training_is_a_short_run(classifier, repeats, expected):
    assert is_short_run([str(get_example_path("iris"))], [classifier], [], SplitOptions(repeats=repeats)) == expected
