"""The parser of output from the Cluster, Associate and Select attributes tabs, and from their command lines."""

import re
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from wekabridge.reproduction.parser import remove_quoting
from wekabridge.reproduction.weka_output import WekaOutput, normalize_whitespace

TabName: TypeAlias = Literal["Cluster", "Associate", "Select attributes"]

_RUN_START = re.compile(r"^(?=[> ]*+=++ ?Run information)", re.MULTILINE)
_SCHEME_LINES: dict[TabName, re.Pattern[str]] = {
    "Cluster": re.compile(r"Scheme: ?weka\.clusterers\."),
    "Associate": re.compile(r"Scheme: ?weka\.associations\."),
    "Select attributes": re.compile(r"Evaluator:"),
}
_RESULT_LINES: dict[TabName, re.Pattern[str]] = {
    "Cluster": re.compile(r"Clustered Instances$|kMeans$|Incorrectly clustered"),
    "Associate": re.compile(r"Best rules found|FPGrowth found"),
    "Select attributes": re.compile(r"Selected attributes:|Ranked attributes:|average merit|number of folds \("),
}
# A classifier's text can contain an attribute selection or a clusterer.
_CLASSIFIER_LINE = re.compile(
    r"Scheme: ?weka\.classifiers\.|Correctly Classified|Correlation coefficient \S+$|Kappa stat"
)
_INFORMATION_LINE = re.compile(
    r"(Scheme|Evaluator|Search|Relation|Instances|Attributes|Test mode|Evaluation mode): ?(.*)"
)


@dataclass
class TabOutput:
    """One run. `header` has its run information, and `lines` the other lines with their white space collapsed."""

    tab: TabName
    header: WekaOutput = field(default_factory=WekaOutput)
    ignored_names: list[str] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)

    def get_information(self, key: str) -> str:
        return self.header.run_information.get(key, "")

    def find_group(self, pattern: str) -> str | None:
        """Return the first group of the first line that starts with `pattern`."""
        return next((match[1] for line in self.lines if (match := re.match(pattern, line))), None)


def split_runs(text: str) -> list[str]:
    """Divide the text at each "Run information" heading."""
    return [part for part in _RUN_START.split(text.removeprefix("\ufeff")) if part.strip()]


def _detect_tab(lines: list[str]) -> TabName | None:
    if any(map(_CLASSIFIER_LINE.match, lines)):
        return None
    patterns = [*_SCHEME_LINES.items(), *_RESULT_LINES.items()]
    return next((tab for tab, pattern in patterns if any(map(pattern.match, lines))), None)


def parse_tab_output(text: str) -> TabOutput | None:
    """Parse one run. Return None if it is not from one of these tabs."""
    raw_lines = [line for line in (remove_quoting(line).strip() for line in text.splitlines()) if line]
    tab = _detect_tab(list(map(normalize_whitespace, raw_lines)))
    if tab is None:
        return None
    output = TabOutput(tab)
    information = output.header.run_information
    destination = output.lines
    for raw_line in raw_lines:
        line = normalize_whitespace(raw_line)
        match = _INFORMATION_LINE.match(raw_line)  # spaces in a scheme's quoted options are significant
        if match and match[1].lower() not in information:
            information[match[1].lower()] = match[2].strip()
            destination = output.header.attribute_names if match[1] == "Attributes" else output.lines
        elif line == "Ignored:":
            destination = output.ignored_names
        else:
            destination = output.lines if line.startswith("==") else destination
            destination.append(line)
    output.header.attribute_names += output.ignored_names
    return output
