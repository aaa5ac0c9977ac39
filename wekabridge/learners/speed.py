"""The classifiers whose training time is known to be short, and about proportional to the size of the data."""

_FAST_CLASSIFIERS = (
    "NaiveBayes",
    "NaiveBayesMultinomial",
    "J48",
    "ZeroR",
    "OneR",
    "DecisionStump",
    "REPTree",
    "RandomTree",
)


def is_fast_classifier(command: str) -> bool:
    """Return whether a command line starts with the short or full name of such a classifier."""
    class_name, _, _ = command.strip().partition(" ")
    return class_name.rpartition(".")[2] in _FAST_CLASSIFIERS
