"""The summary of a model: its scheme, header and filters."""

from wekabridge.clustering.state import ClustererState
from wekabridge.data.filter_effects import list_descriptions
from wekabridge.messages import format_list
from wekabridge.models.state import ModelState
from wekabridge.rendering.records import Record
from wekabridge.rendering.report import Block, CodeBlock, Heading, Report, TextTable

_MAX_TABLE_ROWS = 100


def summarize_model(model: ModelState | ClustererState) -> Record:
    """Return the summary as a JSON document. The header's fields are None if the file has no header."""
    training = model.optional_training
    if training is None:
        return {"scheme": model.command, "relation": None, "class": None, "attributes": None, "filters": None}
    header = training.raw_header
    filters = [
        {"name": class_name + options.rstrip("-"), "is_fitted": False}
        for class_name, options in list_descriptions(header.relation)
    ]
    filters += [{"name": fitted.class_name, "is_fitted": True} for fitted in training.fitted_filters]
    return {
        "scheme": model.command,
        "relation": header.relation,
        "class": training.header.target.name if training.header.target else None,
        "attributes": [
            {"name": item.name, "type": item.kind, "labels": list(item.values)} for item in header.attributes
        ],
        "filters": filters,
    }


def build_model_report(model: ModelState | ClustererState) -> Report:
    """Return the summary as a report."""
    summary = summarize_model(model)
    blocks: list[Block] = [Heading("Scheme"), CodeBlock(summary["scheme"]), Heading("Header")]
    if summary["attributes"] is None:
        return Report([*blocks, "The file has no header."])
    rows = [[item["name"], item["type"], format_list(item["labels"], 4)] for item in summary["attributes"]]
    blocks += [
        f"Relation: {summary['relation'].partition('-weka.filters.')[0]}",
        f"{len(rows):,} attributes." + (f" Class: {summary['class']}." if summary["class"] else ""),
        TextTable(["attribute", "type", "labels"], rows[:_MAX_TABLE_ROWS], [], 3),
    ]
    if len(rows) > _MAX_TABLE_ROWS:
        blocks.append(f"Only the first {_MAX_TABLE_ROWS} are listed.")
    blocks.append(Heading("Filters"))
    for item in summary["filters"]:
        state = "fitted, and applied to new rows" if item["is_fitted"] else "applied before training, and not stored"
        blocks.append(f"{item['name']} ({state})")
    return Report(blocks if summary["filters"] else [*blocks, "None outside the scheme."])
