"""The report on a file of predictions, in Weka's and scikit-learn's conventions. It needs no Java."""

from wekabridge import metrics
from wekabridge.io.prediction_files import LabelPairs
from wekabridge.metrics import registry
from wekabridge.rendering.formatting import format_number
from wekabridge.rendering.records import Record
from wekabridge.rendering.report import Block, Heading, Report, TextTable

_CONVENTION_TITLES = {"weka": "Weka's convention", "sklearn": "scikit-learn's convention"}
_DEFAULT_SPECS = [registry.METRICS[name] for name in registry.list_default_metrics("nominal")]
_PER_CLASS_SPECS = [spec for spec in _DEFAULT_SPECS if spec.is_per_class]
_OVERALL_NAMES = sorted(spec.name for spec in _DEFAULT_SPECS if not spec.is_per_class)


def _build_convention_document(scores: metrics.Scores) -> Record:
    methods = {spec.name: getattr(scores, spec.name) for spec in _PER_CLASS_SPECS}
    classes = {}
    for label in scores.labels:
        values = {name: method(positive=label) for name, method in methods.items()}
        classes[label] = values | {"support": scores.confusion.actual_weights[label]}
    averages = {average: {name: method(average) for name, method in methods.items()} for average in registry.AVERAGES}
    return {"classes": classes, "averages": averages, **{name: getattr(scores, name) for name in _OVERALL_NAMES}}


def build_document(pairs: LabelPairs) -> dict[str, Record]:
    """Return the metrics in each convention, as a JSON document."""
    return {
        convention: _build_convention_document(metrics.score(pairs.actual, pairs.predicted, convention=convention))
        for convention in _CONVENTION_TITLES
    }


def build_records(document: dict[str, Record]) -> list[Record]:
    """Flatten `document` to a record for each class and each average."""
    return [
        {"convention": convention, "kind": kind, "name": name, **values}
        for convention, section in document.items()
        for kind, key in (("class", "classes"), ("average", "averages"))
        for name, values in section[key].items()
    ]


def _format_row(name: str, values: Record) -> list[str]:
    support = f"{values['support']:.10g}" if "support" in values else ""
    return [name, *(format_number(values[spec.name]) for spec in _PER_CLASS_SPECS), support]


def build_report(document: dict[str, Record]) -> Report:
    """Return a table for each convention in `document`."""
    header = ["class", *(spec.title for spec in _PER_CLASS_SPECS), "support"]
    blocks: list[Block] = []
    for convention, section in document.items():
        rows = [_format_row(label, values) for label, values in section["classes"].items()]
        footer = [_format_row(average, values) for average, values in section["averages"].items()]
        overall_text = ", ".join(f"{name} {format_number(section[name])}" for name in _OVERALL_NAMES)
        blocks += [Heading(_CONVENTION_TITLES[convention]), TextTable(header, rows, footer), overall_text]
    return Report(blocks)
