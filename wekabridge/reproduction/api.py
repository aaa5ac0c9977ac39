"""`wb.reproduce`."""

import os
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from wekabridge.data.dataset import Dataset
from wekabridge.data.loading import DataSource
from wekabridge.data.state import DatasetState
from wekabridge.errors import LearnerError, UnknownSchemeError
from wekabridge.learners.conversion import LearnerLike
from wekabridge.reproduction import run_settings
from wekabridge.reproduction.buffers import check_arguments, parse_buffer
from wekabridge.reproduction.candidates import iter_training_variants, read_training_data
from wekabridge.reproduction.comparison import compare_main_section, compare_reevaluations
from wekabridge.reproduction.outcome import Outcome, combine_outcomes
from wekabridge.reproduction.search import SearchOptions, VariantSearch, search_variants
from wekabridge.reproduction.tab_output import TabOutput
from wekabridge.reproduction.tab_search import reproduce_tab_run
from wekabridge.reproduction.weka_output import WekaOutput
from wekabridge.validation import check_integer


def _list_test_sets(test: "DataSource | Sequence[DataSource] | None") -> list[DataSource]:
    if test is None:
        return []
    is_list_of_sources = isinstance(test, list) and all(
        isinstance(item, str | os.PathLike | Dataset) or hasattr(item, "columns") for item in test
    )
    return list(test) if is_list_of_sources else [test]  # type: ignore[arg-type]


def _reproduce_classifier_run(
    output: WekaOutput, loaded_datasets: list[DatasetState], classifier: "LearnerLike | None", options: SearchOptions
) -> list[Outcome] | LearnerError:
    """Return the outcome of the run followed by those of its re-evaluations, or the reason why it cannot run."""
    variants = iter_training_variants(output, loaded_datasets)
    try:
        learner = run_settings.create_learner(output, classifier)
        first_variant = next(variants)
    except LearnerError as error:
        return error
    searches = (VariantSearch(output, learner, variant, options) for variant in chain([first_variant], variants))
    search, attempt = search_variants(searches)
    outcome = compare_main_section(search, attempt, options.max_seed)
    reevaluation_outcomes, notes = compare_reevaluations(search, attempt, options)
    return [replace(outcome, notes=outcome.notes + notes), *reevaluation_outcomes]


def _reproduce_run(
    output: WekaOutput | TabOutput,
    loaded_datasets: list[DatasetState],
    classifier: "LearnerLike | None",
    options: SearchOptions,
) -> list[Outcome]:
    if isinstance(output, WekaOutput):
        outcomes = _reproduce_classifier_run(output, loaded_datasets, classifier, options)
    else:
        outcomes = reproduce_tab_run(output, loaded_datasets, classifier, options)
    if isinstance(outcomes, UnknownSchemeError):
        return [Outcome(None, 0, causes=[f"A scheme from a package that is not loaded: {outcomes}"])]
    if not isinstance(outcomes, LearnerError):
        return outcomes
    if classifier is not None:
        raise outcomes
    return [Outcome(None, 0, causes=[f"Options that cannot be parsed, perhaps from an older Weka: {outcomes}"])]


def reproduce(
    text: str,
    data: DataSource,
    test: "DataSource | Sequence[DataSource] | None" = None,
    classifier: "LearnerLike | None" = None,
    *,
    max_seed: int = 100,
    folds: int = 10,
    percent: float | None = None,
    progress: bool | None = None,
) -> Outcome:
    """Run saved Explorer or command-line output again, and compare every value at the printed precision.

    Parameters
    ----------
    text : str
        Weka's output, whole or in part, of one or more runs from any of the four learning tabs.
        It is treated as untrusted.
    data : Dataset or any source that `wb.load` accepts
        The data. Filters that the output's relation names are applied to it. A CSV file is also read as the Explorer
        reads it.
    test : Dataset, any source that `wb.load` accepts, or a list of them, optional
        The test sets of the output's evaluations and re-evaluations on supplied data, in any order.
    classifier : str or learner, optional
        The classifier, clusterer, associator or evaluator, instead of the output's.
        A bare name is combined with an ``Options:`` line.
    max_seed : int, default=100
        The seeds from 1 to this value are tried.
    folds : int, default=10
        The number of folds, if the output does not state it.
    percent : float, optional
        The training percentage, if the output does not state it. The default is inferred from the test size.
    progress : bool, optional
        Whether to show a progress bar, as for `wb.evaluate`.

    Returns
    -------
    Outcome
        With ``matches``, ``seed``, ``differences``, ``causes``, ``script``, ``command``, ``result``,
        ``leak_free_result`` and ``sections``.

    Raises
    ------
    InputError
        If the output has no metric, or its scheme is not on the allow-list.

    Examples
    --------
    >>> summary = "Correctly Classified Instances   144   96 %"
    >>> wb.reproduce(summary, "arff_data/iris.arff", classifier="J48").matches
    True
    """
    check_integer("max_seed", max_seed, 1)
    outputs = parse_buffer(text)
    options = SearchOptions(_list_test_sets(test), max_seed, folds, percent, progress)
    check_arguments(outputs, options)
    loaded_datasets = read_training_data(data)
    sections = []
    for number, output in enumerate(outputs, start=1):
        for outcome in _reproduce_run(output, loaded_datasets, classifier, options):
            sections.append(replace(outcome, title=", ".join(filter(None, [f"Run {number}", outcome.title]))))
    return combine_outcomes(sections)
