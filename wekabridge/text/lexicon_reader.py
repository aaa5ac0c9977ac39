"""The reader of sentiment lexicons."""

import math
import re

import numpy as np

from wekabridge import files
from wekabridge.errors import DataError, emit_warnings
from wekabridge.io import arrow, literals
from wekabridge.messages import quote_value

_SCORE_COLUMN_NAME = re.compile("score|value|weight|mean|sentiment|polarity|valence|rating", re.IGNORECASE)
_ENTRY_WITHOUT_TAB = re.compile(r"(?!# )(.+?)[ ,;]+([-+\u2212]?\d+(?:[.,]\d+)?)")
_MAX_HEADER_LINE_NUMBER = 5


def _split_line(line: str) -> tuple[str, str]:
    match = None if "\t" in line.strip() else _ENTRY_WITHOUT_TAB.fullmatch(line.strip())
    word, _, remainder = (match[1], "", match[2]) if match else line.partition("\t")
    word = word.strip()
    if len(word) > 2 and word.startswith('"') and word.endswith('"'):
        word = word[1:-1]
    return word, remainder.partition("\t")[0].strip()


def _parse_scores(score_texts: list[str]) -> list[float]:
    texts = arrow.create_string_array([text.strip('"') for text in score_texts])
    dot_scores = literals.parse_numbers(texts, ".")
    return list(np.where(np.isnan(dot_scores), literals.parse_numbers(texts, ","), dot_scores).tolist())


def read_lexicon(path: files.PathLike, encoding: str | None) -> list[tuple[str, float]]:
    """Read lines of a word, a separator and a score. Further columns, comments, a title and a header are skipped."""
    lines = files.read_text(path, encoding).split("\n")
    fields = [_split_line(line) for line in lines]
    scores = _parse_scores([score_text for _, score_text in fields])
    entries = []
    for line_number, (line, (word, score_text), score) in enumerate(zip(lines, fields, scores, strict=True), start=1):
        if word and math.isfinite(score):
            entries.append((word, score))
            continue
        precedes_blank_line = not "".join(lines[line_number : line_number + 1]).strip()
        is_capitalized_phrase = len(word.split()) > 1 and not word.islower()
        is_title = not score_text and (is_capitalized_phrase or precedes_blank_line)
        resembles_header = is_title or _SCORE_COLUMN_NAME.search(score_text or word)
        is_header = not entries and line_number <= _MAX_HEADER_LINE_NUMBER and resembles_header
        if not line.strip() or line.startswith("#"):
            continue
        if is_header:
            emit_warnings(
                [f"{path}, line {line_number}: {quote_value(line)} has no score, and is skipped as a heading."]
            )
        else:
            raise DataError(f"{path}, line {line_number}: {quote_value(line)} must be a word, a tab and a score.")
    return entries
