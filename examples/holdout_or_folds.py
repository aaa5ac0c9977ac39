"""Compare ten random splits with ten cross-validations. The second estimate varies far less between seeds."""

from pathlib import Path

import wekabridge as wb

data = wb.load(Path(__file__).parent.parent / "arff_data" / "diabetes.arff")

for splitter in (wb.Holdout(70, repeats=10), wb.Stratified(10, repeats=10)):
    result = wb.evaluate("J48", data, split=splitter)
    percent_correct = 100 * result.repeats()["accuracy"]
    print(splitter.describe())
    print("  by seed:", *percent_correct.round(1))
    print(f"  mean {percent_correct.mean():.2f}, standard deviation {percent_correct.std(ddof=0):.2f} (population)")
