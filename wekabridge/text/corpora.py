"""Measures of how a later corpus differs from an earlier one."""

import math
from collections import Counter
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from wekabridge.data.loading import DataSource, load_state
from wekabridge.data.state import DatasetState
from wekabridge.errors import DataError, InputError
from wekabridge.messages import format_list
from wekabridge.schema import FloatArray, decode_cells
from wekabridge.text.documents import WORD, extract_documents, find_positive_index, infer_positive_label

if TYPE_CHECKING:
    import pandas as pd


class _DocumentFrequencies:
    """For each word, the number of documents that contain it: in the positive class, and in all others."""

    def __init__(self, data: DatasetState, positive_label: str) -> None:
        self._word_counts: list[Counter[str]] = [Counter(), Counter()]
        self._document_counts = [0, 0]
        for document, label in zip(extract_documents(data), decode_cells(data.target_values, data.labels), strict=True):
            if label is not None:
                group_index = 0 if label == positive_label else 1
                self._word_counts[group_index].update(set(WORD.findall(document)))
                self._document_counts[group_index] += 1
        if not all(self._document_counts):
            raise DataError(f"Each corpus must have documents of the class {positive_label!r} and of another class.")

    def find_frequent_words(self, min_document_count: int) -> set[str]:
        total_counts = self._word_counts[0] + self._word_counts[1]
        return {word for word, count in total_counts.items() if count >= min_document_count}

    def get_counts(self, words: list[str]) -> NDArray[np.int64]:
        """Return an array of shape (2, n_words)."""
        return np.array([[counts[word] for word in words] for counts in self._word_counts], dtype=np.int64)

    def compute_log_odds(self, words: list[str]) -> tuple[FloatArray, FloatArray]:
        """Return each word's log odds ratio and its variance, with 0.5 added to each cell of its table."""
        present_counts = self.get_counts(words) + 0.5
        absent_counts = np.array(self._document_counts)[:, None] + 1 - present_counts
        positive_log_odds, other_log_odds = np.log(present_counts / absent_counts)
        return positive_log_odds - other_log_odds, (1 / present_counts + 1 / absent_counts).sum(axis=0)


def _apply_holm_correction(p_values: FloatArray) -> FloatArray:
    order = np.argsort(p_values)
    remaining_test_counts = np.arange(len(order), 0, -1)
    corrected_p_values = np.empty(len(order))
    corrected_p_values[order] = np.maximum.accumulate(p_values[order] * remaining_test_counts)
    return np.minimum(corrected_p_values, 1)


def _resolve_positive_label(labels: list[str], positive: object) -> str:
    if len(labels) < 2:
        raise InputError(f"drift requires two or more classes; got [{format_list(labels)}].")
    if positive is None and len(labels) == 2:
        positive = infer_positive_label(labels) or max(labels)
    return labels[find_positive_index(labels, positive)]


def drift(
    old: DataSource, new: DataSource, *, positive: object = None, alpha: float = 0.05, min_documents: int = 5
) -> "pd.DataFrame":
    """Find the words whose association with the class has changed sign between two corpora (concept drift).

    Parameters
    ----------
    old, new : Dataset or any source that `wb.load` accepts
        The earlier and the later labelled documents.
    positive : label, optional
        The class toward which positive log odds point. It is required for more than two classes.
    alpha : float, default=0.05
        Words with a larger p-value are omitted. 1 lists every change of sign.
    min_documents : int, default=5
        Only words that appear in this many documents of each corpus are tested.

    Returns
    -------
    DataFrame
        A row per word, by decreasing z-score, with its document counts and log odds in both corpora. ``p_value`` is
        that of a z-test on the change, with Holm's correction, or the one-sided p-value of the weaker sign if that is
        larger.
    """
    import pandas as pd
    from scipy.stats import norm

    if not 0 < alpha <= 1:
        raise InputError(f"alpha must be above 0 and at most 1; got alpha={alpha!r}.")
    old_data, new_data = load_state(old), load_state(new)
    positive_label = _resolve_positive_label(old_data.labels, positive)
    old_frequencies = _DocumentFrequencies(old_data, positive_label)
    new_frequencies = _DocumentFrequencies(new_data, positive_label)
    words = sorted(
        old_frequencies.find_frequent_words(min_documents) & new_frequencies.find_frequent_words(min_documents)
    )
    old_log_odds, old_variances = old_frequencies.compute_log_odds(words)
    new_log_odds, new_variances = new_frequencies.compute_log_odds(words)
    change_z_scores = np.abs(old_log_odds - new_log_odds) / np.sqrt(old_variances + new_variances)
    old_z_scores = np.abs(old_log_odds) / np.sqrt(old_variances)
    new_z_scores = np.abs(new_log_odds) / np.sqrt(new_variances)
    change_p_values = _apply_holm_correction(2 * norm.sf(change_z_scores))
    p_values = np.maximum(change_p_values, norm.sf(np.minimum(old_z_scores, new_z_scores)))

    frame = pd.DataFrame({"word": words})
    frame["old_positive"], frame["old_other"] = old_frequencies.get_counts(words)
    frame["new_positive"], frame["new_other"] = new_frequencies.get_counts(words)
    frame = frame.assign(old_log_odds=old_log_odds, new_log_odds=new_log_odds, p_value=p_values)
    is_significant_reversal = (old_log_odds * new_log_odds < 0) & (p_values <= alpha)
    order = np.argsort(-change_z_scores, kind="stable")
    frame = frame.iloc[order[is_significant_reversal[order]]].reset_index(drop=True)
    frame.attrs.update(positive=positive_label, words_tried=len(words))
    return frame


def _list_words(source: DataSource) -> list[str]:
    return [word for document in extract_documents(load_state(source)) for word in WORD.findall(document)]


def unseen_share(old: DataSource, new: DataSource) -> float:
    """Compute the out-of-vocabulary rate of a corpus.

    Parameters
    ----------
    old, new : Dataset or any source that `wb.load` accepts
        The documents that define the vocabulary, and the documents to measure.

    Returns
    -------
    float
        The fraction of the word tokens in `new` that do not occur in `old`; NaN if `new` has none.
    """
    vocabulary = set(_list_words(old))
    words = _list_words(new)
    return sum(word not in vocabulary for word in words) / len(words) if words else math.nan
