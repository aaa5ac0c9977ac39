"""A sentiment baseline that sums the scores of a document's words."""

import hashlib
import math
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np

from wekabridge import files
from wekabridge.data.state import DatasetState
from wekabridge.errors import DataError, InputError, LearnerError
from wekabridge.messages import quote_value
from wekabridge.schema import ModelOutput, RowIndices
from wekabridge.text.documents import extract_documents, find_positive_index
from wekabridge.text.phrases import PhraseMatcher, normalize_entry


def _read_entries(source: Mapping[str, float] | files.PathLike, encoding: str | None) -> Iterable[tuple[str, float]]:
    if isinstance(source, Mapping):
        if encoding is not None:
            raise InputError("encoding= applies to a file, and source is a dict. Omit it.")
        return source.items()
    if not isinstance(source, str | os.PathLike):
        raise InputError(f"source must be a path, or a dict of words and scores; got {quote_value(source)}.")
    from wekabridge.text.lexicon_reader import read_lexicon  # imports pyarrow

    return read_lexicon(source, encoding)


class Lexicon:
    """A learner that predicts the positive class if the scores of a document's words sum to more than a threshold.

    It ignores the training rows, letter case, and the difference between straight and curly apostrophes.

    Parameters
    ----------
    source : mapping or path-like
        The score of each word or phrase, or a file of ``word<TAB>score`` lines. A word's last entry applies.
    positive : label, optional
        The positive class. It is required unless that class is named pos, positive, good, true, yes or 1.
    threshold : float, default=0.0
        The sum above which the positive class is predicted.
    encoding : str, optional
        The encoding of a file that has no byte order mark. The default is UTF-8.

    Examples
    --------
    >>> wb.text.Lexicon({"good": 2, "bad": -1}).score("Good plot, bad acting")
    1.0
    """

    name = "Lexicon"
    command = "Lexicon"

    def __init__(
        self,
        source: Mapping[str, float] | files.PathLike,
        positive: object = None,
        threshold: float = 0.0,
        *,
        encoding: str | None = None,
    ) -> None:
        entries = _read_entries(source, encoding)
        try:
            self.scores = {normalize_entry(word): float(score) for word, score in entries}
        except (AttributeError, TypeError, ValueError) as error:
            raise DataError(f"A lexicon must map words to numbers ({error}).") from None
        if not self.scores or not all(map(math.isfinite, self.scores.values())):
            raise DataError("A lexicon must have at least one word<TAB>score entry, and every score must be finite.")
        self._matcher = PhraseMatcher(self.scores)
        self.positive = positive
        self.threshold = threshold

    def score(self, text: str) -> float:
        """Sum the scores of the words in a text.

        Parameters
        ----------
        text : str
            A document. Each token between spaces is first looked up as it is, which finds entries such as ":-)".
            The longest phrase that matches is used, instead of its words.

        Returns
        -------
        float
        """
        return math.fsum(self.scores[entry] for entry in self._matcher.iter_matches(text))

    def compute_identity(self) -> str:
        """Return the lexicon's part of an experiment store's key."""
        content = ascii((sorted(self.scores.items()), self.positive, self.threshold))
        if not all(entry.isalnum() for entry in self.scores):
            content += " with phrases"  # stored results from before such entries could match are not valid
        return f"Lexicon {hashlib.sha256(content.encode()).hexdigest()}"

    def fit(self, data: DatasetState, row_indices: RowIndices) -> "_LexiconModel":
        """Determine the positive class, for the evaluation loop."""
        if len(data.labels) != 2:
            raise LearnerError(f"a lexicon requires two classes, and {data.target.name!r} has {len(data.labels)}.")
        try:
            return _LexiconModel(self, find_positive_index(data.labels, self.positive))
        except InputError as error:
            raise LearnerError(str(error)) from None


@dataclass(frozen=True)
class _LexiconModel:
    lexicon: Lexicon
    positive_index: int
    train_row_count: int = 0

    def predict(self, data: DatasetState, row_indices: RowIndices) -> ModelOutput:
        try:
            documents = extract_documents(data)
        except DataError as error:
            raise LearnerError(str(error)) from None
        scores = np.array([self.lexicon.score(documents[row_index]) for row_index in row_indices])
        predicted = np.where(scores > self.lexicon.threshold, self.positive_index, 1 - self.positive_index)
        return ModelOutput(predicted.astype(float), np.eye(2)[predicted])
