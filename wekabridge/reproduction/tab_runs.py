"""The runs that may have produced a tab's output, on one variant of the data."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple, TypeAlias

from wekabridge.association.result import AssociationRules
from wekabridge.association.runner import run_associator
from wekabridge.association.view import RulesView
from wekabridge.attribute_selection import runner as selection_runner
from wekabridge.attribute_selection import task as selection_task
from wekabridge.attribute_selection.result import AttributeSelection
from wekabridge.attribute_selection.view import SelectionView
from wekabridge.clustering import task as clustering_task
from wekabridge.clustering.result import Clustering
from wekabridge.clustering.runner import run_clusterer
from wekabridge.clustering.view import ClusteringView
from wekabridge.data.state import DatasetState
from wekabridge.name_matching import match_names
from wekabridge.reproduction import tab_schemes
from wekabridge.reproduction.search import SearchOptions
from wekabridge.reproduction.tab_output import TabOutput
from wekabridge.reproduction.weka_output import normalize_whitespace
from wekabridge.splits.seeded import Stratified
from wekabridge.tabs.result import TabResult
from wekabridge.weka.class_lookup import CLUSTERERS
from wekabridge.weka.options import override_options
from wekabridge.weka.schemes import Scheme, parse_scheme

_MAX_TARGET_COUNT = 5
_DEFAULT_TRAIN_PERCENT = 66


class TabAttempt(NamedTuple):
    """A run, Weka's text for it, and the seed of its folds or of its clusterer."""

    result: TabResult
    text: str
    seed: int | None = None


# Runs with the given seed, or with the reported or default one for None.
SeededRun: TypeAlias = Callable[[int | None], TabAttempt]


def requires_test_set(output: TabOutput) -> bool:
    """Return whether a clusterer was evaluated on a supplied test set."""
    has_test_heading = output.find_group(r"(=+ (?:Evaluation on test set|Clustering stats for testing))") is not None
    return output.tab == "Cluster" and (has_test_heading or "supplied" in output.get_information("test mode"))


def find_train_percent(output: TabOutput) -> int | None:
    """Return the percentage of a clusterer's split, 0 if the output does not state it, and None for another mode."""
    if match := re.search(r"split (\d{1,2})", output.get_information("test mode")):
        return int(match[1])
    return 0 if output.find_group("(=+ Model and evaluation on test split)") else None


def find_fold_count(output: TabOutput) -> int | None:
    """Return the number of a selection's folds, 0 if the output does not state it, and None for another mode."""
    match = re.match(r"(\d{1,6})-fold", output.get_information("evaluation mode"))
    if count := match[1] if match else output.find_group(r"=+ Attribute selection (\d{1,6}) fold"):
        return int(count)
    return 0 if output.find_group(r"(average merit|number of folds \()") else None


def find_fold_seed(output: TabOutput) -> int | None:
    """Return the seed in the heading of a cross-validated selection."""
    seed = output.find_group(r"=+ Attribute selection .* seed: (-?\d{1,10})")
    return None if seed is None else int(seed)


def _find_columns(reported_names: list[str], data: DatasetState) -> list[str]:
    names_by_text = {normalize_whitespace(name): name for name in data.names}
    return [names_by_text[name] for name in match_names(reported_names, list(names_by_text)) if name in names_by_text]


def _list_unmentioned_names(output: TabOutput, data: DatasetState) -> list[str]:
    """Return the columns whose name neither starts nor ends a line."""
    fragments = set()
    for words in map(str.split, output.lines):
        for count in range(1, min(len(words), 8) + 1):
            fragments |= {" ".join(words[:count]), " ".join(words[-count:])}
    return [name for name in data.names if normalize_whitespace(name) not in fragments]


