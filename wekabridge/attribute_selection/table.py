"""The table of a selection, with a row per attribute, and Weka's text for its folds."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wekabridge.attribute_selection.runner import SelectionRun
from wekabridge.schema import FloatArray, IndexArray
from wekabridge.splits.seeded import Stratified
from wekabridge.weka.statistics import format_decimal, sort_indices


class SelectionTable(NamedTuple):
    """The attributes from the best to the worst, and a column of values for each statistic."""

    indices: list[int]
    names: list[str]
    columns: dict[str, NDArray[np.generic]]


def _summarize_folds(values: FloatArray) -> tuple[FloatArray, FloatArray]:
    """Return each column's mean and population standard deviation, with Weka's formula and order of operations."""
    fold_count = len(values)
    means = values.cumsum(axis=0)[-1] / fold_count
    variances = ((values * values).cumsum(axis=0)[-1] - means * means * fold_count) / fold_count
    return means, np.sqrt(np.maximum(variances, 0))


def _tabulate_rankings(run: SelectionRun) -> tuple[list[int], dict[str, NDArray[np.generic]]]:
    merits = np.zeros((len(run.outputs), len(run.names)))
    ranks = merits.copy()
    for fold_index, output in enumerate(run.outputs):
        assert output.ranking is not None
        indices = output.ranking[:, 0].astype(int)
        merits[fold_index, indices] = output.ranking[:, 1]
        ranks[fold_index, indices] = np.arange(len(indices)) + 1
    (merit, merit_std), (rank, rank_std) = _summarize_folds(merits), _summarize_folds(ranks)
    order = [index for index in sort_indices(rank) if rank[index]]  # the target has no rank
    if run.task.splitter:
        return order, {"merit": merit, "merit_std": merit_std, "rank": rank, "rank_std": rank_std}
    return order, {"merit": merit, "rank": rank.astype(int), "selected": _count_selections(run) > 0}


def _count_selections(run: SelectionRun) -> IndexArray:
    counts = np.zeros(len(run.names), np.intp)
    for output in run.outputs:
        counts[output.selected_indices] += 1
    return counts


def _tabulate_subsets(run: SelectionRun) -> tuple[list[int], dict[str, NDArray[np.generic]]]:
    counts = _count_selections(run)
    order = [index for index in np.argsort(-counts, kind="stable").tolist() if index != run.task.data.target_index]
    if run.task.splitter:
        return order, {"count": counts, "fraction": counts / len(run.outputs)}
    return order, {"count": counts, "selected": counts > 0}


def tabulate_selection(run: SelectionRun) -> SelectionTable:
    """Return the merits and ranks, or for a search that does not rank, how often each attribute was selected."""
    order, columns = _tabulate_subsets(run) if run.outputs[0].ranking is None else _tabulate_rankings(run)
    names = [run.names[index] for index in order]
    return SelectionTable(order, names, {name: values[order] for name, values in columns.items()})


def format_fold_table(run: SelectionRun, splitter: Stratified, table: SelectionTable) -> str:
    """Return the Explorer's text. Weka's own method requires the folds to run in sequence."""
    is_stratified = run.task.traits.is_supervised and run.task.data.has_nominal_target
    mode = f"{splitter.n_splits} fold cross-validation {'(stratified), ' if is_stratified else ''}"
    lines = ["", "", f"=== Attribute selection {mode}seed: {splitter.seed} ===", ""]
    width = int(math.log(len(run.names)) + 1)
    rows = zip(table.indices, table.names, *(values.tolist() for values in table.columns.values()), strict=True)
    if "merit" in table.columns:
        lines.append("average merit      average rank  attribute")
        for index, name, merit, merit_std, rank, rank_std in rows:
            merit_text = f"{format_decimal(merit, 6, 3)} +-{format_decimal(merit_std, 6, 3)}"
            rank_text = f"{format_decimal(rank, width + 2, 1)} +-{format_decimal(rank_std, 5, 2)}"
            lines.append(f"{merit_text}   {rank_text}  {index + 1:>{width}} {name}")
    else:
        lines.append("number of folds (%)  attribute")
        for index, name, count, fraction in sorted(rows):
            lines.append(f"{count:>12}({format_decimal(fraction * 100, 3, 0)} %)  {index + 1:>{width}} {name}")
    return "\n".join(lines) + "\n"
