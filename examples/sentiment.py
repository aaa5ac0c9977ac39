"""Sentiment analysis. Usage: sentiment.py [TRAIN.csv HELDOUT.csv LATER.csv LEXICON.txt]

The CSV files have `label,text` rows and no header. The default files are a small model-written sample.
"""

import sys
from pathlib import Path

import wekabridge as wb

DATA_DIRECTORY = Path(__file__).parent.parent / "arff_data"
DEFAULT_FILE_NAMES = ["reviews_train.csv", "reviews_heldout.csv", "reviews_later.csv", "lexicon.txt"]


def compute_label_fractions(data):
    return data.to_frame().iloc[:, 0].value_counts(normalize=True)


if len(sys.argv) not in (1, 5):
    sys.exit(__doc__)
*corpus_paths, lexicon_path = sys.argv[1:] or [DATA_DIRECTORY / name for name in DEFAULT_FILE_NAMES]
train_data, heldout_data, later_data = (wb.load(path, header=False, target=0, text=1) for path in corpus_paths)
naive_bayes = wb.text.naive_bayes()
lexicon = wb.text.Lexicon(lexicon_path)

print("Cross-validation of Naive Bayes")
for splitter in (wb.Shuffled(10), wb.Stratified(10)):
    result = wb.evaluate(naive_bayes, train_data, split=splitter)
    accuracy = result.summary(metrics="accuracy")["accuracy"]
    print(f"  {splitter.describe()}: mean accuracy {accuracy['mean']:.4f}, variance {accuracy['variance']:.6f}")

for test_name, test_data in (("Held-out reviews", heldout_data), ("Later reviews", later_data)):
    results = [wb.evaluate(learner, train_data, test=test_data) for learner in (naive_bayes, lexicon)]
    accuracies = [result.summary(metrics="accuracy").loc["pooled", "accuracy"] for result in results]
    print(f"{test_name}: Naive Bayes {accuracies[0]:.4f}, lexicon {accuracies[1]:.4f}")
    print(" ", wb.significance(*results, ties="split"))

print("Drift between the training reviews and the later reviews")
later_unseen_fraction = wb.text.unseen_share(train_data, later_data)
heldout_unseen_fraction = wb.text.unseen_share(train_data, heldout_data)
print(f"  unseen words: {later_unseen_fraction:.1%}, against {heldout_unseen_fraction:.1%} in the held-out reviews")
train_fractions = compute_label_fractions(train_data)
later_fractions = compute_label_fractions(later_data)
for label in train_data.labels:
    print(f"  share of {label}: {train_fractions[label]:.1%}, then {later_fractions.get(label, 0):.1%}")
drifted_words = wb.text.drift(train_data, later_data)
if drifted_words.empty:
    print("  No word's association has significantly changed sign.")
else:
    print(drifted_words.to_string(index=False))
