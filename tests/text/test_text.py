import numpy as np
import pandas as pd
import pytest
from support import get_example_path, run_weka_cross_validation

import wekabridge as wb
from wekabridge.errors import DataError, LearnerError


@pytest.mark.parametrize(("unit", "name"), [("word", "reviews_train"), ("char", "languages_train")])
def test_naive_bayes_matches_weka(unit, name):
    """The documents are repeated, because Weka stores long strings in another form."""
    frame = wb.load(get_example_path(f"{name}.csv"), header=False, target=0).to_frame()
    data = wb.load(frame.assign(column2=frame["column2"] * 8), target=0)
    command = wb.text.naive_bayes(unit)
    predictions = run_weka_cross_validation(command, data, folds=5).predictions()
    actual = wb.evaluate(command, data, wb.Stratified(5)).predictions().filter(like="p(")
    assert actual.to_numpy().tolist() == [list(prediction.distribution()) for prediction in predictions]


def test_lexicon_sums_word_scores(write_file):
    lexicon = wb.text.Lexicon(write_file("word\tscore\nGood\t2\t0.5\nbad\t-1,5\n:-(\t-3\n", "lexicon.txt"))
    assert [lexicon.score(text) for text in ("GOOD, good but bad.", "good :-(", "none")] == [2.5, -1, 0]
    frame = pd.DataFrame({"text": ["good one here", "good bad bad", "so so so"], "y": ["neg", "pos", "neg"]})
    assert wb.evaluate(lexicon, frame, test=frame).predictions()["predicted"].tolist() == ["pos", "neg", "neg"]
    with pytest.raises(LearnerError, match="positive="):
        wb.evaluate(lexicon, frame.assign(y=[5, 1, 5]), wb.TrainingSet())


@pytest.mark.parametrize(("text", "line_number"), [("good\tn/a\nbad\t-1\n", 1), ("good\t1\nbad\n", 2)])
def test_invalid_lexicon_line_raises(write_file, text, line_number):
    with pytest.raises(DataError, match=f"line {line_number}"):
        wb.text.Lexicon(write_file(text, "lexicon.txt"))


def generate_corpus(seed, reversed_word_indices=()):
    """Of 500 words, the first 20 are associated with the positive class."""
    generator = np.random.default_rng(seed)
    y = generator.choice([-1, 1], 600)
    associations = np.r_[np.full(20, 0.12), np.zeros(480)]
    associations[list(reversed_word_indices)] *= -1
    is_present = generator.random((600, 500)) < 0.2 + y[:, None] * associations
    documents = [" ".join(f"w{index}" for index in np.flatnonzero(row)) for row in is_present]
    return pd.DataFrame({"text": documents, "y": y})


def test_drift_finds_exactly_the_reversed_words():
    old_corpus = generate_corpus(1)
    words = wb.text.drift(old_corpus, generate_corpus(2, reversed_word_indices=[3, 11]))
    assert sorted(words["word"]) == ["w11", "w3"]
    assert (words["old_log_odds"] > 0).all()
    assert wb.text.drift(old_corpus, generate_corpus(2)).empty
    assert len(wb.text.drift(old_corpus, generate_corpus(2), alpha=1)) > 100


def test_unseen_share_counts_tokens():
    old, new = (pd.DataFrame({"text": [text], "y": ["a"]}) for text in ("one two three", "One four four two"))
    assert wb.text.unseen_share(old, new) == 0.5
