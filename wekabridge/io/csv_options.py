"""The options for reading files."""

from dataclasses import dataclass

from wekabridge.errors import DataError
from wekabridge.validation import check_choice

_SEPARATOR_NAMES = {"tab": "\t", "\\t": "\t"}


@dataclass(frozen=True)
class CsvOptions:
    """The parameters of `wb.load` with the same names. None means that the value is detected."""

    header: bool | None = None
    sep: str | None = None
    decimal: str | None = None
    encoding: str | None = None
    na_values: tuple[str, ...] | None = None
    sheet: str | int | None = None
    reader: str | None = None

    def __post_init__(self) -> None:
        if self.decimal is not None:
            check_choice("decimal", self.decimal, (".", ","))
        if self.reader is not None:
            check_choice("reader", self.reader, ("weka",))
        if not isinstance(self.sheet, str | int | None):
            raise DataError(f"sheet must be one sheet's name, or its index from 0; got sheet={self.sheet!r}.")
        separator = self.separator
        is_valid_separator = isinstance(separator, str) and len(separator) == 1 and separator not in '"\r\n'
        if separator is not None and not is_valid_separator:
            raise DataError(f"sep must be one character, such as ',' or ';', or 'tab'; got sep={self.sep!r}.")

    def check_unused(self, source_description: str, *applicable_names: str) -> None:
        """Raise DataError if an option is set that does not apply to a source."""
        for name, value in vars(self).items():
            if value is not None and name not in applicable_names:
                raise DataError(f"{name}= does not apply to {source_description}. Omit it.")

    @property
    def separator(self) -> str | None:
        """The character that `sep` stands for."""
        return _SEPARATOR_NAMES.get(str(self.sep), self.sep)
