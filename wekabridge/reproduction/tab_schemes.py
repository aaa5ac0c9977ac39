"""The schemes of a tab's output: those that it names, or else those that its text implies."""

import re

from wekabridge.errors import InputError
from wekabridge.reproduction.tab_output import TabName, TabOutput
from wekabridge.weka.class_lookup import ASSOCIATORS, CLUSTERERS, EVALUATORS, SEARCHES, SchemeFamily
from wekabridge.weka.options import override_options, split_options
from wekabridge.weka.scheme_validation import parse_untrusted_options, resolve_untrusted_name
from wekabridge.weka.schemes import Scheme, parse_scheme, require_scheme

_FAMILIES: dict[TabName, SchemeFamily] = {
    "Cluster": CLUSTERERS,
    "Associate": ASSOCIATORS,
    "Select attributes": EVALUATORS,
}
# The start of a line that only this scheme prints. A wrapper comes before the scheme that it can contain.
_NAMES_BY_TITLE = {
    "MakeDensityBasedClusterer": "MakeDensityBasedClusterer",
    "kMeans": "SimpleKMeans",
    "EM$": "EM",
    "FarthestFirst": "FarthestFirst",
    "Canopy clustering": "Canopy",
    "Number of merges": "Cobweb",
    "Apriori|Best rules found": "Apriori",
    "FPGrowth found": "FPGrowth",
    "CFS Subset Evaluator": "CfsSubsetEval",
    "Correlation Ranking": "CorrelationAttributeEval",
    "Gain Ratio feature": "GainRatioAttributeEval",
    "Information Gain Ranking": "InfoGainAttributeEval",
    "OneR feature": "OneRAttributeEval",
    "Principal Components Attribute": "PrincipalComponents",
    "ReliefF Ranking": "ReliefFAttributeEval",
    "Symmetrical Uncertainty": "SymmetricalUncertAttributeEval",
}
_COUNT_PATTERNS = {"Cluster": r"(\d{1,4}) \d+ \( ?\d+%\)$", "Associate": r"(\d{1,6})\. .*==>"}
_SCHEMES_WITH_COUNT = ("Apriori", "FPGrowth", "FarthestFirst", "HierarchicalClusterer", "SimpleKMeans")


def _parse_reported_scheme(command: str, family: SchemeFamily) -> Scheme:
    name, *options = split_options(command)
    return parse_untrusted_options(resolve_untrusted_name(name, family), options, family)


def _infer_name(output: TabOutput) -> str:
    for title, name in _NAMES_BY_TITLE.items():
        if output.find_group(f"({title})"):
            return name
    noun = _FAMILIES[output.tab].noun
    raise InputError(f"The output is from the {output.tab} tab, and names no {noun}. Specify it with classifier=.")


def _add_count(output: TabOutput, scheme: Scheme) -> Scheme:
    """Set -N to the number of clusters or rules that the output lists."""
    has_fixed_count = scheme.short_name == "EM" and output.find_group(r"(Number of clusters: \d)")
    if scheme.short_name not in _SCHEMES_WITH_COUNT and not has_fixed_count:
        return scheme
    numbers = [int(match[1]) for line in output.lines if (match := re.match(_COUNT_PATTERNS[output.tab], line))]
    count = max(numbers, default=0) + (output.tab == "Cluster")  # clusters are numbered from 0
    if not numbers or (output.tab == "Associate" and count <= 10):  # a list may be cut, or have fewer than -N
        return scheme
    return parse_scheme(override_options(scheme.command, {"N": count}), _FAMILIES[output.tab])


def create_scheme(output: TabOutput, specified_scheme: object) -> tuple[Scheme, bool]:
    """Return the main scheme, and whether its seed is unknown."""
    family = _FAMILIES[output.tab]
    reported_command = output.get_information("scheme") or output.get_information("evaluator")
    if specified_scheme is None and reported_command:
        return _parse_reported_scheme(reported_command, family), False
    source = specified_scheme or _infer_name(output)
    scheme = require_scheme("classifier", source, family)
    tokens = split_options(source) if isinstance(source, str) else split_options(scheme.command)
    has_unknown_seed = output.tab == "Cluster" and "-S" in split_options(scheme.options) and "-S" not in tokens
    return _add_count(output, scheme) if len(tokens) == 1 else scheme, has_unknown_seed


def create_search(output: TabOutput) -> Scheme | None:
    """Return the search method, or None for the evaluator's default."""
    if command := output.get_information("search"):
        return _parse_reported_scheme(command, SEARCHES)
    return parse_scheme("GreedyStepwise", SEARCHES) if output.find_group("(Greedy Stepwise)") else None
