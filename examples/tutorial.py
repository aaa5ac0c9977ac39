"""The tutorial's begin/end loop: precision, recall, F-measure and error for each fold, and their means."""

from pathlib import Path

import wekabridge as wb

data = wb.load(Path(__file__).parent.parent / "arff_data" / "diabetes.arff")
metrics = ["precision", "recall", "f_measure", "error"]

for classifier in ("NaiveBayes", "J48"):
    result = wb.evaluate(classifier, data, split=wb.Tutorial(10))
    print(f"\n{classifier}, class tested_positive")
    print(result.folds(positive="tested_positive", metrics=metrics).round(4).to_string(index=False))
    print(result.summary(positive="tested_positive", metrics=metrics).round(4))
    print("Cross-check:", result.check)

print("\nRows that the loop never tests:", result.untested_rows)
