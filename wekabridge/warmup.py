"""The background process that builds the class archive: ``python -m wekabridge.warmup BUILD_DIRECTORY``."""

import os
import sys
from pathlib import Path

from wekabridge.association.api import mine_rules
from wekabridge.attribute_selection.api import select_attributes
from wekabridge.clustering.api import find_clusters
from wekabridge.data.loading import load
from wekabridge.evaluation.api import significance
from wekabridge.inference.evaluate import evaluate
from wekabridge.java import class_archive, runtime
from wekabridge.splits.seeded import Stratified
from wekabridge.text.commands import naive_bayes

_LEARNERS = ("J48", "NaiveBayes", "RandomForest -I 2", "IBk", "SMO", "Logistic", "OneR")
_SAMPLE_HEADER = """@relation sample
@attribute number real
@attribute category {p,q}
@attribute text string
@attribute class {no,yes}
@data
"""


def _write_sample(path: Path) -> None:
    rows = []
    for index in range(20):
        category = "p" if index % 2 else "q"
        label = "yes" if index >= 10 else "no"
        rows.append(f"{index}.5,{category},'word {index % 3}',{label}\n")
    path.write_text(_SAMPLE_HEADER + "".join(rows), encoding="utf-8")


def run_workload(build_directory: Path) -> None:
    """Load the classes that typical jobs use, and print the class path."""
    sample_path = build_directory / "sample.arff"
    _write_sample(sample_path)
    documents = load(sample_path)
    evaluate(naive_bayes(), documents.apply_filter("Remove -R 1-2"), Stratified(2))
    data = documents.apply_filter("Remove -R 3")
    results = [evaluate(learner, data, Stratified(2)) for learner in _LEARNERS]
    significance(results[0], results[1])
    results[0].weka_report()
    find_clusters("SimpleKMeans", data, target="class").weka_report()
    mine_rules("Apriori", data.apply_filter("Remove -R 1"))
    select_attributes("InfoGainAttributeEval", data, split=2)
    select_attributes("CfsSubsetEval", data)
    print(runtime.get_system_property("java.class.path"))


def main() -> None:
    build_directory = Path(sys.argv[1])
    if class_archive.CLASS_LIST_VARIABLE in os.environ:
        run_workload(build_directory)
    else:
        workload_command = [sys.executable, "-B", "-m", "wekabridge.warmup", str(build_directory)]
        class_archive.build_archive(build_directory, workload_command)


if __name__ == "__main__":
    main()
