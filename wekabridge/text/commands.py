"""Command lines for multinomial Naive Bayes on text. docs/text.md explains the settings."""

from wekabridge.validation import check_choice

# The names that the command line accepts as classifiers, and their units.
TEXT_CLASSIFIER_UNITS = {"text-words": "word", "text-chars": "char"}

_VECTORIZER_OPTIONS = {
    "word": "-L -W 2000 -N 1",
    "char": r"-L -C -W 1000000 -tokenizer \"weka.core.tokenizers.CharacterNGramTokenizer -min 1 -max 3\"",
}


def naive_bayes(unit: str = "word") -> str:
    """Build the command line of a multinomial Naive Bayes classifier on a bag of words or of character n-grams.

    The vocabulary is fitted to the training rows of each fold.

    Parameters
    ----------
    unit : {"word", "char"}, default="word"
        Words suit topics and sentiment. Character 1- to 3-grams suit language identification and short texts.

    Returns
    -------
    str
        A command line for `wb.evaluate`, `wb.train` or Weka's GUI.
    """
    check_choice("unit", unit, list(_VECTORIZER_OPTIONS))
    return (
        "weka.classifiers.meta.FilteredClassifier "
        f'-F "weka.filters.unsupervised.attribute.StringToWordVector {_VECTORIZER_OPTIONS[unit]}" '
        "-W weka.classifiers.bayes.NaiveBayesMultinomial"
    )
