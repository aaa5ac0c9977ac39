"""MultilayerPerceptron."""

from wekabridge.java.classes import JavaObject, get_class
from wekabridge.java.reflection import convert_numbers, read_field, read_flag, read_int, read_numbers
from wekabridge.predictors.base import Predictor
from wekabridge.predictors.filters import Column, FilteredModel
from wekabridge.predictors.network import Network, Unit
from wekabridge.schema import Header
from wekabridge.weka.structure import filters
from wekabridge.weka.structure.trees import is_nominal, read_zero_r


class _UnitReader:
    """Lists each unit after its inputs."""

    def __init__(self, column_count: int) -> None:
        self.units: list[Unit] = []
        self._column_count = column_count
        self._indices: dict[JavaObject, int] = {}

    def add_unit(self, unit: Unit) -> int:
        self.units.append(unit)
        return self._column_count + len(self.units) - 1

    def read_inputs(self, connection: JavaObject) -> list[int]:
        return [self._read_connection(item) for item in connection.getInputs()[: connection.getNumInputs()]]

    def _read_connection(self, connection: JavaObject) -> int:
        if not isinstance(connection, get_class("weka.classifiers.functions.neural.NeuralNode")):
            return read_int(connection, "m_link")
        if connection not in self._indices:
            inputs = self.read_inputs(connection)
            bias, *weights = convert_numbers(connection.getWeights())[: len(inputs) + 1]
            is_linear = isinstance(connection.getMethod(), get_class("weka.classifiers.functions.neural.LinearUnit"))
            self._indices[connection] = self.add_unit(Unit(inputs, weights, bias, not is_linear))
        return self._indices[connection]


def read_perceptron(classifier: JavaObject, header: Header) -> Predictor:
    """Return the network behind its filter and its scaling."""
    default_model = read_zero_r(read_field(classifier, "m_ZeroR"), header)
    if read_flag(classifier, "m_useDefaultModel"):
        return default_model
    has_filter = classifier.getNominalToBinaryFilter()
    stages = filters.read_filter_fields(classifier, "m_nominalToBinaryFilter") if has_filter else []
    header = filters.get_output_header(stages, header)
    assert header.target_index is not None
    bases, ranges = read_numbers(classifier, "m_attributeBases"), read_numbers(classifier, "m_attributeRanges")
    has_classes = is_nominal(header, header.target_index)
    is_target_scaled = not has_classes and classifier.getNormalizeNumericClass()
    scale, offset = (ranges[header.target_index], bases[header.target_index]) if is_target_scaled else (1.0, 0.0)
    reader = _UnitReader(len(header.attributes))
    outputs = []
    for output in read_field(classifier, "m_outputs"):
        inputs = reader.read_inputs(output)
        outputs.append(reader.add_unit(Unit(inputs, [scale] * len(inputs), offset, is_sigmoid=False)))
    model: Predictor = Network(reader.units, outputs, default_model.nodes[0].output if has_classes else ())
    if classifier.getNormalizeAttributes():
        columns = [
            Column(name, index, "scale", (bases[index], ranges[index] or 1.0, 1.0, 0.0))
            for index, name in enumerate(header.names)
        ]
        model = FilteredModel(columns, model)
    return filters.prepend_stages(stages, model)
