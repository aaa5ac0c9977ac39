"""The classes that saved output may configure. None of them, with its listed options, opens a file or a window."""

_UNRESTRICTED_CLASSES = {
    "weka.associations": "Apriori FPGrowth FilteredAssociator",
    "weka.attributeSelection": """
        BestFirst CfsSubsetEval ClassifierAttributeEval CorrelationAttributeEval GainRatioAttributeEval GreedyStepwise
        InfoGainAttributeEval OneRAttributeEval PrincipalComponents Ranker ReliefFAttributeEval
        SymmetricalUncertAttributeEval WrapperSubsetEval""",
    "weka.classifiers.bayes": """
        NaiveBayes NaiveBayesMultinomial NaiveBayesMultinomialText NaiveBayesMultinomialUpdateable
        NaiveBayesUpdateable""",
    "weka.classifiers.bayes.net.estimate": "BMAEstimator BayesNetEstimator MultiNomialBMAEstimator SimpleEstimator",
    "weka.classifiers.bayes.net.search.ci": "CISearchAlgorithm ICSSearchAlgorithm",
    "weka.classifiers.bayes.net.search.fixed": "NaiveBayes",
    "weka.classifiers.bayes.net.search.global": """
        GeneticSearch HillClimber K2 RepeatedHillClimber SimulatedAnnealing TAN TabuSearch""",
    "weka.classifiers.bayes.net.search.local": """
        GeneticSearch HillClimber K2 LAGDHillClimber RepeatedHillClimber SimulatedAnnealing TAN TabuSearch""",
    "weka.classifiers.functions": """
        GaussianProcesses LinearRegression Logistic SGD SGDText SMO SMOreg SimpleLinearRegression SimpleLogistic
        VotedPerceptron""",
    "weka.classifiers.functions.supportVector": """
        NormalizedPolyKernel PolyKernel Puk RBFKernel RegSMO RegSMOImproved StringKernel""",
    "weka.classifiers.lazy": "IBk KStar LWL",
    "weka.classifiers.meta": """
        AdaBoostM1 AdditiveRegression AttributeSelectedClassifier Bagging CVParameterSelection
        ClassificationViaRegression FilteredClassifier IterativeClassifierOptimizer LogitBoost MultiClassClassifier
        MultiClassClassifierUpdateable MultiScheme RandomCommittee RandomSubSpace RandomizableFilteredClassifier
        RegressionByDiscretization Stacking WeightedInstancesHandlerWrapper""",
    "weka.classifiers.rules": "DecisionTable JRip M5Rules OneR PART ZeroR",
    "weka.classifiers.trees": "DecisionStump HoeffdingTree J48 LMT M5P REPTree RandomForest RandomTree",
    "weka.classifiers.trees.lmt": "LogisticBase",
    "weka.clusterers": """
        Canopy Cobweb EM FarthestFirst FilteredClusterer HierarchicalClusterer MakeDensityBasedClusterer
        SimpleKMeans""",
    "weka.core": "ChebyshevDistance EuclideanDistance FilteredDistance ManhattanDistance MinkowskiDistance",
    "weka.core.neighboursearch": "BallTree CoverTree FilteredNeighbourSearch KDTree LinearNNSearch",
    "weka.core.neighboursearch.balltrees": """
        BottomUpConstructor MedianDistanceFromArbitraryPoint MedianOfWidestDimension MiddleOutConstructor
        PointsClosestToFurthestChildren TopDownConstructor""",
    "weka.core.neighboursearch.kdtrees": """
        KMeansInpiredMethod MedianOfWidestDimension MidPointOfWidestDimension SlidingMidPointOfWidestSide""",
    "weka.core.stemmers": "IteratedLovinsStemmer LovinsStemmer NullStemmer SnowballStemmer",
    "weka.core.stopwords": "MultiStopwords Null Rainbow",
    "weka.core.tokenizers": "AlphabeticTokenizer CharacterNGramTokenizer NGramTokenizer WordTokenizer",
    "weka.estimators": """
        UnivariateEqualFrequencyHistogramEstimator UnivariateKernelEstimator UnivariateMixtureEstimator
        UnivariateNormalEstimator""",
    "weka.filters": "AllFilter MultiFilter RenameRelation",
    "weka.filters.supervised.attribute": """
        AttributeSelection ClassConditionalProbabilities ClassOrder Discretize MergeNominalValues NominalToBinary
        PartitionMembership""",
    "weka.filters.supervised.instance": "ClassBalancer Resample SpreadSubsample StratifiedRemoveFolds",
    "weka.filters.unsupervised.attribute": """
        Add AddExpression AddID AddNoise AddUserFields AddValues CartesianProduct Center ChangeDateFormat
        ClassAssigner ClusterMembership Copy DateToNumeric Discretize FirstOrder InterquartileRange MakeIndicator
        MathExpression MergeInfrequentNominalValues MergeManyValues MergeTwoValues NominalToBinary NominalToString
        Normalize NumericCleaner NumericToBinary NumericToDate NumericToNominal NumericTransform Obfuscate
        OrdinalToNumeric PKIDiscretize PartitionedMultiFilter PrincipalComponents RandomProjection RandomSubset Remove
        RemoveByName RemoveType RemoveUseless RenameAttribute RenameNominalValues Reorder ReplaceMissingValues
        ReplaceMissingWithUserConstant ReplaceWithMissingValue SortLabels Standardize StringToNominal SwapValues
        TimeSeriesDelta TimeSeriesTranslate Transpose""",
    "weka.filters.unsupervised.instance": """
        NonSparseToSparse Randomize RemoveDuplicates RemoveFolds RemoveFrequentValues RemoveMisclassified
        RemovePercentage RemoveRange RemoveWithValues Resample ReservoirSample SparseToNonSparse SubsetByExpression""",
    "java.lang": "Math",  # NumericTransform's default function library
}
# These classes also have options that open a file or a window.
_FLAGS_OF_RESTRICTED_CLASSES = {
    "weka.attributeSelection.ClassifierSubsetEval": "-B -T -percentage-split -P -S -E -IRclass",
    "weka.classifiers.bayes.BayesNet": "-D -Q -E",
    "weka.classifiers.functions.MultilayerPerceptron": "-L -M -N -V -S -E -A -B -H -C -I -R -D -resume",
    "weka.classifiers.meta.CostSensitiveClassifier": "-M -cost-matrix -S -W",
    "weka.classifiers.meta.Vote": "-R -do-not-print -S -B",
    "weka.classifiers.misc.InputMappedClassifier": "-I -M -trim -W",
    "weka.filters.supervised.attribute.AddClassification": "-W -classification -remove-old-class -distribution -error",
    "weka.filters.unsupervised.attribute.AddCluster": "-W -I",
    "weka.filters.unsupervised.attribute.KernelFilter": "-no-checks -C -K -kernel-factor -P",
    "weka.filters.unsupervised.attribute.StringToWordVector": """
        -C -R -V -P -W -prune-rate -T -I -N -L -stopwords-handler -stemmer -M -O -tokenizer""",
}
# Common schemes from packages, with their options.
_FLAGS_OF_PACKAGE_CLASSES = {
    "weka.attributeSelection.ChiSquaredAttributeEval": "-M -B",
    "weka.classifiers.functions.LibLINEAR": "-S -C -Z -E -B -L -I -W -P",
    "weka.classifiers.functions.LibSVM": "-S -K -D -G -R -N -M -C -E -P -Z -V -J -H -B -W -seed",
    "weka.classifiers.functions.RBFNetwork": "-B -S -R -M -W",
    "weka.classifiers.rules.Prism": "",
    "weka.classifiers.trees.ADTree": "-B -E -D",
    "weka.classifiers.trees.Id3": "",
    "weka.classifiers.trees.NBTree": "",
    "weka.classifiers.trees.SimpleCart": "-S -M -N -U -H -A -C",
    "weka.filters.supervised.instance.SMOTE": "-C -K -P -S",
}
_COMMON_FLAGS = ("-output-debug-info", "-do-not-check-capabilities", "-num-decimal-places", "-batch-size")

UNRESTRICTED_CLASSES = frozenset(
    f"{package}.{name}" for package, names in _UNRESTRICTED_CLASSES.items() for name in names.split()
)
ALLOWED_FLAGS = {
    class_name: frozenset([*flags.split(), *_COMMON_FLAGS])
    for class_name, flags in (_FLAGS_OF_RESTRICTED_CLASSES | _FLAGS_OF_PACKAGE_CLASSES).items()
}
# The placeholders that Weka prints for a file option that is not set.
ALLOWED_OPTIONS = frozenset({("-H", "Click to set hold out or test instances")})
