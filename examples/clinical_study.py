"""Five classifiers on imbalanced clinical data, with costs, tuning, confidence intervals and a LaTeX table."""

from pathlib import Path

from sklearn.model_selection import GridSearchCV

import wekabridge as wb

data = wb.load(Path(__file__).parent.parent / "arff_data" / "diabetes.arff")
positive = "tested_positive"
costs = {(positive, "tested_negative"): 4}  # a missed case costs as much as four false alarms
learners = {
    "Naive Bayes": "NaiveBayes",
    "Logistic": "Logistic",
    "Random forest": "RandomForest -I 20",
    "J48, tuned": GridSearchCV(wb.WekaClassifier("J48"), {"minNumObj": [2, 10, 30]}, scoring="roc_auc", cv=3),
    "J48, with costs": wb.CostSensitive("J48", costs),
}
study = wb.experiment(learners, {"diabetes": data}, split=10, costs=costs)
metrics = ["sensitivity", "specificity", "npv", "roc_auc", "brier_score", "average_cost"]
print(study.summary(metrics, positive=positive).round(3).to_string())
study.save_summary("table.tex", metrics, positive=positive, confidence_level=0.95)

result = study["diabetes", "Logistic"]
wb.plot.calibration(result, positive).figure.savefig("calibration.png")
print(result.with_threshold(0.2, positive).summary(positive=positive, metrics=metrics, confidence_level=0.95))
