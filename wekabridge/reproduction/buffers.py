"""A saved buffer, which can have runs from any of the Explorer's tabs, and the arguments that they require."""

from collections.abc import Sequence

from wekabridge import validation
from wekabridge.errors import InputError
from wekabridge.reproduction import run_settings, tab_runs
from wekabridge.reproduction.parser import parse_runs
from wekabridge.reproduction.search import SearchOptions
from wekabridge.reproduction.tab_output import TabOutput, parse_tab_output, split_runs
from wekabridge.reproduction.weka_output import EvaluationMode, WekaOutput


def parse_buffer(text: str) -> list[WekaOutput | TabOutput]:
    """Parse the output of one or more runs."""
    if not isinstance(text, str):
        raise InputError("text must be Weka's output as a str. Read the file first, as in Path(name).read_text().")
    if len(text) > validation.MAX_WEKA_OUTPUT_LENGTH:
        raise InputError(
            f"The output exceeds the limit of {validation.MAX_WEKA_OUTPUT_LENGTH:,} characters. Omit the model's text."
        )
    outputs: list[WekaOutput | TabOutput] = []
    for part in split_runs(text):
        tab_output = parse_tab_output(part)
        outputs += [tab_output] if tab_output else parse_runs(part)
    if not outputs:
        raise InputError(
            "The output has no metric to compare. Include Weka's summary, confusion matrix, clusters, rules or "
            "selected attributes."
        )
    reevaluation_count = sum(len(output.reevaluations) for output in outputs if isinstance(output, WekaOutput))
    if len(outputs) + reevaluation_count > validation.MAX_REPRODUCED_RUN_COUNT:
        raise InputError(
            f"The output exceeds the limit of {validation.MAX_REPRODUCED_RUN_COUNT} evaluations. Pass a part of it."
        )
    return outputs


def _find_mode_number(output: WekaOutput | TabOutput, mode: EvaluationMode) -> float | None:
    """Return the number of folds or the percentage, 0 if the output does not state it, and None for another mode."""
    if isinstance(output, WekaOutput):
        return run_settings.find_reported_number(output) or 0 if run_settings.infer_mode(output) == mode else None
    is_split = mode == EvaluationMode.TEST_SPLIT
    return tab_runs.find_train_percent(output) if is_split else tab_runs.find_fold_count(output)


def _requires_test_set(output: WekaOutput | TabOutput) -> bool:
    if isinstance(output, WekaOutput):
        return run_settings.infer_mode(output) == EvaluationMode.TEST_SET
    return tab_runs.requires_test_set(output)


def check_arguments(outputs: Sequence[WekaOutput | TabOutput], options: SearchOptions) -> None:
    """Raise InputError for an argument of `wb.reproduce` that the test modes require, or that they would all ignore."""
    requires_test_set = any(map(_requires_test_set, outputs))
    has_reevaluations = any(isinstance(output, WekaOutput) and output.reevaluations for output in outputs)
    if requires_test_set and not options.tests:
        raise InputError("The output is from a supplied test set. Pass that data too, with test=.")
    if options.tests and not requires_test_set and not has_reevaluations:
        raise InputError("The output is not from a supplied test set, so test= does not apply. Omit it.")
    specified_folds = None if options.folds == run_settings.DEFAULT_FOLD_COUNT else options.folds
    arguments = (
        ("folds", specified_folds, EvaluationMode.CROSS_VALIDATION),
        ("percent", options.percent, EvaluationMode.TEST_SPLIT),
    )
    for name, value, mode in arguments:
        reported_numbers = {_find_mode_number(output, mode) for output in outputs}
        if value is not None and not reported_numbers & {0, value}:
            raise InputError(f"{name}={value:g} contradicts the output's test mode. Omit it.")
