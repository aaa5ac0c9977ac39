"""The parser of Weka's text output, in the layouts of versions 3.4 to 3.9."""

import re
from dataclasses import replace

from wekabridge.errors import InputError
from wekabridge.messages import quote_value
from wekabridge.reproduction.weka_output import (
    CONFUSION_CELL,
    ENTROPY_LINES,
    MISSING_TARGET_WEIGHT,
    UNCLASSIFIED_PERCENT,
    WEIGHTED_AVERAGE_LABEL,
    EvaluationMode,
    EvaluationSection,
    ReportedMetric,
    WekaOutput,
    normalize_whitespace,
)

_NUMBER = re.compile(r"[-+]?\d{1,40}(?:[.,]\d{1,40})?(?:E-?\d{1,2})?|\?|NaN|-?Infinity")
_MAX_LINE_LENGTH = 200_000
_MAX_SECTION_COUNT = 3

_RUN_INFORMATION_KEYS = ("scheme", "options", "relation", "instances", "attributes", "test mode")
# The start of each summary line, and the names of its one or two values.
_SUMMARY_LINES = {
    "correctly classified instance": ("correct", "accuracy"),
    "incorrectly classified instance": ("incorrect", "error"),
    "unclassified instance": ("unclassified", UNCLASSIFIED_PERCENT),
    "kappa statistic": ("kappa",),
    "total cost": ("total_cost",),
    "average cost": ("average_cost",),
    "correlation coefficient": ("correlation",),
    "mean absolute error": ("mae",),
    "root mean squared error": ("rmse",),
    "relative absolute error": ("rae",),
    "root relative squared error": ("rrse",),
    "total number of instance": ("total",),
    "ignored class unknown instance": (MISSING_TARGET_WEIGHT,),
}
_UNSUPPORTED_LINE = re.compile("coverage of cases|mean rel. region")
_MODEL_HEADING = re.compile(r"=+ classifier model( \(full training set\))? =+")
_MODEL_END = re.compile(
    r"time taken|=+ (summary|predictions|evaluation cost|classifier model|re-evaluation|run information|error on|"
    r"evaluation on|detailed accuracy|confusion matrix|(stratified )?cross-validation)"
)
_OLD_RELATIVE_INFORMATION_THRESHOLD = 100
_TRAINING_MODES = (EvaluationMode.TRAINING_SET, EvaluationMode.TRAINING_SPLIT, None)
_CLASS_COLUMNS = {
    "tp rate": "recall",
    "fp rate": "fp_rate",
    "precision": "precision",
    "recall": "recall",
    "f-measure": "f_measure",
    "mcc": "mcc",
    "roc area": "roc_area",
    "prc area": "prc_area",
}
_OLD_CLASS_COLUMNS = [column for column in _CLASS_COLUMNS if column not in ("mcc", "prc area")]
_CLASS_COLUMN_TITLE = re.compile("|".join(_CLASS_COLUMNS))
_COMPLETE_CLASS_ROW = re.compile(r"(?:(?:-?[01][.,]\d{3}|\?) ){8}\S")
_MATRIX_ROW_LABEL = re.compile(r" ?[a-z]{1,3} = ?(.*)")
_MODES_BY_HEADING = {
    "cross-validation": EvaluationMode.CROSS_VALIDATION,
    "test split": EvaluationMode.TEST_SPLIT,
    "training split": EvaluationMode.TRAINING_SPLIT,
    "training data": EvaluationMode.TRAINING_SET,
    "training set": EvaluationMode.TRAINING_SET,
    "test set": EvaluationMode.TEST_SET,
    "test data": EvaluationMode.TEST_SET,
}


def remove_quoting(line: str) -> str:
    """Remove what email and web pages add to a line: a leading ">", and non-breaking spaces."""
    return line[:_MAX_LINE_LENGTH].replace("\u00a0", " ").lstrip("> ")


def _are_numbers(texts: list[str]) -> bool:
    return bool(texts) and all(map(_NUMBER.fullmatch, texts))


