"""Generation of the Python script and the shell command that reproduce a result. Every value is quoted.

Only this module and ``tabs/invocation.py`` write command-line options outside ``cli/``.
"""

from collections.abc import Mapping, Sequence

from wekabridge.data.costs import list_cost_entries
from wekabridge.data.origin import FilterStep, TargetStep
from wekabridge.data.state import DatasetState
from wekabridge.evaluation.task import Task
from wekabridge.java import operating_system
from wekabridge.learners.base import Learner
from wekabridge.learners.weka_learner import WekaLearner
from wekabridge.splits.names import OPTION_NAMES, SPLITTER_CLASS_NAMES

_NEGATABLE_OPTIONS = ("header", "target", "id_column", "classes")


def convert_to_arguments(options: Mapping[str, object]) -> list[str]:
    """Convert parameters to command-line options."""
    arguments = []
    for name, option_value in options.items():
        flag_name = name.replace("_", "-")
        values = option_value if isinstance(option_value, list | tuple) else [option_value]
        for value in values:
            if value is True:
                arguments.append(f"--{flag_name}")
            elif value is False and name in _NEGATABLE_OPTIONS:
                arguments.append(f"--no-{flag_name}")
            elif value is not False and value is not None:
                arguments += [f"--{flag_name}", str(value)]
    return arguments


def get_path(data: DatasetState, placeholder: str) -> str:
    """Return the path of `data` as an argument, or `placeholder` if it is not from a file."""
    path = data.origin.path or placeholder
    return f"./{path}" if path.startswith("-") else path


def get_data_options(data: DatasetState) -> dict[str, object] | None:
    """Return None for steps that the command line cannot express. It changes the target only after the last filter."""
    origin = data.origin
    if origin.has_unrecorded_steps or any(isinstance(step, TargetStep) for step in origin.steps[:-1]):
        return None
    final_targets = [step.target for step in origin.steps if isinstance(step, TargetStep)]
    return origin.load_arguments | {
        "preprocess": [step.command for step in origin.filter_steps],
        "then_target": final_targets,
    }


def _get_split_options(task: Task) -> dict[str, object] | None:
    """Return None for a splitter that the command line does not have."""
    if task.has_supplied_test_set:
        return {"test": get_path(task.test_set.rows, "TEST"), "prefiltered": task.test_set.rows.origin.is_prefiltered}
    names = [name for name, class_name in SPLITTER_CLASS_NAMES.items() if class_name == type(task.splitter).__name__]
    if not names:
        return None
    options = {OPTION_NAMES.get(name, name): value for name, value in vars(task.splitter).items()}
    if options.get("preserve_order"):
        del options["seed"], options["repeats"]
    return {"split": names[0], **options}


def format_command(
    command_name: str, tasks: Sequence[Task], learners: Sequence[Learner], extra_options: Mapping[str, object]
) -> str | None:
    """Return the command line for the platform's shell, or None if the run requires Python.

    It does for a scikit-learn learner or splitter, for data that was prepared in a way that has no option, and for
    datasets that were loaded with different options.
    """
    split_options = _get_split_options(tasks[0])
    data_options = get_data_options(tasks[0].data)
    have_equal_options = all(get_data_options(task.data) == data_options for task in tasks)
    are_weka_learners = all(isinstance(learner, WekaLearner) for learner in learners)
    is_test_reproducible = not tasks[0].has_supplied_test_set or not tasks[0].test_set.rows.origin.steps
    if not is_test_reproducible or tasks[0].subsample:
        return None
    if split_options is None or data_options is None or not have_equal_options or not are_weka_learners:
        return None
    if command_name == "evaluate" and split_options.get("repeats") == 1:
        del split_options["repeats"]  # it is that command's default
    arguments = ["wekabridge", command_name, *(get_path(task.data, "DATA") for task in tasks)]
    arguments += convert_to_arguments(data_options)
    for learner in learners:
        arguments += ["-c", learner.command]
    if tasks[0].costs is not None:
        for (actual, predicted), cost in list_cost_entries(tasks[0].costs, tasks[0].target.values).items():
            arguments += ["--cost", actual, predicted, repr(cost)]
    if tasks[0].threshold is not None:
        class_index, threshold = tasks[0].threshold
        positive = tasks[0].target.values[class_index]
        if extra_options.get("positive", positive) != positive or "average" in extra_options:
            return None
        extra_options = {**extra_options, "threshold": threshold, "positive": positive}
    allows_leakage = any(task.leaks for task in tasks)
    arguments += convert_to_arguments({**split_options, "allow_leakage": allows_leakage, **extra_options})
    return operating_system.join_command(arguments)


def format_load_lines(variable: str, data: DatasetState, placeholder: str) -> list[str]:
    """Return the Python statements that load and filter `data`."""
    origin = data.origin
    load_arguments = [repr(get_path(data, placeholder))]
    load_arguments += [f"{name}={value!r}" for name, value in origin.load_arguments.items()]
    lines = [f"{variable} = wb.load({', '.join(load_arguments)})"]
    if origin.has_unrecorded_steps:
        lines.append("# Repeat here any later wb.load call on this data, such as one with weights=.")
    for step in origin.steps:
        if isinstance(step, FilterStep):
            lines.append(f"{variable} = {variable}.apply_filter({step.command!r})")
        else:
            lines.append(f"{variable} = {variable}.with_target({step.target!r})")
    return lines


def format_test_source(rows: DatasetState) -> tuple[list[str], str]:
    """Return any statements that prepare a test set, and the expression for it."""
    if rows.origin.steps:
        expression = "wb.load(test_data, prefiltered=True)" if rows.origin.is_prefiltered else "test_data"
        return format_load_lines("test_data", rows, "TEST"), expression
    path = repr(get_path(rows, "TEST"))
    return [], f"wb.load({path}, target=False, prefiltered=True)" if rows.origin.is_prefiltered else path


def format_script(task: Task, learner: Learner) -> str:
    """Return a Python script that prints the Explorer's report."""
    lines = ["import wekabridge as wb", "", *format_load_lines("data", task.data, "DATA")]
    if task.has_supplied_test_set:
        test_lines, test_expression = format_test_source(task.test_set.rows)
        lines += test_lines
        test_argument = f"test={test_expression}"
    else:
        test_argument = f"split=wb.{task.splitter!r}"
    if task.costs is not None:
        test_argument += f", costs={list_cost_entries(task.costs, task.target.values)!r}"
    if task.leaks:
        test_argument += ", allow_leakage=True"
    lines += [f"result = wb.evaluate({learner.command!r}, data, {test_argument})", "print(result.weka_report())"]
    return "\n".join(lines) + "\n"
