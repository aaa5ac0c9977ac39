"""`wb.train` and `wb.load_model`."""

from wekabridge import files
from wekabridge.clustering.model import ClusterModel, get_clusterer_state
from wekabridge.clustering.state import ClustererState, restore_clusterer
from wekabridge.data.filtering import FilterChain
from wekabridge.data.loading import DataSource, load_state
from wekabridge.errors import DataError, JavaError, LearnerError, add_error_context
from wekabridge.inference.model import Model, get_model_state
from wekabridge.java import threads
from wekabridge.learners.base import bind_labels
from wekabridge.learners.conversion import LearnerLike, convert_to_learner
from wekabridge.learners.requirements import check_training_data
from wekabridge.learners.weka_learner import WekaLearner
from wekabridge.models.state import ModelState, restore_model, train_model
from wekabridge.weka.model_files import ClassifierFile, parse_model_file


def train(learner: LearnerLike, data: DataSource, *, filters: FilterChain = None) -> Model:
    """Train a Weka classifier on all rows, in their original order, as the Explorer does.

    Parameters
    ----------
    learner : str or python-weka-wrapper3 Classifier
        A Weka command line with a short or full class name, such as ``"J48 -C 0.25"``.
    data : Dataset or any source that `wb.load` accepts
        The training data. The model applies the filters of `Dataset.apply_filter` to new rows.
    filters : str or list of str, optional
        Weka filters that are fitted to `data`, and that the model applies to new rows.

    Returns
    -------
    Model

    Raises
    ------
    LearnerError
        If the classifier cannot be configured or trained.

    Examples
    --------
    >>> wb.train("J48", "arff_data/iris.arff").command
    'weka.classifiers.trees.J48 -C 0.25 -M 2'
    """
    training_data = load_state(data)
    check_training_data(training_data)
    converted_learner = bind_labels(convert_to_learner(learner, filters), training_data.labels)
    if not isinstance(converted_learner, WekaLearner):
        raise LearnerError(
            f"wb.train requires a Weka classifier; got {converted_learner.name}. Use its own fit method."
        )
    return Model(train_model(converted_learner, training_data))


def _parse_model(content: bytes) -> ModelState | ClustererState:
    def create_state() -> ModelState | ClustererState:
        model_file = parse_model_file(content)
        return restore_model(model_file) if isinstance(model_file, ClassifierFile) else restore_clusterer(model_file)

    try:
        return threads.run_in_worker(create_state)
    except (JavaError, LearnerError) as error:
        if not error.java_class_name:
            raise
        raise DataError(f"it is damaged, untrained, or from another version of Weka: {error}") from None


def load_model(path: files.PathLike, training_data: "DataSource | None" = None) -> Model | ClusterModel:
    """Load a ``.model`` file that wekabridge, the Explorer or Weka's command line has saved.

    Parameters
    ----------
    path : path-like
        The file. If it has no training header, the model predicts only rows with an ARFF header, unless
        `training_data` is given.
    training_data : Dataset or any source that `wb.load` accepts, optional
        The raw data on which the model was trained. It supplies a missing header, and the Preprocess filters that the
        model's relation names are fitted to it again, so that the model predicts raw rows.

    Returns
    -------
    Model or ClusterModel
        The latter if the file has a clusterer.

    Raises
    ------
    DataError
        If the file is damaged, contains a Java class that is not on the allow-list, or does not match `training_data`.
    """
    content = files.read_bytes(path)
    try:
        model = _parse_model(content)
    except DataError as error:
        error.args = (f"Cannot load {path}: {str(error).rstrip('.')}.",)
        raise
    if training_data is not None:
        if model.optional_training and model.optional_training.fitted_filters:
            raise DataError(f"{path} has its header and its fitted filters, so training_data= does not apply. Omit it.")
        with add_error_context(DataError, f"Cannot load {path}: "):
            model = model.add_training_data(training_data)
    return Model(model) if isinstance(model, ModelState) else ClusterModel(model)


def get_any_state(model: Model | ClusterModel) -> ModelState | ClustererState:
    """Return the content of either kind of model, for use inside wekabridge."""
    return get_model_state(model) if isinstance(model, Model) else get_clusterer_state(model)
