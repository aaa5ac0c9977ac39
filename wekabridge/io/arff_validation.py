"""Checks for the errors in ARFF rows that Weka's reader accepts silently. Weka still parses every value."""

import re
from collections.abc import Iterator
from functools import lru_cache

from wekabridge.messages import format_list, format_suggestion, quote_value
from wekabridge.schema import Attribute
from wekabridge.weka.arff import ArffSyntaxError, find_invalid_date

# Weka's tokenizer treats a comma as white space, and ends a quoted token at the end of the line.
_SPACE = r"[\x00-\t\x0b-\x20]"
_SPACES_OR_COMMAS = r"[\x00-\t\x0b-\x20,]*+"
_UNQUOTED_VALUE = r"""[^\x00-\x20,'"%{}]++"""
_QUOTED_VALUE = r"""'(?:[^'\\\n]++|\\.)*+'|"(?:[^"\\\n]++|\\.)*+\""""
_VALUE = rf"(?>{_UNQUOTED_VALUE}|{_QUOTED_VALUE})"
_DELIMITER = rf"(?>{_SPACE}*+,?{_SPACE}*+)"
_UNSIGNED_NUMBER = r"(?:\d++\.?\d*+|\.\d++)(?:[eE][-+]?\d++)?"
_ROW_WEIGHT = rf"\{{{_SPACE}*+\+?{_UNSIGNED_NUMBER}{_SPACE}*+\}}"
_LINE_END = rf"{_SPACES_OR_COMMAS}(?:%.*+)?\n"
_TOKEN = re.compile(rf"{_VALUE}|%.*|[{{}},]|['\"].*")
_NUMBER = re.compile(rf"\s*[-+]?(?:{_UNSIGNED_NUMBER}|NaN|Infinity)\s*", re.ASCII)
# Java parses "3d", "2f" and hexadecimal literals as numbers.
_JAVA_LITERAL_MARKER = re.compile(r"[dDfFxX](?<=[0-9.].)")
_QUOTE_CHARACTERS = "'\""
_MAX_INDEX_DIGITS = 9
_MAX_SUGGESTION_CANDIDATES = 1_000


@lru_cache(maxsize=8)
def _compile_valid_rows_pattern(width: int) -> re.Pattern[str]:
    """Return a pattern for consecutive well-formed lines. Its first two alternatives are fast paths."""
    simple_dense_row = rf"(?:{_UNQUOTED_VALUE},){{{width - 1}}}+{_UNQUOTED_VALUE}\n"
    simple_sparse_row = rf"\{{(?:\d++ {_UNQUOTED_VALUE},)*+\d++ {_UNQUOTED_VALUE}\}}\n"
    dense_row = rf"{_SPACE}*+{_VALUE}(?:{_DELIMITER}{_VALUE}){{{width - 1}}}+"
    sparse_row = rf"{_SPACE}*+\{{(?:{_SPACES_OR_COMMAS}\d++{_SPACE}*+{_VALUE})*+{_SPACES_OR_COMMAS}\}}"
    general_line = rf"(?:(?:{dense_row}|{sparse_row})(?:{_SPACES_OR_COMMAS}{_ROW_WEIGHT})?)?{_LINE_END}"
    return re.compile(rf"(?>{simple_dense_row}|{simple_sparse_row}|{general_line})*+")


def _tokenize_line(line: str) -> list[str]:
    return [token for token in _TOKEN.findall(line) if not token.startswith("%")]


def _unquote_token(token: str) -> str:
    return re.sub(r"\\(.)", r"\1", token[1:-1]) if token[0] in _QUOTE_CHARACTERS else token


def _get_tokens_by_column(line: str, width: int) -> dict[int, str]:
    """Return the value tokens of a well-formed dense or sparse row."""
    tokens = [token for token in _tokenize_line(line) if token != ","]
    if tokens[:1] != ["{"]:
        return dict(enumerate(tokens[:width]))
    entries = tokens[1 : tokens.index("}")]
    return {
        int(index_text): token
        for index_text, token in zip(entries[::2], entries[1::2], strict=False)
        if index_text.isdecimal() and len(index_text) <= _MAX_INDEX_DIGITS and int(index_text) < width
    }


def _describe_malformed_row(line: str, width: int) -> str:
    tokens = _tokenize_line(line)
    if tokens and tokens[-1][0] in _QUOTE_CHARACTERS and not re.fullmatch(_QUOTED_VALUE, tokens[-1]):
        return f"the quote at {quote_value(tokens[-1])} is never closed. Close it, or check if the file is truncated."
    if "{" in tokens[1:]:
        weight_start = tokens.index("{", 1)
        weight_text = "".join(tokens[weight_start:]).rstrip(",")
        tokens = tokens[:weight_start]
        if not re.fullmatch(_ROW_WEIGHT, weight_text):
            return (
                f"{quote_value(weight_text)} is not a row weight. It must be a number of 0 or more, such as {{2}}, "
                "at the end of the row."
            )
    if tokens[:1] == ["{"]:
        return f"{quote_value(line)} is not a sparse row. It must have the form {{0 1.5, 3 yes}}."
    token_types = "".join("," if token == "," else "v" for token in tokens).rstrip(",")
    if token_types.startswith(",") or ",," in token_types:
        return (
            f"the row {quote_value(line)} has an empty field, and so the wrong number of values. Write ? for a "
            "missing value."
        )
    return (
        f"the row {quote_value(line)} has the wrong number of values: {token_types.count('v')} for {width} attributes. "
        "Write ? for a missing value and a period for a decimal comma, and quote text that has spaces or commas."
    )


