"""Compare Weka's NaiveBayes and J48 with their scikit-learn counterparts, on the same folds."""

from pathlib import Path

from sklearn.naive_bayes import GaussianNB
from sklearn.tree import DecisionTreeClassifier

import wekabridge as wb

data = wb.load(Path(__file__).parent.parent / "arff_data" / "diabetes.arff")
counterparts = {"NaiveBayes": GaussianNB(), "J48": DecisionTreeClassifier(min_samples_leaf=2, random_state=1)}

for classifier, estimator in counterparts.items():
    weka_result = wb.evaluate(classifier, data)
    sklearn_result = wb.evaluate(estimator, data)
    for result in (weka_result, sklearn_result):
        accuracy = result.summary().loc["mean", "accuracy"]
        print(f"{accuracy:.4f}  {result.name}")
    print(wb.significance(weka_result, sklearn_result), "\n")

print("Each metric of J48, from Weka and from the Python reference:")
print(weka_result.compare().round(4).to_string())
