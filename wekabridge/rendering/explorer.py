"""The parts of the Explorer's output that all its tabs share."""

from collections.abc import Collection, Mapping, Sequence

_MAX_LISTED_ATTRIBUTE_COUNT = 99
_FIELD_WIDTH = 14


def format_duration(seconds: float) -> str:
    """Format a time as the Explorer does."""
    return f"{seconds:.2f}".rstrip("0").rstrip(".") + " seconds"


def format_field(label: str, value: object) -> str:
    """Return one line of the run information."""
    return f"{label:<{_FIELD_WIDTH}}{value}\n"


def format_run_information(
    commands: Mapping[str, str],
    relation: str,
    row_count: int,
    names: Sequence[str],
    ignored_names: Collection[str] = (),
) -> str:
    """Return the run information up to the test mode. `commands` has the label and the command line of each scheme."""
    # The Explorer writes a space after the class name, even if there are no options.
    fields: dict[str, object] = {label: text if " " in text else f"{text} " for label, text in commands.items()}
    fields |= {"Relation:": relation, "Instances:": row_count, "Attributes:": len(names)}
    lines = ["=== Run information ===\n\n", *(format_field(label, value) for label, value in fields.items())]
    if len(names) > _MAX_LISTED_ATTRIBUTE_COUNT:
        return "".join(lines) + format_field("", "[list of attributes omitted]")
    lines += [format_field("", name) for name in names if name not in ignored_names]
    if ignored_names:
        lines += ["Ignored:\n", *(format_field("", name) for name in names if name in ignored_names)]
    return "".join(lines)
