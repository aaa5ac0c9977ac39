"""Hints for a class that Weka does not have: its name in Weka, or the package that provides it."""

import re
from functools import cache

from wekabridge.java import discovery, installed_packages

# The names in scikit-learn and in papers, in lower case and without a suffix such as "Classifier".
_WEKA_NAMES = {
    "logisticregression logit lr": "Logistic",
    "mlp ann nn neuralnetwork neuralnet": "MultilayerPerceptron",
    "svm svc linearsvc supportvectormachine": "SMO",
    "svr linearsvr": "SMOreg",
    "knn kneighbors knearestneighbors nearestneighbors": "IBk",
    "decisiontree c45 cart tree": "J48 REPTree",
    "nb gaussiannb bernoullinb categoricalnb": "NaiveBayes",
    "multinomialnb": "NaiveBayesMultinomial",
    "rf randomforest extratrees": "RandomForest",
    "adaboost": "AdaBoostM1",
    "gradientboosting histgradientboosting xgb xgboost": "LogitBoost AdditiveRegression",
    "ridge ols": "LinearRegression",
    "dummy majority": "ZeroR",
    "ripper": "JRip",
    "kmeans": "SimpleKMeans",
    "gaussianmixture gmm": "EM",
    "agglomerativeclustering": "HierarchicalClusterer",
    "pca": "PrincipalComponents",
    "standardscaler": "Standardize",
    "minmaxscaler": "Normalize",
    "simpleimputer": "ReplaceMissingValues",
    "onehotencoder": "NominalToBinary",
}


def suggest_weka_names(name: str) -> list[str]:
    """Return Weka's names for an algorithm that is commonly called `name`."""
    key = re.sub(r"[\W_]|(?:classifier|regressor)$", "", name.lower())
    return next((names.split() for keys, names in _WEKA_NAMES.items() if key in keys.split()), [])


@cache
def _read_package_classes() -> list[tuple[str, str]]:
    """Return the pairs of a package and a class from the list that python-weka-wrapper3 ships."""
    path = discovery.find_wrapper_directory() / "lib" / "pkg_suggestions.csv"
    lines = path.read_text("utf-8").splitlines() if path.is_file() else []
    return [(line.partition(",")[0], line.partition(",")[2]) for line in lines]


def format_package_hint(name: str, java_package: str = "") -> str:
    """Return a sentence on the Weka package that has a class of this short or full name, or "" if none is known."""
    suffix = f".{name.lower()}"
    for package_name, class_name in _read_package_classes():
        if class_name.startswith(java_package) and f".{class_name.lower()}".endswith(suffix):
            if (installed_packages.get_package_directory() / package_name).is_dir():
                return f" Its package {package_name} was installed after Java started. Start a new Python process."
            return f" It is in the Weka package {package_name}. Run: wekabridge packages install {package_name}"
    if "." in name:
        return " If it is in a Weka package, install that with: wekabridge packages install NAME"
    return ""
