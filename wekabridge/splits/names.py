"""The names of the splitters and of their parameters on the command line. Importing this module is quick."""

SPLITTER_CLASS_NAMES = {
    "stratified": "Stratified",
    "tutorial": "Tutorial",
    "contiguous": "Contiguous",
    "shuffled": "Shuffled",
    "holdout": "Holdout",
    "loo": "LeaveOneOut",
    "training": "TrainingSet",
}
# The parameters whose option has another name.
OPTION_NAMES = {"n_splits": "folds", "train_percent": "percent"}
