"""The content of a .model file: Weka's two objects, a classifier and a header, with our metadata in the header.

If a model has fitted filters, Weka's objects are a FilteredClassifier and the raw header, so that Weka also predicts
raw rows. That is impossible if the filters change the target; Weka then gets the filtered header, as from the Explorer.
"""

from dataclasses import replace
from itertools import pairwise

from wekabridge.data.training_header import TrainingHeader
from wekabridge.models.metadata import decode_metadata, encode_metadata
from wekabridge.schema import Header
from wekabridge.weka import filters, instances, model_files, model_layout
from wekabridge.weka.attributes import read_attributes
from wekabridge.weka.handles import ClassifierHandle, InstancesHandle


def _can_weka_apply_filters(training: TrainingHeader) -> bool:
    """Return whether each filter's output is exactly the next one's input, with the model's target throughout."""
    headers = [*(fitted.input_header for fitted in training.fitted_filters), training.header]
    if any(header.target != training.header.target for header in headers):
        return False
    for fitted, (_, next_header) in zip(training.fitted_filters, pairwise(headers), strict=True):
        output_header = filters.read_output_header(fitted.serialized_filter)
        if fitted.blank_names or replace(output_header, relation=next_header.relation) != next_header:
            return False
    return True


def serialize_model(classifier: ClassifierHandle, training: TrainingHeader | None) -> bytes:
    """Return the content of a .model file."""
    if training is None:
        return model_files.serialize_model(classifier, None)
    is_wrapped = bool(training.fitted_filters) and _can_weka_apply_filters(training)
    header = training.raw_header if is_wrapped else training.header
    if is_wrapped:
        serialized_filters = [fitted.serialized_filter for fitted in training.fitted_filters]
        classifier = model_layout.wrap_with_filters(classifier, serialized_filters)
    assert header.target_index is not None
    java_header = instances.create_header(header.relation, header.attributes, header.target_index)
    metadata_text = encode_metadata(training, includes_header=is_wrapped)
    java_header = model_layout.attach_metadata(java_header, header.target_index, metadata_text)
    return model_files.serialize_model(classifier, java_header)


def restore_model(
    classifier: ClassifierHandle, java_header: InstancesHandle | None
) -> tuple[ClassifierHandle, TrainingHeader | None]:
    """Invert `serialize_model`, from the two objects of a file. A file that Weka has saved has no metadata."""
    if java_header is None:
        return classifier, None
    target_index = instances.get_target_index(java_header)
    assert target_index is not None
    header = Header(instances.get_relation(java_header), read_attributes(java_header), target_index)
    training, is_wrapped = decode_metadata(header, model_layout.read_metadata(java_header, target_index))
    if is_wrapped:
        classifier = model_layout.unwrap_filters(classifier, len(training.fitted_filters))
    return classifier, training