def _describe_invalid_number(attribute: Attribute, token: str) -> str | None:
    text = _unquote_token(token)
    if attribute.kind != "numeric" or token == "?" or _NUMBER.fullmatch(text):
        return None
    return f"column {attribute.name!r} is numeric, but has {quote_value(text)}. Write a number, or ? if it is missing."


def _describe_undeclared_label(attribute: Attribute, token: str) -> str | None:
    text = _unquote_token(token)
    # _unquote_token does not interpret every escape sequence as Weka does.
    if attribute.kind != "nominal" or token == "?" or text in attribute.values or "\\" in token:
        return None
    suggestion = format_suggestion(text, attribute.values[:_MAX_SUGGESTION_CANDIDATES])
    return (
        f"column {attribute.name!r} has {quote_value(text)}, which is not declared in the header "
        f"({format_list(attribute.values)}).{suggestion} Correct it, or declare it."
    )


def explain_rejected_row(line: str, attributes: tuple[Attribute, ...], weka_message: str) -> str:
    """Name the column and the value for which Weka rejected a well-formed row."""
    for index, token in _get_tokens_by_column(line, len(attributes)).items():
        attribute = attributes[index]
        if message := _describe_invalid_number(attribute, token) or _describe_undeclared_label(attribute, token):
            return message
    return f"{weka_message}. Correct that line."


def check_row_syntax(block: str, width: int) -> list[ArffSyntaxError]:
    """Raise ArffSyntaxError for a malformed row. `block` must end with a newline.

    Return an error for each row that is well-formed except for empty fields, because those may be padding.
    """
    pattern = _compile_valid_rows_pattern(width)
    empty_field_errors = []
    offset = 0
    line_number = 1
    while (match := pattern.match(block, offset)) and match.end() < len(block):
        line_start = match.end()
        line_number += block.count("\n", offset, line_start)
        offset = block.index("\n", line_start)
        line = block[line_start:offset]
        error = ArffSyntaxError(_describe_malformed_row(line, width), line_number)
        line_without_commas = " ".join(token for token in _tokenize_line(line) if token != ",")
        if not pattern.fullmatch(line_without_commas + "\n"):
            raise error
        empty_field_errors.append(error)
    return empty_field_errors


def _iter_lines_with_java_literals(block: str) -> Iterator[tuple[int, str]]:
    """Yield the offset and the text of each line that may contain a Java-specific number."""
    line_end = 0
    while match := _JAVA_LITERAL_MARKER.search(block, line_end):
        line_start = block.rfind("\n", 0, match.start()) + 1
        line_end = block.index("\n", match.start())
        yield line_start, block[line_start:line_end]


def check_numbers(block: str, attributes: tuple[Attribute, ...]) -> None:
    """Reject a value such as "3d" in a numeric column."""
    for offset, line in _iter_lines_with_java_literals(block):
        for index, token in _get_tokens_by_column(line, len(attributes)).items():
            if message := _describe_invalid_number(attributes[index], token):
                raise ArffSyntaxError(message, block.count("\n", 0, offset) + 1)


def check_dates(block: str, attributes: tuple[Attribute, ...]) -> None:
    """Reject a date that has characters after its pattern."""
    date_indices = [index for index, attribute in enumerate(attributes) if attribute.kind == "date"]
    if not date_indices:
        return
    rows = [_get_tokens_by_column(line, len(attributes)) for line in block.split("\n")]
    for index in date_indices:
        attribute = attributes[index]
        first_line_numbers: dict[str, int] = {}
        for line_number, tokens in enumerate(rows, start=1):
            if tokens.get(index, "?") != "?":
                first_line_numbers.setdefault(_unquote_token(tokens[index]), line_number)
        invalid_text = find_invalid_date(attribute.date_format, list(first_line_numbers))
        if invalid_text is not None:
            raise ArffSyntaxError(
                f"column {attribute.name!r} has {quote_value(invalid_text)}, which does not match the date pattern "
                f"{attribute.date_format!r}. Correct it, or the pattern in the header.",
                first_line_numbers[invalid_text],
            )


def check_sparse_strings(block: str, attributes: tuple[Attribute, ...]) -> None:
    """Reject a sparse row that omits a string column."""
    string_indices = {index for index, attribute in enumerate(attributes) if attribute.kind == "string"}
    if not string_indices:
        return
    for line_number, line in enumerate(block.split("\n"), start=1):
        if not line.lstrip().startswith("{"):
            continue
        if omitted_indices := string_indices - set(_get_tokens_by_column(line, len(attributes))):
            index = min(omitted_indices)
            raise ArffSyntaxError(
                f"the sparse row omits the string column {attributes[index].name!r}, so Weka would give it another "
                f"row's text. Write its value, or '{index} ?' if it is missing.",
                line_number,
            )