def _run_clusterer(
    scheme: Scheme, create_task: Callable[[], clustering_task.ClusteringTask], seed: int | None
) -> TabAttempt:
    if seed is not None:
        scheme = parse_scheme(override_options(scheme.command, {"S": seed}), CLUSTERERS)
    result = Clustering(ClusteringView(run_clusterer(scheme, create_task(), progress=False)))
    seed_match = re.search(r"-S (-?\d+)", scheme.options)
    return TabAttempt(result, result.weka_report(), int(seed_match[1]) if seed_match else None)


def _iter_cluster_runs(
    output: TabOutput, scheme: Scheme, data: DatasetState, options: SearchOptions
) -> Iterator[SeededRun]:
    class_names = _find_columns([output.find_group("Class attribute: (.*)") or ""], data)
    if not class_names and "Classes to clusters" in output.get_information("test mode"):
        class_names = _find_columns(output.ignored_names, data)[-1:]
    ignored_lists = [_find_columns(output.ignored_names, data)]
    if not any(name for name in output.header.attribute_names if not name.startswith("[list of")):
        ignored_lists += [_list_unmentioned_names(output, data), data.names[-1:]]  # the output has no list
    percent = find_train_percent(output)
    if percent == 0:
        percent = int(options.percent or _DEFAULT_TRAIN_PERCENT)
    for ignored_names in dict.fromkeys(map(tuple, ignored_lists)):
        ignore = [name for name in ignored_names if name not in class_names]
        for test in options.tests if requires_test_set(output) else [None]:
            # The Explorer never filters a test set.
            for is_prefiltered in [True, False] if test is not None and "weka.filters." in data.relation else [False]:
                arguments = (data, ignore, class_names[0] if class_names else None, percent, test, is_prefiltered)
                yield partial(_run_clusterer, scheme, partial(clustering_task.create_task, *arguments))


def _run_selection(
    output: TabOutput, evaluator: Scheme, data: DatasetState, default_folds: int, seed: int | None
) -> TabAttempt:
    fold_count, reported_seed = find_fold_count(output), find_fold_seed(output)
    if seed is None:
        seed = 1 if reported_seed is None else reported_seed
    splitter = None if fold_count is None else Stratified(fold_count or default_folds, seed)
    task = selection_task.create_task(evaluator, tab_schemes.create_search(output), data, splitter)
    result = AttributeSelection(SelectionView(selection_runner.run_selection(task, None, progress=False)))
    text = result.weka_report()
    if splitter and output.find_group("(Selected attributes)"):  # the command line prints both modes
        text += selection_runner.search_all_rows(replace(task, splitter=None), progress=False).text
    return TabAttempt(result, text, seed if splitter else None)


def _list_selection_targets(output: TabOutput, data: DatasetState) -> list[int | None]:
    if names := _find_columns([output.find_group(r".*Class \(\w+\): \d+ (.*)\):$") or ""], data):
        return [data.names.index(names[0])]
    unmentioned_indices = [
        data.names.index(name) for name in _list_unmentioned_names(output, data)[-_MAX_TARGET_COUNT:]
    ]
    return list(dict.fromkeys([*unmentioned_indices[::-1], data.column_count - 1, None]))


def _run_associator(scheme: Scheme, data: DatasetState, seed: int | None) -> TabAttempt:
    # The Explorer sets no class. The last column as the target gives the same rules in the generated script.
    rows = data if data.target_index in (None, data.column_count - 1) else data.replace_target(None)
    result = AssociationRules(RulesView(run_associator(scheme, rows, progress=False)))
    return TabAttempt(result, result.weka_report())


def iter_runs(output: TabOutput, scheme: Scheme, data: DatasetState, options: SearchOptions) -> Iterator[SeededRun]:
    """Yield a function for each setting that the output leaves open, starting with the most probable."""
    if output.tab == "Cluster":
        yield from _iter_cluster_runs(output, scheme, data, options)
    elif output.tab == "Associate":
        yield partial(_run_associator, scheme, data)
    else:
        for target_index in _list_selection_targets(output, data):
            yield partial(_run_selection, output, scheme, data.replace_target(target_index), options.folds)