class _OutputParser:
    """Each `_try_*` method returns whether it has recognized the line."""

    def __init__(self) -> None:
        self.outputs: list[WekaOutput] = []
        self._start_run()

    def _start_run(self) -> None:
        self.output = WekaOutput()
        self.outputs.append(self.output)
        self._is_in_model = False
        self._is_in_cost_matrix = False
        self._section = EvaluationSection()
        self._class_columns: list[str] = []
        self._is_in_attribute_list = False
        self._is_in_out_of_bag_section = False

    def parse_line(self, raw_line: str) -> None:
        line = normalize_whitespace(raw_line)
        lower_line = line.lower()
        # Bagging's out-of-bag estimates resemble an evaluation, but are part of the model's text.
        if "out-of-bag estimates" in lower_line or lower_line.startswith(("time taken", "==")):
            self._is_in_out_of_bag_section = "out-of-bag" in lower_line
        if self._try_model_line(line) or not line or self._is_in_out_of_bag_section:
            return
        is_recognized = (
            self._try_cost_line(line)
            or self._try_run_information(raw_line.strip())  # spaces in a scheme's quoted options are significant
            or self._try_heading(line)
            or self._try_summary_line(line)
            or self._try_matrix_row(line)
            or self._try_class_header(line)
            or self._try_class_row(line)
        )
        if not is_recognized:
            other_lines = self.output.attribute_names if self._is_in_attribute_list else self.output.model_lines
            other_lines.append(line)

    def _try_model_line(self, line: str) -> bool:
        lower_line = line.lower()
        is_summary = lower_line.startswith(tuple(_SUMMARY_LINES)) and not self._is_in_out_of_bag_section
        if is_summary or _MODEL_END.match(lower_line) or lower_line.endswith("classified as"):
            self._is_in_model = False
        if _MODEL_HEADING.fullmatch(lower_line):
            if self.output.model_text and (self.output.sections or self.output.reevaluations):
                self._start_run()  # command-line output has no run information
            self._is_in_model, self._is_in_attribute_list, self._is_in_cost_matrix = True, False, False
        elif self._is_in_model and line:
            self.output.model_text.append(line)
            self.output.model_lines.append(line)
        return self._is_in_model

    def _try_cost_line(self, line: str) -> bool:
        if "evaluation cost matrix" in line.lower():
            self._is_in_cost_matrix, self.output.cost_rows = True, []
        elif self._is_in_cost_matrix and _are_numbers(line.split()) and "?" not in line:
            self.output.cost_rows.append(tuple(float(text.replace(",", ".")) for text in line.split()))
        else:
            self._is_in_cost_matrix = False
        return self._is_in_cost_matrix

    def _add_metric(self, metric: ReportedMetric) -> None:
        self._is_in_attribute_list = False
        if not self._section.metrics:
            (self.output.reevaluations if self._section.is_reevaluation else self.output.sections).append(self._section)
        self._section.metrics.append(metric)

    def _try_run_information(self, line: str) -> bool:
        key, colon, value = line.partition(":")
        key = normalize_whitespace(key.lower())
        if not colon or key not in _RUN_INFORMATION_KEYS:
            return False
        if key in ("scheme", "options") and (self.output.sections or self.output.reevaluations):
            if key not in self.output.run_information:
                return False
            self._start_run()
        if self._section.is_reevaluation:
            if key == "relation":
                self._section.test_relation = value.strip()
            return True
        is_repeated = key in self.output.run_information
        self._is_in_attribute_list = key == "attributes" and not is_repeated
        self.output.run_information.setdefault(key, value.strip())
        return True

    def _try_heading(self, line: str) -> bool:
        if not (line.startswith("==") and line.endswith("==")):
            return False
        self._is_in_attribute_list = False
        self._class_columns = []
        modes = [mode for phrase, mode in _MODES_BY_HEADING.items() if phrase in line.lower()]
        if modes and "model" not in line.lower():
            self._section = EvaluationSection(modes[0], is_reevaluation="re-evaluation" in line.lower())
        return True

    def _add_entropy_line(self, line: str, prefix: str) -> None:
        title, names = line[: len(prefix)], ENTROPY_LINES[prefix]
        texts = [text for text in line[len(prefix) :].replace("%", " ").split() if _NUMBER.fullmatch(text)]
        metrics = [
            ReportedMetric(title if name == names[0] else f"{title} (per instance)", name, text)
            for name, text in zip(names, texts, strict=False)
        ]
        # Older versions sum the relative score over the rows. For regression, the lines need a density estimate.
        is_old_definition = len(names) == 1 and any(
            abs(item.value) > _OLD_RELATIVE_INFORMATION_THRESHOLD for item in metrics
        )
        if not metrics or is_old_definition or self._section.find_value("correlation") is not None:
            self.output.unsupported_lines.append(line)
            return
        for metric in metrics:
            self._add_metric(metric)

    def _try_summary_line(self, line: str) -> bool:
        lower_line = line.lower()
        lacks_costs = lower_line.startswith(("total cost", "average cost")) and self.output.costs is None
        if lacks_costs or _UNSUPPORTED_LINE.match(lower_line):
            self.output.unsupported_lines.append(line)
            return True
        if prefix := next((prefix for prefix in ENTROPY_LINES if lower_line.startswith(prefix)), None):
            self._add_entropy_line(line, prefix)
            return True
        prefix = next((prefix for prefix in _SUMMARY_LINES if lower_line.startswith(prefix)), None)
        if prefix is None:
            return False
        title_length = len(f"{prefix}s" if lower_line.startswith(f"{prefix}s") else prefix)
        title = line[:title_length]
        texts = line[title_length:].replace("%", " ").lstrip(": ").split()
        if not _are_numbers(texts):
            raise InputError(f"Cannot parse the value in {quote_value(line)}. The line must be as Weka printed it.")
        all_names = _SUMMARY_LINES[prefix]
        has_only_percentage = len(texts) == 1 and "%" in line
        names = all_names[-1:] if has_only_percentage else all_names
        if self._section.find_value(names[0]) is not None:
            self._section = EvaluationSection()  # a second summary, without a heading
        for name, text in zip(names, texts, strict=False):
            self._add_metric(ReportedMetric(title if name == all_names[0] else f"{title} (%)", name, text))
        return True

    def _try_matrix_row(self, line: str) -> bool:
        if line.lower().endswith("classified as"):
            self._class_columns = []
            return True
        counts_text, bar, label_text = line.partition("|")
        label_match = _MATRIX_ROW_LABEL.fullmatch(label_text)
        texts = counts_text.split()
        if not bar or not label_match or not _are_numbers(texts):
            return False
        label = label_match[1]
        for column_index, text in enumerate(texts):
            title = f"Confusion matrix, {label}, column {column_index + 1}"
            self._add_metric(ReportedMetric(title, CONFUSION_CELL, text, label, column_index))
        return True

    def _try_class_header(self, line: str) -> bool:
        columns = _CLASS_COLUMN_TITLE.findall(line.lower())
        other_text = _CLASS_COLUMN_TITLE.sub("", line.lower()).replace("class", "").strip()
        if len(columns) < 2 or other_text:
            return False
        self._class_columns = columns
        self.output.has_old_layout |= "mcc" not in columns
        return True

    def _infer_class_columns(self, line: str, tokens: list[str], is_average: bool) -> list[str]:
        """Return the columns of a row whose header is missing, or [] if the line is not such a row."""
        if self._section.metrics and _COMPLETE_CLASS_ROW.match(line):
            return list(_CLASS_COLUMNS)
        layouts = (list(_CLASS_COLUMNS), _OLD_CLASS_COLUMNS)
        return next((columns for columns in layouts if is_average and len(columns) == len(tokens)), [])

    def _try_class_row(self, line: str) -> bool:
        is_average = line.lower().startswith(WEIGHTED_AVERAGE_LABEL.lower())
        tokens = (line[len(WEIGHTED_AVERAGE_LABEL) :] if is_average else line).split()
        columns = self._class_columns = self._class_columns or self._infer_class_columns(line, tokens, is_average)
        texts = tokens[: len(columns)]
        number_count = sum(_NUMBER.fullmatch(text) is not None for text in texts)
        if not columns or not (is_average or number_count > 2):
            return False
        label = WEIGHTED_AVERAGE_LABEL if is_average else " ".join(tokens[len(columns) :])
        if number_count < len(columns) or not label:
            raise InputError(f"Cannot parse the row {quote_value(line)}. It must be complete, or omitted.")
        for column, text in zip(columns, texts, strict=True):
            title = f"{column.upper() if column == 'mcc' else column}, {label}"
            self._add_metric(ReportedMetric(title, _CLASS_COLUMNS[column], text, label))
        return True


def _separate_runs(output: WekaOutput) -> list[WekaOutput]:
    """Return an output for each main evaluation. The sections before one are on its training rows."""
    if not output.sections:  # a model was loaded from a file, and then re-evaluated
        return [replace(output, sections=output.reevaluations[:1], reevaluations=output.reevaluations[1:])]
    groups: list[list[EvaluationSection]] = [[]]
    for section in output.sections:
        if groups[-1] and (groups[-1][-1].mode not in _TRAINING_MODES or len(groups[-1]) == _MAX_SECTION_COUNT):
            groups.append([])
        groups[-1].append(section)
    return [
        replace(output, sections=sections, reevaluations=output.reevaluations if sections is groups[-1] else [])
        for sections in groups
    ]


def parse_runs(text: str) -> list[WekaOutput]:
    """Parse the output of any number of classifier runs."""
    parser = _OutputParser()
    for line in text.removeprefix("\ufeff").splitlines():
        parser.parse_line(remove_quoting(line))
    outputs = [output for output in parser.outputs if output.sections or output.reevaluations]
    return [run for output in outputs for run in _separate_runs(output)]
