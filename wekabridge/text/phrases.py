"""Matching of a lexicon's words and phrases in a document."""

import unicodedata
from collections.abc import Collection, Iterator

from wekabridge.text.documents import WORD

_STRAIGHT_APOSTROPHES = str.maketrans(dict.fromkeys("\u2018\u2019\u02bc", "'"))
_OPENING_PUNCTUATION = "\"'([\u201c"
_CLOSING_PUNCTUATION = "\"'),.:;!?]\u201d"
_CLAUSE_ENDINGS = tuple(",.:;!?")
_CLAUSE_BOUNDARY = ""  # a token that is in no phrase


def normalize_entry(text: str) -> str:
    """Return `text` in lower case and NFC form, with straight apostrophes and single spaces."""
    return " ".join(unicodedata.normalize("NFC", text).lower().translate(_STRAIGHT_APOSTROPHES).split())


class PhraseMatcher:
    """Finds normalized entries in documents."""

    def __init__(self, entries: Collection[str]) -> None:
        self._entries = set(entries)
        self._vocabulary = {token for entry in entries for token in entry.split()}
        self._max_lengths: dict[str, int] = {}  # for each first token, the number of tokens in its longest entry
        for tokens in filter(None, map(str.split, entries)):
            self._max_lengths[tokens[0]] = max(len(tokens), self._max_lengths.get(tokens[0], 0))

    def _tokenize(self, text: str) -> list[str]:
        tokens = []
        for token in normalize_entry(text).split():
            if token in self._vocabulary:
                tokens.append(token)
                continue
            # The first candidate keeps the parenthesis of an emoticon.
            candidates = token.rstrip(".,!?"), token.lstrip(_OPENING_PUNCTUATION).rstrip(_CLOSING_PUNCTUATION)
            known_candidates = [candidate for candidate in candidates if candidate in self._vocabulary]
            tokens += known_candidates[:1] or WORD.findall(token)
            if token.endswith(_CLAUSE_ENDINGS):
                tokens.append(_CLAUSE_BOUNDARY)
        return tokens

    def iter_matches(self, text: str) -> Iterator[str]:
        """Yield the longest entry at each position, from left to right and without overlaps."""
        tokens = self._tokenize(text)
        next_index = 0
        for index, token in enumerate(tokens):
            if index < next_index:
                continue
            for length in range(self._max_lengths.get(token, 0), 0, -1):
                entry = " ".join(tokens[index : index + length])
                if entry in self._entries:
                    next_index = index + length
                    yield entry
                    break
