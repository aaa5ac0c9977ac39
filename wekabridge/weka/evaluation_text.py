"""The text of Weka's Evaluation: the summary, the accuracy by class and the confusion matrix."""

import re
from collections.abc import Sequence

import numpy as np

from wekabridge.java.classes import JavaObject, get_class
from wekabridge.schema import Attribute, FloatArray, FoldPredictions
from wekabridge.weka.evaluation import FoldSubset, run_evaluations

_AREA_WIDTH = 10


def _format_areas(areas: FloatArray) -> list[str]:
    """Java rounds a tie up, and Python to the even digit."""
    format_text = get_class("java.lang.String").format
    texts = ["?" if np.isnan(area) else str(format_text("%.3f", area)) for area in areas.tolist()]
    return [text.ljust(_AREA_WIDTH) for text in texts]


def _format_class_details(evaluation: JavaObject, areas: FloatArray) -> str:
    """The Evaluation has no stored predictions, because it would build each class's curve four times."""
    text = str(evaluation.toClassDetailsString())
    header = next(line for line in text.split("\n") if "ROC Area" in line)
    undefined_areas = re.escape("?".ljust(_AREA_WIDTH) * 2)
    area_texts = ("".join(_format_areas(row)) for row in areas)
    pattern = f"^(.{{{header.index('ROC Area')}}}){undefined_areas}"
    return re.sub(pattern, lambda match: match[1] + next(area_texts), text, flags=re.MULTILINE)


def _merge_summaries(label_text: str, probability_text: str) -> str:
    """Take the values that depend on the probabilities from the second text, and all others from the first."""
    line_pairs = zip(label_text.split("\n"), probability_text.split("\n"), strict=True)
    return "\n".join(other_line if " error " in line else line for line, other_line in line_pairs)


def format_evaluation(
    target: Attribute,
    predictions: Sequence[FoldPredictions],
    subset: FoldSubset,
    priors: FloatArray | None,
    areas: FloatArray,
    costs: FloatArray | None = None,
    has_threshold: bool = False,
) -> str:
    """Return the Explorer's text. `areas` has the ROC and the PRC area of each class, and then their averages."""

    def run_evaluation(use_decisions: bool) -> JavaObject:
        [evaluation] = run_evaluations(
            target, predictions, [subset], priors=priors, use_decisions=use_decisions, costs=costs
        )
        if priors is None:
            evaluation.useNoPriors()
        return evaluation

    evaluation = run_evaluation(use_decisions=has_threshold)
    summary = str(evaluation.toSummaryString(False))
    if has_threshold:
        summary = _merge_summaries(summary, str(run_evaluation(use_decisions=False).toSummaryString(False)))
    if target.kind != "nominal":
        return f"{summary}\n"
    return f"{summary}\n{_format_class_details(evaluation, areas)}\n{evaluation.toMatrixString()}\n"
