"""Translation of the Python parameters in a message to the options of the running command."""

import re
from collections.abc import Collection

from wekabridge.splits.names import OPTION_NAMES

_OPTION_NAMES = OPTION_NAMES | {"n_jobs": "jobs", "filters": "filter"}
_QUOTED_TEXT = r"""(?<!\w)(?:'(?:[^'\\\n]|\\.)*+'|"(?:[^"\\\n]|\\.)*+")"""
_VALUE = rf"{_QUOTED_TEXT}|True|False|-?\d+(?:\.\d+)?"
# The first alternative consumes quoted text, which comes from the user and must remain unchanged.
_ASSIGNMENT = rf"(?<![\w./\\-])(?P<call>wb\.start\()?(?P<name>[a-z_]+)=(?P<value>{_VALUE})?(?(call)\))"
_PARAMETER = re.compile(f"{_QUOTED_TEXT}|{_ASSIGNMENT}")
_LEADING_PARAMETER = re.compile(r"^[a-z_]+(?= must )")
_PHRASES = {
    "Use wb.text.naive_bayes(),": "Use -c text-words or -c text-chars,",
    "use wb.evaluate or wb.train": "use wekabridge evaluate or train",
    "use wb.find_clusters": "use wekabridge cluster",
    "use wb.mine_rules": "use wekabridge associate",
    "use wb.select_attributes with search=": "use wekabridge select with --search",
    "use wb.select_attributes": "use wekabridge select",
    "use filters= or Dataset.apply_filter": "use --filter or --preprocess",
    "with apply_filter": "with --preprocess",
    "load them with prefiltered=True": "use prefiltered=True",
}


def _format_option(name: str, value: str | None, flags: Collection[str]) -> str | None:
    option_name = _OPTION_NAMES.get(name, name).replace("_", "-")
    flag = f"--no-{option_name}" if value == "False" else f"--{option_name}"
    if flag not in flags:
        return None
    if value in (None, "True", "False"):
        return flag
    # cmd.exe does not remove single quotes, so they are omitted where no shell needs them.
    unquoted_value = str(value).strip("'")
    is_plain = re.fullmatch(r"[\w.,-]+", unquoted_value)
    return f"{flag} {unquoted_value if is_plain else value}"


def translate_parameters(message: str, flags: Collection[str]) -> str:
    """Replace each ``name=`` or ``name=value`` in `message`, if `flags` has the corresponding option."""

    def translate_match(match: re.Match[str]) -> str:
        if match["name"] is None:
            return match[0]
        return _format_option(match["name"], match["value"], flags) or match[0]

    def translate_name(match: re.Match[str]) -> str:
        return _format_option(match[0], None, flags) or match[0]

    for python_phrase, command_line_phrase in _PHRASES.items():
        message = message.replace(python_phrase, command_line_phrase)
    message = _LEADING_PARAMETER.sub(translate_name, message)
    return _PARAMETER.sub(translate_match, message)
